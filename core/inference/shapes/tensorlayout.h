#pragma once

#include "core/base/json/json.h"
#include "core/inference/shapes/sizesolver.h"

namespace sw {

/// One tensor that a family has. A `#` in its name stands for each layer's number, and a second for each expert's.
struct TensorSpec {
    std::string name;
    std::vector<Dimension> shape;
    /// Empty for a tensor that is always there. The tensors of a group are stored all together or not at all.
    std::string group;
    Text about;
    /// Only a layer that is of all these kinds has it.
    std::vector<std::string> kinds;
    /// The key that counts the experts, if each has such a tensor.
    std::string countKey;

    bool isPerLayer() const { return name.find('#') != std::string::npos; }
    /// What stands before the layer's number.
    std::string stack() const { return name.substr(0, name.find('#')); }
    std::string nameInLayer(std::uint64_t layer, std::uint64_t expert = 0) const;
};

/// One way in which the layers of a model differ, such as a dense MLP or experts. Each layer is of one of the kinds.
struct LayerChoice {
    std::string name;
    /// The kind with the most tensors in a layer wins. A first kind with no tensors stands for the lack of the others.
    std::vector<std::string> kinds;
    /// For two kinds with the same names: a layer is of the second where this tensor is as long as in the last layer.
    std::string byLength;
    /// The first layer is of the first kind, and all others are of the second.
    bool byPosition = false;
};

/// The tensors of a family, with their shapes in terms of config keys.
struct TensorLayout {
    std::vector<TensorSpec> tensors;
    /// Other spellings: a part of a name, and what the layout calls it. `^` marks the start, after the root.
    std::map<std::string, std::string> aliases;
    /// Keys whose value is a formula of other keys.
    std::map<std::string, std::string> equalities;
    /// Keys whose value, once the tensors give it, counts as one more axis with this formula.
    std::vector<std::pair<std::string, Dimension>> splits;
    /// The lists of layers, each with the key that counts it. The model's own comes first.
    std::vector<std::pair<std::string, std::string>> stacks;
    std::vector<LayerChoice> choices;
    /// Layers of this kind that follow the model's own are not counted with them.
    std::string extraKind;
    /// The tensor after the last layer. Where it is named and absent, the weights may be a fragment.
    std::string closing;
    /// Parts of names that may be stored and say nothing, such as old buffers; see `patternHolds`.
    std::vector<std::string> ignored;
    /// Sets of name parts whose tensors a variant of the family may lack, all of one set together.
    std::vector<std::vector<std::string>> variantsLack;
    /// What engines do about a missing tensor, and about an unexpected one.
    Text whenMissing = say("vLLM and SGLang do not notice, and run with random values in their place.");
    Text whenUnexpected = say("vLLM refuses unknown tensors; SGLang drops them without a word, and drafts badly.");
    /// A key in words, with %1 for its value.
    std::map<std::string, std::string> units;

    static TensorLayout fromJson(const Json& family);

    /// "hidden 5120 × (5 taps × target hidden 5120)"
    Text describeShape(const TensorSpec& spec, const Sizes& sizes) const;
};

} // namespace sw
