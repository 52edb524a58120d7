#include "core/inference/shapes/sizesolver.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"

#include <algorithm>
#include <cmath>
#include <utility>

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

std::vector<std::string> unknownKeys(const AxisLength& axis, const Sizes& sizes)
{
    std::vector<std::string> keys = axis.dimension->keys();
    std::erase_if(keys, [&](const std::string& key) { return sizes.contains(key); });
    return keys;
}

bool tiesKey(const AxisLength& axis, const Sizes& sizes, const std::string& key)
{
    return isAmong(key, axis.dimension->keys()) && !sizes.contains(key) && unknownKeys(axis, sizes).size() > 1;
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

SizeSolver::SizeSolver(std::vector<AxisLength> axes, const std::map<std::string, std::string>& equalities)
    : m_axes(std::move(axes))
{
    std::ranges::stable_sort(m_axes, {}, [](const AxisLength& one) { return !one.dimension->isPlain(); });
    std::vector<std::string> keys;
    for (const AxisLength& axis : m_axes) {
        for (const std::string& key : axis.dimension->keys()) {
            if (std::ranges::find(keys, key) == keys.end())
                keys.push_back(key);
        }
    }
    for (const auto& [key, formula] : equalities)
        keys.push_back(key);
    for (bool progressed = true; progressed;) {
        progressed = false;
        for (const std::string& key : keys) {
            if (m_sizes.contains(key))
                continue;
            const auto equal = equalities.find(key);
            auto size = equal == equalities.end() ? vote(key) : derive(Dimension(equal->second));
            if (size) {
                m_sizes[key] = size->value;
                m_solved[key] = std::move(*size);
                progressed = true;
            }
        }
    }
    // A computed size keeps the tensors that it is computed from, since nothing else shows them.
    for (const auto& [key, formula] : equalities) {
        if (m_solved.contains(key) && Dimension(formula).isPlain())
            citeOwnTensors(key);
    }
}

void SizeSolver::citeOwnTensors(const std::string& key)
{
    std::vector<std::string> tensors;
    for (const AxisLength& one : m_axes) {
        if (std::ranges::count(one.dimension->keys(), key) > 0 && one.dimension->evaluate(m_sizes) == one.length)
            tensors.insert(tensors.end(), one.tensors.begin(), one.tensors.end());
    }
    if (!tensors.empty())
        m_solved.at(key).tensors = std::move(tensors);
}

std::optional<SolvedSize> SizeSolver::derive(const Dimension& formula) const
{
    const auto value = formula.evaluate(m_sizes);
    if (!value)
        return std::nullopt;
    SolvedSize size{*value};
    for (const std::string& key : formula.keys()) {
        const SolvedSize& basis = m_solved.at(key);
        size.tensors.insert(size.tensors.end(), basis.tensors.begin(), basis.tensors.end());
        for (const std::uint64_t rival : basis.rivals) {
            Sizes other = m_sizes;
            other[key] = rival;
            size.rivals.push_back(formula.evaluate(other).value_or(*value));
        }
    }
    return size;
}

std::optional<SolvedSize> SizeSolver::vote(const std::string& key) const
{
    std::map<std::uint64_t, std::vector<std::string>> votes;
    std::vector<std::uint64_t> inherited;
    for (const AxisLength& axis : m_axes) {
        if (unknownKeys(axis, m_sizes) != std::vector{key})
            continue;
        const auto value = axis.dimension->solve(key, axis.length, m_sizes);
        if (!value)
            continue;
        votes[*value].insert(votes[*value].end(), axis.tensors.begin(), axis.tensors.end());
        // What rests on a disputed size is disputed too.
        for (const std::string& other : axis.dimension->keys()) {
            if (other == key || m_solved.at(other).rivals.empty())
                continue;
            Sizes rival = m_sizes;
            rival[other] = m_solved.at(other).rivals.front();
            inherited = {axis.dimension->solve(key, axis.length, rival).value_or(*value)};
        }
    }
    if (votes.empty())
        return std::nullopt;
    const auto best = std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second.size(); });
    SolvedSize size{best->first, best->second, inherited};
    for (const auto& [value, tensors] : votes) {
        if (value != best->first && tensors.size() == best->second.size())
            size.rivals.push_back(value);
    }
    return size;
}

bool SizeSolver::isOpen(const std::string& key) const
{
    return std::ranges::any_of(m_axes, [&](const AxisLength& one) { return tiesKey(one, m_sizes, key); });
}

std::vector<std::string> SizeSolver::tensorsTying(const std::string& key) const
{
    std::vector<std::string> tensors;
    for (const AxisLength& axis : m_axes) {
        if (tiesKey(axis, m_sizes, key))
            tensors.insert(tensors.end(), axis.tensors.begin(), axis.tensors.end());
    }
    return tensors;
}

Sizes SizeSolver::bearingOn(const std::string& key, Sizes sizes) const
{
    std::vector<std::string> tied = {key};
    for (std::size_t next = 0; next < tied.size() && !sizes.empty(); ++next) {
        for (const AxisLength& axis : m_axes) {
            if (!tiesKey(axis, m_sizes, tied[next]))
                continue;
            std::ranges::copy_if(unknownKeys(axis, m_sizes), std::back_inserter(tied),
                                 [&](const std::string& other) { return !isAmong(other, tied); });
        }
    }
    std::erase_if(sizes, [&](const auto& size) { return !isAmong(size.first, tied); });
    return sizes;
}

std::optional<Sizes> SizeSolver::assume(const Sizes& assumed) const
{
    Sizes sizes = m_sizes;
    sizes.insert(assumed.begin(), assumed.end());
    for (std::size_t before = 0; std::exchange(before, sizes.size()) != sizes.size();) {
        for (const AxisLength& axis : m_axes) {
            if (unknownKeys(axis, m_sizes).size() < 2)
                continue;
            const auto unknown = unknownKeys(axis, sizes);
            if (unknown.size() == 1) {
                if (const auto value = axis.dimension->solve(unknown[0], axis.length, sizes))
                    sizes[unknown[0]] = *value;
            }
            if (unknown.size() <= 1 && axis.dimension->evaluate(sizes) != axis.length)
                return std::nullopt;
        }
    }
    return sizes;
}

} // namespace sw
