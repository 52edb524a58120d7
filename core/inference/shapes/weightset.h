#pragma once

#include "core/checkpoint/roles/namepatterns.h"
#include "core/inference/packing/quantmodules.h"
#include <deque>

namespace sw {

/// A tensor as the model's code knows it. The codes and scales of a quantised module make one weight, with the name and
/// the shape that it has in the unquantised model.
struct Weight {
    /// Without the wrapper prefix, and without wrappers inside it.
    std::string_view name;
    std::span<const std::uint64_t> shape;
    /// For a quantised weight, its codes. Null for a weight that belongs here but whose shape is not known.
    const Tensor* stored = nullptr;
    /// Null unless it is quantised.
    const Packing* packing = nullptr;

    /// Whether a converter made it F32, as GGUF's does with small tensors.
    bool isWidened = false;

    /// `Unknown` where its storage says nothing of the type that the model computes in.
    DType dtype() const { return stored && !packing && !isWidened ? stored->dtype : DType::Unknown; }
    /// The name that the user sees in the file.
    std::string storedName() const { return stored ? stored->name : std::string(name); }
};

/// What inference sees of a checkpoint, which must outlive it.
class WeightSet {
public:
    WeightSet(const Checkpoint& checkpoint, QuantModules quantised);
    WeightSet(const WeightSet&) = delete;
    WeightSet& operator=(const WeightSet&) = delete;

    std::span<const Weight> all() const { return m_weights; }
    const NamePatterns& patterns() const { return m_patterns; }
    /// What was taken off the front of the names, such as `module._orig_mod.`.
    const std::string& prefix() const { return m_prefix; }
    /// The stored names that have wrappers inside them.
    const std::vector<std::string>& wrapped() const { return m_wrapped; }
    /// False for the target's tensors where a drafter is stored beside them.
    bool holds(const Tensor& tensor) const
    {
        return m_scope.empty() || withoutInnerWrappers(tensor.name).starts_with(m_scope);
    }
    /// Whether a drafter is stored beside its target.
    bool isBesideTarget() const { return !m_scope.empty(); }
    /// Whether a tensor that is not here is known not to exist.
    bool namesAreComplete() const { return m_namesAreComplete; }

    /// Those of the whole checkpoint, also where `all` is only the drafter in it.
    const QuantModules& quantised() const { return m_quantised; }
    /// The parameter count of each of the checkpoint's tensors: the logical one for codes, and 0 for scales.
    const std::vector<std::uint64_t>& parameters() const { return m_parameters; }

private:
    void collectWeights(const Checkpoint& checkpoint);
    void collectConverted(const Checkpoint& checkpoint);
    void unwrap(const Checkpoint& checkpoint);
    void stripPrefix();

    QuantModules m_quantised;
    std::vector<Weight> m_weights;
    /// The names that no tensor holds as they are.
    std::deque<std::string> m_unwrappedNames;
    std::vector<std::string> m_wrapped;
    NamePatterns m_patterns;
    std::string m_prefix;
    std::string m_scope;
    std::vector<std::uint64_t> m_parameters;
    bool m_namesAreComplete;
};

} // namespace sw
