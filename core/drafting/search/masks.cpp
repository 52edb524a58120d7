#include "core/drafting/search/masks.h"
#include "core/drafting/network/vectormath.h"

#include <numeric>

namespace sw {

namespace {

constexpr std::size_t kLastRows = 4;
constexpr std::size_t kStrongestResponses = 8;
constexpr std::size_t kControls = 6;
constexpr std::size_t kMostGroups = 400;

/// Within 5% of their length, which is what rows that training never touched come to.
bool areNearlyEqual(std::span<const float> left, std::span<const float> right)
{
    const float limit = 0.0025F * std::inner_product(left.begin(), left.end(), left.begin(), 0.0F);
    float distance = 0;
    for (std::size_t index = 0; index < left.size() && distance <= limit; ++index)
        distance += (left[index] - right[index]) * (left[index] - right[index]);
    return distance <= limit;
}

/// The mask is most of the first layer's input in training, so that layer's keys come to respond most strongly to it.
/// This finds a mask that is an ordinary token.
Result<std::vector<std::size_t>> tokensThatKeysRespondTo(const Network& network)
{
    constexpr std::size_t kRowsAtOnce = 2048;
    const DrafterWeights& weights = network.weights();
    const std::vector<std::string>& special = network.recording().target()->vocabulary.tokens;
    std::vector<std::pair<float, std::size_t>> responses;
    for (std::size_t first = 0; first < special.size(); first += kRowsAtOnce) {
        Matrix rows(std::min(kRowsAtOnce, special.size() - first), weights.hiddenSize);
        SW_TRY(network.embed(first, rows.all()));
        normalise(rows.all(), weights.layers.front().inputNorm, 1e-12F);
        const Matrix keys = project(rows, weights.keysAndValues.row(0, weights.keyWidth));
        for (std::size_t row = 0; row < keys.rows(); ++row) {
            const float response =
                std::inner_product(keys.row(row).begin(), keys.row(row).end(), keys.row(row).begin(), 0.0F);
            if (special[first + row].empty() && response > 0)
                responses.emplace_back(response, first + row);
        }
    }
    std::ranges::sort(responses, std::greater());
    std::vector<std::size_t> strongest(std::min(kStrongestResponses, responses.size()));
    for (std::size_t index = 0; index < strongest.size(); ++index)
        strongest[index] = responses[index].second;
    return strongest;
}

} // namespace

Result<MaskCandidates> MaskCandidates::find(const Network& network, std::vector<std::size_t> likely)
{
    const std::size_t rows = network.recording().embedding().shape[0];
    const std::vector<std::string>& special = network.recording().target()->vocabulary.tokens;
    MaskCandidates found;
    SW_TRY_VALUE(strongest, tokensThatKeysRespondTo(network));
    likely.insert(likely.end(), strongest.begin(), strongest.end());
    found.usual.insert(strongest.begin(), strongest.end());
    for (std::size_t back = 1; back <= std::min(rows, kLastRows); ++back)
        likely.push_back(rows - back);
    for (std::size_t token = 0; token < rows; ++token) {
        if (token < special.size() && special[token].empty())
            continue;
        likely.push_back(token);
        if (!network.recording().target()->vocabulary.endIds.contains(static_cast<std::int64_t>(token)))
            found.usual.insert(token);
    }

    std::set<std::size_t> seen;
    std::vector<std::vector<float>> firstRows;
    std::vector<float> row(network.weights().hiddenSize);
    for (const std::size_t token : likely) {
        if (token >= rows || !seen.insert(token).second)
            continue;
        SW_TRY(network.embed(token, row));
        const auto like =
            std::ranges::find_if(firstRows, [&](const auto& other) { return areNearlyEqual(other, row); });
        if (like != firstRows.end()) {
            found.groups[like - firstRows.begin()].push_back(token);
        } else if (firstRows.size() < kMostGroups) {
            firstRows.push_back(row);
            found.groups.push_back({token});
        } else {
            found.isComplete = false;
        }
    }
    for (std::size_t index = 0; index < kControls; ++index) {
        if (const std::size_t token = (2 * index + 1) * rows / (2 * kControls); seen.insert(token).second)
            found.controls.push_back(token);
    }
    return found;
}

} // namespace sw
