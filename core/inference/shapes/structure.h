#pragma once

#include "core/inference/shapes/tensorlayout.h"
#include "core/inference/shapes/weightset.h"

#include <set>

namespace sw {

/// A higher layer number is a stray name, not a layer, so that it costs no more than any other name.
constexpr std::uint64_t kMaxLayers = 1024;

/// A checkpoint's tensors compared with a family's layout: the sizes that follow, and what does not fit.
/// The layout and the weights must outlive it. Its lists of tensors name one expert for all those of a layer.
class Structure {
public:
    struct Layer {
        /// Null if nothing of the layer is stored.
        const Weight* witness = nullptr;
        /// One of each of the layout's choices.
        std::set<std::string> kinds;
        std::size_t unexpectedCount = 0;
    };

    /// The differences from the layout that look like another design, and not like damage.
    struct Variation {
        /// For each spec: whether it is stored nowhere, or has another shape throughout.
        std::vector<bool> isAbsent;
        std::vector<bool> isReshaped;
        /// The names of those specs.
        std::vector<std::string> absent;
        std::vector<std::string> reshaped;
        bool changesLayers = false;
    };

    /// `root`, such as `model.language_model.`, is left off each name as far as the name shares it.
    Structure(const TensorLayout& layout, const WeightSet& weights, std::string root = {});

    const TensorLayout& layout() const { return m_layout; }
    const SizeSolver& solver() const { return m_solver; }
    /// The layers of one of the layout's stacks, up to the highest number.
    const std::vector<Layer>& layers(std::size_t stack = 0) const { return m_stacks[stack]; }
    /// The same without the extra layers at the end.
    std::uint64_t layerCount(std::size_t stack = 0) const;
    /// One tensor of each layer.
    std::vector<std::string> layerWitnesses(std::size_t stack = 0) const;
    /// Whether the tensors show the kind of each of the model's own layers.
    bool decides(const LayerChoice& choice) const { return !m_undecided.contains(choice.name); }
    /// The optional groups and the kinds of layer that are stored, each with its tensors.
    const std::map<std::string, std::vector<std::string>>& groups() const { return m_groups; }
    /// Whether any tensor of the layout's spec with this index is there.
    bool stores(std::size_t spec) const { return !m_bound[spec].empty(); }
    bool namesAreComplete() const { return m_namesAreComplete; }
    std::size_t unexpectedCount() const { return m_unexpected.size(); }
    /// The dtype that most of the layout's tensors compute in, and those tensors.
    std::pair<DType, std::vector<std::string>> commonDType() const;

    Variation variation() const;
    /// Missing, misshapen and unexpected tensors. `family` names the layout in their messages. With `excused`, what
    /// that explains is no fault.
    Findings check(const Text& family, const Variation* excused = nullptr) const;

    /// The shape of a stored tensor in config terms; empty if the layout lacks it.
    Text describeShape(const std::string& tensor, const Sizes& sizes) const;
    Text about(const std::string& tensor) const;

private:
    struct Bound {
        const Weight* weight;
        std::uint32_t layer;
        std::uint32_t expert;
    };

    void bindAll(const WeightSet& weights);
    void chooseKinds(std::size_t stack, const LayerChoice& choice);
    void chooseByLength(const LayerChoice& choice);
    void chooseByPosition(const LayerChoice& choice);
    void sortByKind();
    void solve();
    void collectGroups();
    void dropSurplusExperts();
    std::vector<AxisLength> axisLengths() const;
    std::size_t stackOf(std::string_view pattern) const;
    bool belongsIn(const TensorSpec& spec, std::uint64_t layer) const;
    const TensorSpec* specOf(const std::string& tensor) const;

    bool isExpected(std::size_t spec) const;
    bool variantsLack(std::size_t spec) const;
    std::vector<const Weight*> misshapenOf(std::size_t spec) const;
    Findings findMissing(const Text& family, const Variation* excused) const;
    std::string storedStartOf(std::size_t spec) const;
    Findings findMisshapen(std::size_t spec) const;
    Findings findUnexpected(const Text& family) const;
    Findings findUnsupported(const Text& family) const;

    const TensorLayout& m_layout;
    std::string m_root;
    /// The weights of each spec, by layer and then by expert.
    std::vector<std::vector<Bound>> m_bound;
    std::vector<const Weight*> m_unexpected;
    std::vector<std::vector<Layer>> m_stacks;
    std::set<std::string> m_undecided;
    std::map<std::string, std::vector<std::string>> m_groups;
    /// For each formula that the tensors leave open, the length that most of them give it.
    std::map<std::string, std::uint64_t> m_openLengths;
    bool m_namesAreComplete;
    SizeSolver m_solver;
};

} // namespace sw
