#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <map>
#include <optional>

namespace sw {

/// Config keys with their values.
using Sizes = std::map<std::string, std::uint64_t, std::less<>>;

/// No real size comes near this, and products of a few such sizes are checked for overflow.
constexpr std::uint64_t kMaxSize = std::uint64_t{1} << 31;

/// One axis of a tensor in terms of config keys: a sum of products, such as `2*kernel*hidden/group+rank`.
class Dimension {
public:
    explicit Dimension(std::string_view formula);

    const std::string& formula() const { return m_formula; }
    /// In order of appearance, each once.
    const std::vector<std::string>& keys() const { return m_keys; }
    /// Whether the axis is just one key.
    bool isPlain() const;

    /// Nothing while a key is missing, or if the result is not a whole number.
    std::optional<std::uint64_t> evaluate(const Sizes& sizes) const;
    /// The value of `key` that gives the axis `length`, with all other keys taken from `sizes`.
    std::optional<std::uint64_t> solve(const std::string& key, std::uint64_t length, const Sizes& sizes) const;

    /// The formula in words, such as "(5 taps × target hidden 5120)".
    Text describe(const std::function<Text(const std::string& key)>& wordsFor) const;

private:
    struct Term {
        std::uint64_t constant = 1;
        std::vector<std::string> factors;
        std::vector<std::string> divisors;
    };

    std::string m_formula;
    std::vector<Term> m_terms;
    std::vector<std::string> m_keys;
};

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
    /// Those of `sizes` that bear on the open `key`, directly or through other open keys.
    Sizes bearingOn(const std::string& key, Sizes sizes) const;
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
