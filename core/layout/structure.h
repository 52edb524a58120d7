#pragma once

#include "core/layout/sizesolver.h"
#include "core/layout/tensorlayout.h"
#include "core/weights/weightset.h"

#include <set>
#include <unordered_map>

namespace sw {

/// A higher layer number is a stray name, not a layer, so that it costs no more than any other name.
constexpr std::uint64_t kMaxLayers = 1024;

/// A checkpoint's tensors held against a family's layout: the sizes that follow, and what does not fit.
/// The layout and the checkpoint must outlive it.
class Structure {
public:
    Structure(const TensorLayout& layout, const WeightSet& weights);

    const SizeSolver& solver() const { return m_solver; }
    /// One more than the highest layer number.
    std::uint64_t layerCount() const { return m_layerCount; }
    /// One tensor of each layer.
    std::vector<std::string> layerWitnesses() const;
    /// The optional groups that are stored, each with its tensors.
    const std::map<std::string, std::vector<std::string>>& groups() const { return m_groups; }
    bool absenceProves() const { return m_absenceProves; }
    /// The dtype that most of the layout's tensors compute in, and those tensors.
    std::pair<DType, std::vector<std::string>> commonDType() const;

    /// Missing, misshapen and unexpected tensors. `family` names the layout in their messages.
    Findings check(const Text& family) const;

    /// The shape of a stored tensor in config terms; empty if the layout lacks it.
    Text describeShape(const std::string& tensor, const Sizes& sizes) const;
    Text about(const std::string& tensor) const;

private:
    struct Bound {
        Weight weight;
        std::uint64_t layer;
    };

    void bind(const Weight& weight, const std::unordered_map<std::string, std::size_t>& specByName);
    std::vector<Measurement> measure() const;
    std::optional<Finding> findMissing(const Text& family) const;
    std::optional<Finding> findMisshapen(std::size_t spec) const;
    Findings findUnexpected(const Text& family) const;

    const TensorLayout& m_layout;
    /// The weights of each spec.
    std::vector<std::vector<Bound>> m_bound;
    std::unordered_map<std::string, std::size_t> m_specOfTensor;
    std::vector<std::string> m_unexpected;
    std::map<std::uint64_t, std::string> m_layers;
    std::map<std::string, std::vector<std::string>> m_groups;
    std::uint64_t m_layerCount = 0;
    bool m_absenceProves;
    SizeSolver m_solver;
};

} // namespace sw
