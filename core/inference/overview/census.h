#pragma once

#include "core/inference/analysis.h"

namespace sw {

/// A longer run of numbered tensors is a table of some sort, and no picture could show it.
constexpr std::size_t kMostStackLayers = 512;

/// The tensors tell `Plain` from the last two; only a config tells `Full` from `Sliding`.
enum class AttentionKind { None, Plain, Full, Sliding, Latent, Linear };

struct Share {
    std::uint64_t parameters = 0;
    std::uint64_t bytes = 0;

    void add(const Share& other);
};

struct StackLayer {
    std::uint64_t number = 0;
    /// Its tensors, which are neighbours in `Checkpoint::tensors`, and how much of their names they share.
    std::size_t firstTensor = 0;
    std::size_t tensorCount = 0;
    std::size_t prefixLength = 0;
    std::uint64_t parameters = 0;
    /// Of the experts that a router chooses among.
    std::uint64_t routedParameters = 0;
    /// 0 where there are none, or where they cannot be counted.
    std::uint64_t experts = 0;
    /// The rows of its key projection; 0 where it has none of its own.
    std::uint64_t keyRows = 0;
    AttentionKind attention = AttentionKind::None;
    bool hasMlp = false;
    bool isVision = false;
    /// It predicts a further token, and runs only for speculative decoding.
    bool isPrediction = false;
    /// How it differs from the others, if few or none are like it.
    Text oddity;

    bool hasExperts() const { return routedParameters > 0; }
};

struct LayerStack {
    /// Such as `model.layers`.
    std::string name;
    std::vector<StackLayer> layers;
    std::uint64_t parameters = 0;
};

/// All that the overview needs of the tensors. It is taken once, so that an edit walks none of them.
struct Census {
    /// The largest first, and none that is empty.
    std::vector<std::pair<Role, Share>> roles;
    std::vector<std::pair<DType, Share>> dtypes;
    /// The largest few, the model's own first.
    std::vector<LayerStack> stacks;
    Share total;
    /// Of the vision tower and the prediction layers beside the first stack, which a text token does not pass.
    std::uint64_t idleParameters = 0;
    /// Those of a target that is saved with its drafter.
    std::uint64_t targetParameters = 0;
    bool isDrafter = false;
    /// False when tensors could not be read.
    bool isComplete = true;
};

Census takeCensus(const Analysis& analysis);

} // namespace sw
