#include "core/drafting/search/race.h"

#include <array>
#include <cmath>

namespace sw {

namespace {

constexpr auto kPickingStages = std::to_array<Sample>({{0, 8, 2}, {0, 16, 3}, {0, 16, 8}});
/// Which entrants go on to the next stage, of those that are not clearly worse.
enum class GoesOn { All, UnlessPlainlyTied, IfItMayBeRuledOut, OnlyContenders };

struct Stage {
    Sample sample;
    GoesOn goesOn;
};

/// Each has about three times the anchors of the one before. `Effort::Usual` leaves out the last.
constexpr auto kDecidingStages = std::to_array<Stage>({{{16, 16, 2}, GoesOn::All},
                                                       {{16, 32, 3}, GoesOn::UnlessPlainlyTied},
                                                       {{16, 48, 8}, GoesOn::IfItMayBeRuledOut},
                                                       {{16, 96, 24}, GoesOn::OnlyContenders},
                                                       {{16, 96, 72}, GoesOn::OnlyContenders}});

/// The chance that one stage calls the true value worse than one that is in fact no better.
constexpr double kRisk = 0.01;
/// A deficit below this, 0.2% of the likelihood, is no evidence even if it is certain: training does not end exactly at
/// the best setting.
constexpr double kNegligible = 0.002;

Estimate difference(std::span<const Tally> from, std::span<const Tally> less)
{
    std::vector<Tally> differences;
    for (std::size_t text = 0; text < from.size(); ++text) {
        // A text on which both draft alike, as one shorter than both windows does, says nothing about them.
        if (const double gap = from[text].sum - less[text].sum; std::abs(gap) > 1e-4 * from[text].count)
            differences.push_back({gap, from[text].count});
    }
    return Estimate::of(differences);
}

bool goesOn(GoesOn rule, const Estimate& behind, double risk, bool isContender)
{
    switch (rule) {
    case GoesOn::All: return true;
    case GoesOn::UnlessPlainlyTied: return behind.mean + behind.error > kNegligible;
    case GoesOn::IfItMayBeRuledOut: return isContender || behind.mean - behind.margin(risk) / 2 > kNegligible;
    case GoesOn::OnlyContenders: break;
    }
    return isContender;
}

} // namespace

Race::Race(Scorer& scorer, std::vector<DraftSettings> entrants, bool usesLongTexts, const Job& job)
    : m_scorer(scorer), m_usesLongTexts(usesLongTexts), m_job(job)
{
    for (DraftSettings& settings : entrants)
        m_entrants.push_back({std::move(settings)});
}

Result<std::vector<std::size_t>> Race::run(Sample sample, std::size_t stage, std::size_t stages)
{
    sample.hasLongTexts = m_usesLongTexts && stage > 0;
    std::vector<std::size_t> running;
    std::vector<std::vector<Tally>> scores(m_entrants.size());
    for (std::size_t index = 0; index < m_entrants.size(); ++index) {
        if (!m_entrants[index].isRunning)
            continue;
        SW_TRY_VALUE(score, m_scorer.score(m_entrants[index].settings, sample));
        scores[index] = std::move(score);
        running.push_back(index);
        m_job.report(stage * m_entrants.size() + index, stages * m_entrants.size());
    }
    std::ranges::stable_sort(running, std::greater(),
                             [&](std::size_t index) { return Estimate::of(scores[index]).mean; });
    for (const std::size_t index : running)
        m_entrants[index].deficit = difference(scores[running.front()], scores[index]);
    return running;
}

Result<std::size_t> Race::pickLikely()
{
    std::size_t best = 0;
    for (std::size_t stage = 0; stage < kPickingStages.size(); ++stage) {
        SW_TRY_VALUE(order, run(kPickingStages[stage], stage, kPickingStages.size()));
        best = order.front();
        for (std::size_t place = 1 + divideUp(order.size(), 4); place < order.size(); ++place)
            m_entrants[order[place]].isRunning = order[place] == 0;
    }
    return deficit(0).mean > deficit(0).error ? best : 0;
}

Result<std::size_t> Race::decide(Effort effort)
{
    std::size_t best = 0;
    constexpr std::size_t kFew = 4;
    const auto stages = std::span(kDecidingStages).first(kDecidingStages.size() - (effort == Effort::Usual));
    for (std::size_t stage = 0; stage < stages.size(); ++stage) {
        SW_TRY_VALUE(order, run(stages[stage].sample, stage, stages.size()));
        best = order.front();
        const double risk = kRisk / static_cast<double>(std::max<std::size_t>(order.size() - 1, 1));
        for (std::size_t place = 1; place < order.size(); ++place) {
            Entrant& entrant = m_entrants[order[place]];
            const Estimate& behind = entrant.deficit;
            entrant.isWorse = behind.mean - behind.margin(risk) > kNegligible;
            const bool isContender = effort == Effort::FindBest && place < kFew && behind.error > kNegligible / 2;
            const GoesOn rule = effort == Effort::NarrowTies ? std::min(stages[stage].goesOn, GoesOn::IfItMayBeRuledOut)
                                                             : stages[stage].goesOn;
            entrant.isRunning = !entrant.isWorse && goesOn(rule, behind, risk, isContender);
        }
        if (std::ranges::count(m_entrants, true, &Entrant::isRunning) == 1)
            break;
    }
    return best;
}

} // namespace sw
