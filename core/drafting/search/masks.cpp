#include "core/drafting/search/masks.h"

#include <numeric>

namespace sw {

namespace {

constexpr std::size_t kLastRows = 8;
constexpr std::size_t kControls = 8;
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

} // namespace

Result<MaskCandidates> MaskCandidates::find(const Network& network, std::vector<std::size_t> likely)
{
    const std::size_t rows = network.recording().embedding().shape[0];
    const std::vector<std::string>& special = network.recording().target()->vocabulary.tokens;
    for (std::size_t back = 1; back <= std::min(rows, kLastRows); ++back)
        likely.push_back(rows - back);
    for (std::size_t token = 0; token < rows; ++token) {
        if (token >= special.size() || !special[token].empty())
            likely.push_back(token);
    }

    MaskCandidates found;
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
