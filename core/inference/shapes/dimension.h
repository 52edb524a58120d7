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

} // namespace sw
