#pragma once

#include "core/drafting/network/network.h"

namespace sw {

/// The tokens to try as the mask.
struct MaskCandidates {
    /// Tokens whose rows of the embedding are nearly equal. The first of each group is tried for all.
    std::vector<std::vector<std::size_t>> groups;
    /// Ordinary tokens that no trainer would choose. A true mask must beat them.
    std::vector<std::size_t> controls;
    /// Those that trainers would choose, or that the weights point to.
    std::set<std::size_t> usual;
    /// False if there were too many to try.
    bool isComplete = true;

    /// `likely`, those that the weights point to, and those that trainers choose: special and added tokens, rows past
    /// the tokenizer, and the last rows.
    static Result<MaskCandidates> find(const Network& network, std::vector<std::size_t> likely);
};

} // namespace sw
