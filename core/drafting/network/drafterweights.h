#pragma once

#include "core/drafting/network/matrix.h"
#include "core/evidence/acceptance/recording.h"
#include "core/inference/analysis.h"

namespace sw {

/// DFlash 2 mixes each slot with those before it, before and after attention or the MLP. Empty for DFlash.
struct Convolution {
    /// A row for each side and offset.
    Matrix base;
    Weights projection;
};

struct LayerWeights {
    std::vector<float> inputNorm, mlpNorm, queryNorm, keyNorm;
    Weights query, output, gateAndUp, down;
    /// Empty if there are no biases.
    std::vector<float> queryBias, outputBias;
    Convolution attentionConvolution, mlpConvolution;
};

/// A DFlash or DFlash 2 drafter in memory, with the head that it proposes through.
struct DrafterWeights {
    std::size_t hiddenSize = 0;
    std::size_t headSize = 0;
    /// The keys of one position in one layer.
    std::size_t keyWidth = 0;

    /// The part of `fc` for each tap.
    std::vector<Weights> fusion;
    std::vector<float> fusedNorm, finalNorm;
    std::vector<LayerWeights> layers;
    /// The key rows and then the value rows of each layer in turn, so that one product makes a whole context.
    Weights keysAndValues;
    std::vector<float> keyAndValueBias;

    /// Empty if the drafter uses the target's.
    Weights ownEmbedding;
    /// Its own, or else the target's.
    Weights head;
    /// The target's token for each row of the head.
    std::vector<std::int64_t> tokenOfRow;
    /// DFlash 2's candidate selector.
    Weights selectorProjection, predecessors, successors;

    /// Fails if a tensor is missing, is not finite, or does not fit the others and the recording.
    static Result<DrafterWeights> load(const Analysis& drafter, const Recording& recording, const Job& job);
};

/// Whether no BF16 value is NaN or infinite.
bool areFinite(std::span<const std::uint16_t> values);

} // namespace sw
