#pragma once

#include "core/evidence/comparison/valuediff.h"
#include "core/inference/opening.h"

namespace sw {

enum class Change { Same, Added, Removed, OtherShape, OtherDType, OtherValues };

/// The stable name, as in JSON.
std::string_view changeName(Change change);

/// A tensor of either checkpoint, with its counterpart if it has one.
struct TensorChange {
    TensorPair pair;
    std::optional<ValueDifference> values;

    /// The name in the second checkpoint, if it is there.
    const std::string& name() const { return (pair.after ? pair.after : pair.before)->name; }
    Change change() const;
    /// "BF16 64×64 → BF16 128×64"
    std::string describeForm() const;
};

/// Tensors whose names differ only in numbers, and that changed alike.
struct ChangeGroup {
    /// "layers.{0-3,7}.mlp.up_proj.weight"
    std::string name;
    /// Indices into `Comparison::tensors`.
    std::vector<std::size_t> members;
    bool hasValues = false;
    double largestDifference = 0;
    std::uint64_t nonFinite = 0;
    std::optional<double> lowestCosine;

    void add(std::size_t index, const TensorChange& tensor);
    Text describeDifference() const;
    std::string describeCosine() const;
};

struct LayerDifference {
    std::uint64_t number = 0;
    std::size_t changedTensors = 0;
    ValueDifference values;
    /// The length of the change, over that of the first checkpoint's values.
    double relativeChange() const;
};

enum class Fold { No, ByLayer };

/// One side of a `ConfigDifference`.
Text describeSide(const std::optional<Json>& value);

/// What differs between two checkpoints, which it keeps alive.
class Comparison {
public:
    /// Reads no file.
    Comparison(Opened first, Opened second);

    Opened before;
    Opened after;
    /// Every tensor of both, the unchanged too, in natural order.
    std::vector<TensorChange> tensors;
    std::vector<ConfigDifference> config;
    Findings findings;

    /// What `readValues` would move over a network, if that is much.
    std::vector<Text> transferNotices() const;
    /// Compares the values of all tensors that have the same shape in both.
    Result<void> readValues(const Job& job = {});

    /// The changed tensors.
    std::vector<ChangeGroup> groups(Fold fold = Fold::ByLayer) const;
    /// For each layer of the largest stack: how many of its tensors changed, and how far their values moved.
    std::vector<LayerDifference> byLayer() const;
    bool differs() const;
    bool hasValues() const { return m_hasValues; }
    /// Whether something that was to be compared could not be read, and so may differ.
    bool hasGaps() const;
    /// The counts, and what was not compared.
    Text summary() const;

private:
    bool hasComparableValues(const TensorChange& tensor) const;

    bool m_hasValues = false;
    /// Whether both state their settings, in a config or a GGUF header.
    bool m_hasSettings = false;
    /// Tensors of equal form whose values were asked for and cannot be read.
    std::uint64_t m_notCompared = 0;
};

} // namespace sw
