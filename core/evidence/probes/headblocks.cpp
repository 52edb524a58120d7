#include "core/evidence/probes/headblocks.h"

#include <array>
#include <cmath>
#include <numeric>

namespace sw {

namespace {

using FloatRow = std::vector<float>;

float dotOfRows(const FloatRow& left, const FloatRow& right)
{
    // Separate sums let the compiler use vector code.
    std::array<float, 8> sums{};
    std::size_t at = 0;
    for (; at + sums.size() <= left.size(); at += sums.size()) {
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < sums.size(); ++lane)
            sums[lane] += left[at + lane] * right[at + lane];
    }
    for (; at < left.size(); ++at)
        sums[0] += left[at] * right[at];
    return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

void makeUnitLength(FloatRow& row)
{
    const float length = std::sqrt(dotOfRows(row, row));
    for (float& value : row)
        value = length > 0 ? value / length : 0;
}

float meanOfRow(const FloatRow& row)
{
    return std::accumulate(row.begin(), row.end(), 0.0F) / static_cast<float>(row.size());
}

/// Centred and of unit length, so that the dot product of two is their correlation.
std::vector<FloatRow> rowProfiles(std::vector<FloatRow> rows)
{
    const std::size_t count = rows.size();
    for (FloatRow& row : rows)
        makeUnitLength(row);
    std::vector<FloatRow> profiles(count, FloatRow(count));
    for (std::size_t one = 0; one < count; ++one) {
        for (std::size_t other = 0; other < one; ++other)
            profiles[one][other] = profiles[other][one] = std::abs(dotOfRows(rows[one], rows[other]));
    }
    FloatRow means;
    for (const FloatRow& profile : profiles)
        means.push_back(meanOfRow(profile));
    const float overall = meanOfRow(means);
    for (std::size_t one = 0; one < count; ++one) {
        FloatRow& profile = profiles[one];
        profile[one] = overall;
        for (std::size_t other = 0; other < count; ++other)
            profile[other] += overall - means[other] - means[one];
        makeUnitLength(profile);
    }
    return profiles;
}

/// How alike each run of `height` rows is to the next.
std::vector<float> likenessOfNeighbours(const std::vector<FloatRow>& profiles, std::size_t height)
{
    std::vector<FloatRow> sums(profiles.size() / height, FloatRow(profiles.size()));
    for (std::size_t row = 0; row < sums.size() * height; ++row) {
        for (std::size_t column = 0; column < profiles.size(); ++column)
            sums[row / height][column] += profiles[row][column];
    }
    std::vector<float> likeness;
    for (std::size_t run = 1; run < sums.size(); ++run)
        likeness.push_back(dotOfRows(sums[run - 1], sums[run]));
    return likeness;
}

} // namespace

std::map<std::uint64_t, BlockVotes> voteOnBlockSizes(std::vector<std::vector<float>> rows,
                                                     const std::vector<std::uint64_t>& sizes)
{
    const std::vector<FloatRow> profiles = rowProfiles(std::move(rows));
    std::map<std::uint64_t, BlockVotes> votes;
    for (const std::uint64_t size : sizes) {
        const std::vector<float> likeness = likenessOfNeighbours(profiles, size / 2);
        BlockVotes& vote = votes[size];
        for (std::size_t boundary = 1; boundary + 1 < likeness.size(); boundary += 2) {
            for (const float within : {likeness[boundary - 1], likeness[boundary + 1]}) {
                vote.balance += within > likeness[boundary] ? 1 : -1;
                ++vote.count;
            }
        }
    }
    return votes;
}

} // namespace sw
