#include "core/drafting/network/attention.h"

#include "core/drafting/network/vectormath.h"

#include <cmath>

namespace sw {

void attend(Matrix& queries, const Matrix& keysAndValues, std::span<const Block> blocks, const DrafterWeights& weights,
            std::size_t layer, const Visibility& visibility)
{
    const std::size_t size = weights.headSize;
    const std::size_t keyHeads = weights.keyWidth / size;
    const std::size_t group = queries.columns() / weights.keyWidth;
    const std::size_t asking = queries.rows() / blocks.size();
    const std::size_t slots = keysAndValues.rows() / blocks.size();
    const auto firstSeenFrom = [&](std::size_t position) {
        return position + 1 - std::min(position + 1, visibility.window);
    };

#pragma omp parallel for schedule(dynamic) if (isWorthSharing(4 * queries.all().size() * blocks.front().anchor))
    for (std::size_t task = 0; task < blocks.size() * keyHeads; ++task) {
        const std::size_t index = task / keyHeads;
        const std::size_t head = task % keyHeads;
        const Block& block = blocks[index];
        const std::size_t first = firstSeenFrom(block.anchor);
        const std::size_t past = block.anchor - first;
        const auto ofContext = [&](std::size_t offset) {
            return Patch{&block.context->row(first)[2 * layer * weights.keyWidth + offset + head * size], past, size,
                         block.context->columns()};
        };
        const auto ofBlock = [&](std::size_t offset) {
            return Patch{&keysAndValues.row(index * slots)[offset + head * size], slots, size, keysAndValues.columns()};
        };
        const auto ownQueries = [&](std::size_t slot) {
            return queries.row(index * asking + slot).subspan(head * group * size, group * size);
        };

        // The heads that share these keys go through one product.
        Matrix heads(asking * group, size);
        for (std::size_t slot = 0; slot < asking; ++slot)
            std::ranges::copy(ownQueries(slot), heads.row(slot * group).begin());
        scale(heads.all(), 1 / std::sqrt(static_cast<float>(size)));
        Matrix scores(heads.rows(), past + slots);
        const Patch asked{heads.all().data(), heads.rows(), size, size};
        multiply(asked, ofContext(0), Right::Transposed, scores.all().data(), scores.columns());
        multiply(asked, ofBlock(0), Right::Transposed, &scores.all()[past], scores.columns());

        for (std::size_t row = 0; row < scores.rows(); ++row) {
            const std::size_t slot = row / group;
            const std::size_t begin = firstSeenFrom(block.anchor + slot) - first;
            const std::size_t end = past + std::min(slots, slot + (visibility.isCausal ? 1 : visibility.window));
            const Floats shares = scores.row(row);
            std::ranges::fill(shares.first(begin), 0.0F);
            std::ranges::fill(shares.subspan(end), 0.0F);
            softmax(shares.subspan(begin, end - begin));
        }
        multiply({&scores.all()[past], scores.rows(), slots, scores.columns()}, ofBlock(weights.keyWidth),
                 Right::AsItIs, heads.all().data(), size);
        if (past > 0)
            multiply({scores.all().data(), scores.rows(), past, scores.columns()}, ofContext(weights.keyWidth),
                     Right::AsItIs, heads.all().data(), size, true);
        for (std::size_t slot = 0; slot < asking; ++slot)
            std::ranges::copy(heads.row(slot * group, group), ownQueries(slot).begin());
    }
}

} // namespace sw
