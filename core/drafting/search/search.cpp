#include "core/drafting/search/search.h"

#include "core/base/strings.h"
#include "core/drafting/search/questions.h"
#include "core/drafting/search/race.h"

namespace sw {

namespace {

using namespace setting;

constexpr std::size_t kScoredProposals = 3;
constexpr int kMostSweeps = 6;
constexpr int kMostRounds = 3;

Json withTap(Json taps, std::size_t tap, const Json& source)
{
    taps[tap] = source[tap];
    return taps;
}

bool ascends(const Json& taps)
{
    return std::adjacent_find(taps.begin(), taps.end(), std::greater_equal<>()) == taps.end();
}

/// What one race showed.
struct Answer {
    std::vector<Option> options;
    std::vector<Estimate> deficits;
    /// Indices into `options`.
    std::vector<std::size_t> tied;
    std::size_t best = 0;
    /// Values between two that tie, which were not tried.
    std::vector<Json> between;
    /// Whether the value that it started with was clearly worse.
    bool overturns = false;

    bool isTied(std::size_t option) const { return std::ranges::count(tied, option) > 0; }
    std::set<Json> tiedValues() const
    {
        std::set<Json> values;
        for (const std::size_t index : tied)
            values.insert(options[index].value);
        return values;
    }
    /// The largest number that ties, over the smallest.
    double spread() const
    {
        const std::set<Json> values = tiedValues();
        return values.rbegin()->get<double>() / values.begin()->get<double>();
    }
    std::size_t worseValues() const
    {
        std::set<Json> values;
        for (const Option& option : options)
            values.insert(option.value);
        return values.size() - tiedValues().size();
    }
};

/// Whether the race narrowed the field enough to call its value measured.
bool settles(const Question& question, const Answer& answer)
{
    constexpr std::size_t kMostTiedLayers = 4;
    constexpr double kWidestBases = 25;
    const std::size_t others = answer.tiedValues().size() - 1;
    if (std::ranges::any_of(answer.tied, [&](std::size_t index) { return answer.options[index].mustLose; }))
        return false;
    if (question.key == kWindow)
        return true;
    if (question.key == kRopeBase)
        return answer.spread() <= kWidestBases;
    if (question.key == kTaps)
        return others < kMostTiedLayers && answer.worseValues() > 0;
    return answer.worseValues() > others;
}

class Search {
public:
    Search(const Network& network, const MeasureRequest& request, const Questions& questions, Scorer& scorer,
           const Job& job)
        : m_network(network), m_request(request), m_questions(questions), m_scorer(scorer), m_job(job),
          m_fields(request.settings)
    {
    }

    Result<Measurement> run()
    {
        SW_TRY(locate());
        std::vector<Answer> answers;
        // A change of one value puts the answers before it in doubt.
        int overturned = 1;
        for (int round = 0; round < kMostRounds && overturned > 0; ++round) {
            answers.clear();
            overturned = 0;
            for (const Question& question : m_questions.all()) {
                SW_TRY_VALUE(answer, decide(question));
                overturned += answer.overturns && !answers.empty();
                answers.push_back(std::move(answer));
            }
        }
        // Only now do ties go to the expected value: earlier, that could have misled the later questions. A tap may
        // have to wait for its neighbour to move back.
        const Json likeliest = m_fields;
        for (std::size_t pass = 0; pass < m_fields[kTaps].size(); ++pass) {
            for (std::size_t place = 0; place < answers.size(); ++place) {
                if (!answers[place].options.empty())
                    choose(m_questions.all()[place], answers[place]);
            }
        }
        SW_TRY(keepStatedTapsIfTied(likeliest));
        auto found = summarise(answers);
        for (auto& [key, field] : found)
            field.isSettled = field.isSettled && overturned == 0;
        // Left unset, causality follows from the layer types.
        std::erase_if(found, [](const auto& entry) { return entry.second.value.is_null(); });
        return Measurement{.fields = std::move(found), .tapDeficits = tapDeficits(answers)};
    }

private:
    static bool isNumber(const Question& question)
    {
        return question.key == kWindow || question.key == kRopeBase || question.key == kBlock;
    }

    bool isDeepestTap(const Question& question) const
    {
        return question.key == kTaps && question.tap + 1 == m_fields[kTaps].size();
    }

    Json fieldsWith(const Question& question, const Option& option) const
    {
        Json fields = m_fields;
        fields.update(option.others);
        fields[question.key] = option.value;
        return fields;
    }

