#pragma once

#include "core/inference/overview/overview.h"

namespace sw {

Text attentionLabel(AttentionKind kind);
/// One letter for a picture of the stack.
char attentionLetter(AttentionKind kind);

/// "sliding attention, 128 experts"
Text describeLayer(const StackLayer& layer);

/// Layers that read alike.
struct LayerGroup {
    const StackLayer* first = nullptr;
    std::vector<std::uint64_t> numbers;

    /// "Layers 0–2, 4–6 and 42 more: linear attention, dense MLP, 383 M parameters each."
    Text description() const;
};

/// In the order of their first layers. They point into `stack`.
std::vector<LayerGroup> groupLayers(const LayerStack& stack);

/// "Reads layers 1, 16, 31 of the target's 64."
Text describeTaps(const TargetTaps& taps);

struct LabelledFigure {
    /// The stable name, as in JSON.
    std::string key;
    Text label;
    /// "1.73 B", "3.22 GiB" or "?"
    std::string value;
    const Figure* figure = nullptr;

    /// Its assumptions, and what is uncertain.
    Text remark() const { return sentences({figure->assumptions, figure->basis.caveat()}); }
};

/// In the order to show them. They point into `overview`.
std::vector<LabelledFigure> labelFigures(const Overview& overview);

/// "41.2%"
std::string formatShare(std::uint64_t part, std::uint64_t whole);

} // namespace sw
