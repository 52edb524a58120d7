#include "core/drafting/measure.h"

#include "core/drafting/replay.h"
#include "core/drafting/search/search.h"

namespace sw {

namespace {

/// A stretch of the progress bar, in hundredths. `job` must outlive it.
Job stretch(const Job& job, std::uint64_t from, std::uint64_t to)
{
    return {{}, [&job, from, to](std::uint64_t done, std::uint64_t total) {
                job.report(100 * from + 100 * (to - from) * done / total, 10'000);
            }};
}

/// Always proposing that token would be accepted this often, and needs no drafter.
double commonestTokenShare(const Recording& recording)
{
    std::map<std::int64_t, double> uses;
    double total = 0;
    double most = 0;
    for (const RecordedText* text : answeredTexts(recording)) {
        for (const std::int64_t token : std::span(text->tokens).subspan(text->promptLength + 1)) {
            most = std::max(most, ++uses[token]);
            ++total;
        }
    }
    return most / total;
}

/// The likelihood of the first proposals cannot show that a block ends while the drafter could go on. Acceptance can.
Result<void> tryLongerBlock(const Network& network, Json& fields, SearchedField& block, Replay& best, const Job& job)
{
    constexpr int kLongestUsualBlock = 16;
    Json longer = fields;
    for (const Json& tie : block.ties)
        longer[setting::kBlock] =
            tie <= kLongestUsualBlock ? std::max(tie, longer[setting::kBlock]) : longer[setting::kBlock];
    const Acceptance current = best.acceptance();
    if (longer == fields || current.usefulProposals() < current.byPosition.size())
        return {};
    SW_TRY_VALUE(replay, Replay::of(network, network.settingsOf(longer), job));
    if (!replay.clearlyBeats(best) || replay.acceptance().tokensPerStep <= current.high)
        return {};
    block.worse += 1 + std::erase_if(block.ties, [&](const Json& tie) { return tie < block.value; });
    std::erase(block.ties, longer[setting::kBlock]);
    block.value = longer[setting::kBlock];
    fields = std::move(longer);
    best = std::move(replay);
    return {};
}

Result<Measurement> search(const Network& network, const MeasureRequest& request, const Replay& start, const Job& job)
{
    SW_TRY_VALUE(searched, searchSettings(network, request, stretch(job, 8, 92)));
    auto& found = searched.fields;
    Json fields = request.settings;
    for (const auto& [key, field] : found)
        fields[key] = field.value;
    const DraftSettings settings = network.settingsOf(fields);
    SW_TRY_VALUE(best, settings == network.settingsOf(request.settings)
                           ? start
                           : Replay::of(network, settings, stretch(job, 92, 99)));
    if (found.contains(setting::kBlock))
        SW_TRY(tryLongerBlock(network, fields, found[setting::kBlock], best, stretch(job, 99, 100)));
    // Likelihood only ranks the candidates. Acceptance has the last word.
    if (start.clearlyBeats(best))
        return Measurement{.start = start.acceptance(), .best = start.acceptance(), .wasDiscarded = true};
    return Measurement{.start = start.acceptance(),
                       .best = best.acceptance(),
                       .isClearlyBetter = best.clearlyBeats(start),
                       .fields = std::move(found),
                       .tapDeficits = std::move(searched.tapDeficits)};
}

} // namespace

Result<Measurement> measure(const MeasureRequest& request, const Locator& locator, const Job& job)
{
    SW_TRY_VALUE(drafter, locator.locate(request.drafter, {}));
    SW_TRY_VALUE(recording, locator.locate(request.recording, {}));
    SW_TRY_VALUE(network, Network::open(drafter, recording, request.settings));
    if (answeredTexts(network.recording()).empty()) {
        return fail(Code::BadRecording,
                    say("No answer in %1 has two tokens, so there is nothing to draft.", recording.text()),
                    say("Record again, with more tokens or with other prompts."));
    }
    const bool searches = !request.searched.empty();
    SW_TRY_VALUE(start, Replay::of(network, network.settingsOf(request.settings), stretch(job, 0, searches ? 8 : 100)));
    SW_TRY_VALUE(measurement,
                 searches ? search(network, request, start, job) : Measurement{start.acceptance(), start.acceptance()});
    // With very few texts the interval is wide, even for a drafter that is far above chance.
    const double chance = commonestTokenShare(network.recording());
    measurement.draftsNothing = measurement.best.low <= 1 + chance && measurement.best.tokensPerStep <= 1 + 3 * chance;
    if (measurement.draftsNothing)
        measurement = {.start = measurement.start, .best = measurement.start, .draftsNothing = true};
    return std::move(measurement);
}

} // namespace sw