    std::vector<DraftSettings> entrantsOf(const Question& question, std::span<const Option> options) const
    {
        std::vector<DraftSettings> entrants;
        for (const Option& option : options)
            entrants.push_back(m_network.settingsOf(fieldsWith(question, option)));
        return entrants;
    }

    /// For a race that is `weight` times the work of a quick one. The total is that of a usual search, and grows if
    /// this one takes more sweeps.
    Job nextPart(std::uint64_t weight)
    {
        constexpr std::uint64_t kUnits = 1000;
        const std::uint64_t before = std::exchange(m_done, m_done + weight);
        const std::uint64_t total =
            std::max(m_questions.all().size() * (3 + kDecidingWeight), m_done + kDecidingWeight);
        return {{}, [=, this](std::uint64_t done, std::uint64_t of) {
                    m_job.report(before * kUnits + weight * kUnits * done / of, total * kUnits);
                }};
    }

    /// Sweeps the questions on few anchors until no answer changes.
    Result<void> locate()
    {
        const std::vector<Question>& all = m_questions.all();
        for (std::size_t asked = 0, unchanged = 0; unchanged < all.size() && asked < kMostSweeps * all.size();
             ++asked) {
            const Question& question = all[asked % all.size()];
            const std::vector<Option> options = m_questions.optionsFor(question, m_fields);
            const Job job = nextPart(1);
            SW_TRY_VALUE(
                best,
                options.size() < 2
                    ? 0
                    : Race(m_scorer, entrantsOf(question, options), question.concernsDistance(), job).pickLikely());
            if (best > 0)
                m_fields = fieldsWith(question, options[best]);

            unchanged = best > 0 ? 1 : unchanged + 1;
        }
        return {};
    }

    Result<void> race(const Question& question, Answer& answer, std::uint64_t weight, Race::Effort effort)
    {
        const Job job = nextPart(weight);
        Race contest(m_scorer, entrantsOf(question, answer.options), question.concernsDistance(), job);
        SW_TRY_VALUE(best, contest.decide(effort));
        answer.best = best;
        answer.tied.clear();
        answer.deficits.clear();
        for (std::size_t index = 0; index < answer.options.size(); ++index) {
            answer.deficits.push_back(contest.deficit(index));
            if (!contest.isWorse(index))
                answer.tied.push_back(index);
        }
        return {};
    }

    /// Adds the less usual numbers next to those that tie.
    static void refine(const Question& question, Answer& answer)
    {
        std::map<Json, bool> tiesByValue;
        for (std::size_t index = 0; index < answer.options.size(); ++index)
            tiesByValue[answer.options[index].value] = answer.isTied(index);
        for (auto low = tiesByValue.begin(), high = std::next(low); high != tiesByValue.end(); ++low, ++high) {
            for (Option& finer : Questions::finerOptions(question, low->first, high->first)) {
                if (low->second && high->second)
                    answer.between.push_back(finer.value);
                else if (low->second || high->second)
                    answer.options.push_back(std::move(finer));
            }
        }
    }

    void choose(const Question& question, const Answer& answer)
    {
        const auto partOf = [&](const Json& value) { return question.key == kTaps ? value[question.tap] : value; };
        const auto fits = [&](const Json& value) {
            return question.key != kTaps || ascends(withTap(m_fields[kTaps], question.tap, value));
        };
        const Json start = partOf(valueAt(m_request.settings, question.key));
        // A guessed tap is only a formula's, so it gives way sooner than a value that someone stated or most use.
        // A guessed window that the texts fill may be anywhere on the plateau below the true one.
        const bool startCounts = question.key != kWindow || isAmong(kWindow, m_request.stated) ||
                                 start >= m_network.recording().longestText();
        const bool startIsWeak = question.key == kTaps && !isAmong(kTaps, m_request.stated);
        const auto preference = [&](std::size_t index) {
            const Option& option = answer.options[index];
            const Estimate& deficit = answer.deficits[index];
            const bool isStart =
                startCounts && partOf(option.value) == start && (!startIsWeak || deficit.mean <= deficit.error / 2);
            // Every window below the true one drafts about as well, and one above it does not.
            const bool isOnPlateau = question.key == kWindow && deficit.mean <= 2 * deficit.error;
            return std::tuple(!fits(option.value), !isStart, !option.isUsual,
                              isOnPlateau ? -option.value.get<double>() : 0, index != answer.best, deficit.mean);
        };
        const Json& value = answer.options[std::ranges::min(answer.tied, {}, preference)].value;
        if (fits(value))
            m_fields[question.key] = question.key == kTaps ? withTap(m_fields[kTaps], question.tap, value) : value;
    }

