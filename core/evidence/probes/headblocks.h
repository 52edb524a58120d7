#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace sw {

/// How often a size's boundaries were, and were not, where the rows change.
struct BlockVotes {
    /// For, less against.
    std::int64_t balance = 0;
    std::int64_t count = 0;

    /// 1 for the true size of a head, about a half for half of it, and about 0 for twice it.
    double agreement() const { return count > 0 ? static_cast<double>(balance) / static_cast<double>(count) : 0; }
};

/// Votes on each even size in `sizes` as the height of the blocks that the rows of a matrix fall into.
///
/// The rows of one head read the same directions of the input. They need not be parallel, and training often makes
/// them orthogonal, but they resemble the same other rows. So a row's profile is its absolute cosine with every row,
/// and at the right size the two halves of a block have closer profiles than the halves that meet at a boundary.
std::map<std::uint64_t, BlockVotes> voteOnBlockSizes(std::vector<std::vector<float>> rows,
                                                     const std::vector<std::uint64_t>& sizes);

} // namespace sw
