#pragma once

#include "core/inference/shapes/dimension.h"

namespace sw {

/// One axis that some tensors share: its formula has this length.
struct AxisLength {
    const Dimension* dimension;
    std::uint64_t length;
    std::vector<std::string> tensors;
};

struct SolvedSize {
    std::uint64_t value = 0;
    /// The tensors that show it, the plainest first.
    std::vector<std::string> tensors;
    /// Values that as many tensors speak for. If there are any, nothing is proven.
    std::vector<std::uint64_t> rivals;
};

/// Works out config keys from the lengths of axes. Where tensors disagree, the majority decides.
class SizeSolver {
public:
    SizeSolver() = default;
    /// Each pair of `equalities` names a key and the formula that gives its value.
    SizeSolver(std::vector<AxisLength> axes, const std::map<std::string, std::string>& equalities);

    const Sizes& sizes() const { return m_sizes; }
    const std::map<std::string, SolvedSize>& solved() const { return m_solved; }

    /// Whether the tensors tie `key` to other keys without fixing it, as heads × head_dim does.
    bool isOpen(const std::string& key) const;
    /// The tensors that tie an open key.
    std::vector<std::string> tensorsTying(const std::string& key) const;
    /// The solved sizes, `assumed` for open keys, and all that follows; nothing if the tensors contradict it.
    std::optional<Sizes> assume(const Sizes& assumed) const;

private:
    std::optional<SolvedSize> vote(const std::string& key) const;
    std::optional<SolvedSize> derive(const Dimension& formula) const;
    /// Lets a key that equals another cite the tensors that fit a formula with it, if there are any.
    void citeOwnTensors(const std::string& key);

    std::vector<AxisLength> m_axes;
    std::map<std::string, SolvedSize> m_solved;
    Sizes m_sizes;
};

} // namespace sw