    /// A stated tap is in no race if its neighbour has drifted past it, so the whole list gets one.
    Result<void> keepStatedTapsIfTied(Json likeliest)
    {
        const Json& stated = m_request.settings[kTaps];
        if (!isAmong(kTaps, m_request.stated) || m_fields[kTaps] == stated)
            return {};
        const DraftSettings found = m_network.settingsOf(likeliest);
        likeliest[kTaps] = stated;
        const Job job = nextPart(1);
        Race contest(m_scorer, {m_network.settingsOf(likeliest), found}, false, job);
        SW_TRY(contest.decide(Race::Effort::FindBest));
        if (!contest.isWorse(0))
            m_fields[kTaps] = stated;
        return {};
    }

    Result<Answer> decide(const Question& question)
    {
        Answer answer{m_questions.optionsFor(question, m_fields)};
        if (answer.options.size() < 2)
            return Answer();
        // The deepest tap carries most of the fused state, so even a near tie costs acceptance.
        Race::Effort effort = isDeepestTap(question) ? Race::Effort::FindBest : Race::Effort::Usual;
        SW_TRY(race(question, answer, isNumber(question) ? kDecidingWeight / 2 : kDecidingWeight, effort));
        // Bases this far apart tie on short texts only, and differ on the long prompts of real use.
        if (question.key == kRopeBase && answer.spread() > 5) {
            effort = Race::Effort::NarrowTies;
            SW_TRY(race(question, answer, 1, effort));
        }
        if (isNumber(question)) {
            refine(question, answer);
            SW_TRY(race(question, answer, kDecidingWeight / 2, effort));
        }
        answer.overturns = !answer.isTied(0);
        if (const Estimate& behind = answer.deficits.front(); answer.overturns || behind.mean > behind.error)
            m_fields = fieldsWith(question, answer.options[answer.best]);

        return answer;
    }

    std::map<std::string, SearchedField> summarise(const std::vector<Answer>& answers) const
    {
        std::map<std::string, SearchedField> found;

        for (std::size_t place = 0; place < answers.size(); ++place) {
            const Question& question = m_questions.all()[place];
            const Answer& answer = answers[place];
            if (answer.options.empty())
                continue;
            SearchedField& field = found[question.key];
            field.value = m_fields[question.key];
            std::vector<Json> ties = answer.between;
            for (const std::size_t index : answer.tied) {
                const Option& option = answer.options[index];
                ties.push_back(option.value);
                ties.insert(ties.end(), option.alike.begin(), option.alike.end());
            }
            addTies(field, question, std::move(ties));
            field.worse += answer.worseValues();
            // The other taps carry less of the fused state, and their ties are alternatives.
            if (question.key != kTaps || isDeepestTap(question))
                field.isSettled = settles(question, answer);
        }

        return found;
    }

    std::vector<std::map<std::size_t, double>> tapDeficits(const std::vector<Answer>& answers) const
    {
        std::vector<std::map<std::size_t, double>> taps(m_request.searched.contains(kTaps) ? m_fields[kTaps].size()
                                                                                           : 0);
        for (std::size_t place = 0; place < answers.size(); ++place) {
            const Question& question = m_questions.all()[place];
            const Answer& answer = answers[place];
            for (std::size_t index = 0; question.key == kTaps && index < answer.options.size(); ++index)
                taps[question.tap][answer.options[index].value[question.tap].get<std::size_t>()] =
                    answer.deficits[index].mean;
        }
        return taps;
    }

    static void addTies(SearchedField& field, const Question& question, std::vector<Json> ties)
    {
        for (Json& tie : ties) {
            // Other taps may have moved since this one's race.
            if (question.key == kTaps)
                tie = withTap(field.value, question.tap, tie);
            if ((question.key != kTaps || ascends(tie)) && !tie.is_null() && tie != field.value &&
                std::ranges::count(field.ties, tie) == 0)
                field.ties.push_back(std::move(tie));
        }
        std::sort(field.ties.begin(), field.ties.end());
    }

    static constexpr std::uint64_t kDecidingWeight = 10;

    const Network& m_network;
    const MeasureRequest& m_request;
    const Questions& m_questions;
    Scorer& m_scorer;
    const Job& m_job;
    Json m_fields;
    std::uint64_t m_done = 0;
};

} // namespace

Result<Measurement> searchSettings(const Network& network, const MeasureRequest& request, const Job& job)
{
    Scorer scorer(network, std::min(kScoredProposals, network.settingsOf(request.settings).block - 1));
    SW_TRY_VALUE(questions, Questions::of(network, request, scorer.proposals()));
    return Search(network, request, questions, scorer, job).run();
}

} // namespace sw
