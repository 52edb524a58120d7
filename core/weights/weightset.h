#pragma once

#include "core/roles/namepatterns.h"
#include "core/safetensors/checkpoint.h"

namespace sw {

/// A tensor as the model's code knows it.
struct Weight {
    /// Without the wrapper prefix.
    std::string_view name;
    std::span<const std::uint64_t> shape;
    /// Null for a tensor that belongs here but could not be read, and so has no shape.
    const Tensor* stored = nullptr;

    /// The name that the user sees in the file.
    std::string storedName() const { return stored ? stored->name : std::string(name); }
};

/// What inference sees of a checkpoint, which must outlive it.
class WeightSet {
public:
    explicit WeightSet(const Checkpoint& checkpoint);

    std::span<const Weight> all() const { return m_weights; }
    const NamePatterns& patterns() const { return m_patterns; }
    /// What was taken off the front of the names, such as `module._orig_mod.`.
    const std::string& prefix() const { return m_prefix; }
    /// Whether a tensor that is not here is known not to exist.
    bool absenceProves() const { return m_absenceProves; }

    /// The parameter count of each of the checkpoint's tensors.
    const std::vector<std::uint64_t>& parameters() const { return m_parameters; }

private:
    void stripPrefix();

    std::vector<Weight> m_weights;
    NamePatterns m_patterns;
    std::string m_prefix;
    std::vector<std::uint64_t> m_parameters;
    bool m_absenceProves;
};

} // namespace sw
