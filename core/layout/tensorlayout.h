#pragma once

#include "core/json/json.h"
#include "core/layout/dimension.h"

namespace sw {

/// One tensor that a family has. A `#` in its name stands for each layer's number.
struct TensorSpec {
    std::string name;
    std::vector<Dimension> shape;
    /// Empty for a tensor that is always there. The tensors of a group are stored all together or not at all.
    std::string group;
    Text about;

    bool isPerLayer() const { return name.find('#') != std::string::npos; }
    std::string nameInLayer(std::uint64_t layer) const;
};

/// The tensors of a family, with their shapes in terms of config keys.
struct TensorLayout {
    std::vector<TensorSpec> tensors;
    /// Other spellings: a part of a name, and what the layout calls it.
    std::map<std::string, std::string> aliases;
    /// Keys that always equal another key.
    std::map<std::string, std::string> equalities;
    /// A key in words, with %1 for its value.
    std::map<std::string, std::string> units;

    static TensorLayout fromJson(const Json& family);

    /// "hidden 5120 × (5 taps × target hidden 5120)"
    Text describeShape(const TensorSpec& spec, const Sizes& sizes) const;
};

} // namespace sw
