#pragma once

#include "core/drafting/network/drafterweights.h"
#include "core/drafting/network/settings.h"

namespace sw {

/// One drafting step: the slots from `anchor` on, of which the first holds `token` and the others the mask.
struct Block {
    /// The keys and values of its text, a row for each position. Only those before the anchor are seen.
    const Matrix* context;
    std::size_t anchor;
    std::size_t token;
};

/// Replaces each query with what it attends to in its block's context and its block's own `keysAndValues`. Each block
/// has the same number of rows in one matrix, and they are its first slots.
void attend(Matrix& queries, const Matrix& keysAndValues, std::span<const Block> blocks, const DrafterWeights& weights,
            std::size_t layer, const Visibility& visibility);

} // namespace sw
