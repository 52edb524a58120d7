#include "core/inference/shapes/dimension.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"

#include <algorithm>
#include <cmath>

namespace sw {

namespace {

std::optional<std::uint64_t> productOf(std::uint64_t constant, const std::vector<std::string>& keys, const Sizes& sizes)
{
    std::optional<std::uint64_t> product = constant;
    for (const std::string& key : keys) {
        const auto size = sizes.find(key);
        product = product && size != sizes.end() ? checkedProduct(*product, size->second) : std::nullopt;
    }
    return product;
}

} // namespace

Dimension::Dimension(std::string_view formula) : m_formula(formula)
{
    for (const std::string_view text : split(formula, "+")) {
        Term& term = m_terms.emplace_back();
        for (const std::string_view part : split(text, "*/")) {
            if (const auto number = parseUnsigned(part)) {
                term.constant *= *number;
                continue;
            }
            const bool divides = part.data() != text.data() && part.data()[-1] == '/';
            (divides ? term.divisors : term.factors).emplace_back(part);
            if (std::ranges::find(m_keys, part) == m_keys.end())
                m_keys.emplace_back(part);
        }
    }
}

bool Dimension::isPlain() const
{
    return m_terms.size() == 1 && m_keys.size() == 1 && m_terms[0].constant == 1 && m_terms[0].factors.size() == 1;
}

std::optional<std::uint64_t> Dimension::evaluate(const Sizes& sizes) const
{
    std::uint64_t sum = 0;
    for (const Term& term : m_terms) {
        const auto above = productOf(term.constant, term.factors, sizes);
        const auto below = productOf(1, term.divisors, sizes);
        if (!above || !below || *below == 0 || *above % *below != 0)
            return std::nullopt;
        sum = saturatingSum(sum, *above / *below);
    }
    return sum;
}

std::optional<std::uint64_t> Dimension::solve(const std::string& key, std::uint64_t length, const Sizes& sizes) const
{
    Sizes trial = sizes;
    const auto lengthWith = [&](std::uint64_t value) {
        trial[key] = value;
        return evaluate(trial);
    };
    std::uint64_t value = 0;
    if (const auto& divisors = m_terms.front().divisors; std::ranges::find(divisors, key) != divisors.end()) {
        value = length == 0 ? 0 : lengthWith(1).value_or(0) / length;
    } else if (std::ranges::count(m_terms.front().factors, key) == 2) {
        const std::uint64_t square = length / std::max<std::uint64_t>(lengthWith(1).value_or(1), 1);
        value = static_cast<std::uint64_t>(std::llround(std::sqrt(static_cast<double>(square))));
    } else {
        // The formula is linear in the key, so two points give it.
        const auto atZero = lengthWith(0);
        const auto atOne = lengthWith(1);
        if (atZero && atOne && *atOne > *atZero && length > *atZero)
            value = (length - *atZero) / (*atOne - *atZero);
    }
    return value > 0 && value <= kMaxSize && lengthWith(value) == length ? std::optional(value) : std::nullopt;
}

Text Dimension::describe(const std::function<Text(const std::string&)>& wordsFor) const
{
    Text sum;
    for (const Term& term : m_terms) {
        Text product = term.constant != 1 || term.factors.empty() ? asText(term.constant) : Text();
        for (const std::string& key : term.factors)
            product = product.empty() ? wordsFor(key) : say("%1 × %2", product, wordsFor(key));
        for (const std::string& key : term.divisors)
            product = say("%1 / %2", product, wordsFor(key));
        sum = sum.empty() ? product : say("%1 + %2", sum, product);
    }
    return isPlain() || m_keys.empty() ? sum : say("(%1)", sum);
}

} // namespace sw
