#include "core/layout/sizesolver.h"

#include <algorithm>

namespace sw {

namespace {

std::vector<std::string> unknownKeys(const Measurement& measurement, const Sizes& sizes)
{
    std::vector<std::string> keys = measurement.dimension->keys();
    std::erase_if(keys, [&](const std::string& key) { return sizes.contains(key); });
    return keys;
}

bool tiesKey(const Measurement& measurement, const Sizes& sizes, const std::string& key)
{
    if (sizes.contains(key))
        return false;
    const auto unknown = unknownKeys(measurement, sizes);
    return unknown.size() > 1 && std::ranges::find(unknown, key) != unknown.end();
}

} // namespace

SizeSolver::SizeSolver(std::vector<Measurement> measurements, const std::map<std::string, std::string>& equalities)
    : m_measurements(std::move(measurements))
{
    std::ranges::stable_sort(m_measurements, {}, [](const Measurement& one) { return !one.dimension->isPlain(); });
    std::vector<std::string> keys;
    for (const Measurement& measurement : m_measurements) {
        for (const std::string& key : measurement.dimension->keys()) {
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
    for (const Measurement& one : m_measurements) {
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
    for (const Measurement& measurement : m_measurements) {
        if (unknownKeys(measurement, m_sizes) != std::vector{key})
            continue;
        const auto value = measurement.dimension->solve(key, measurement.length, m_sizes);
        if (!value)
            continue;
        votes[*value].insert(votes[*value].end(), measurement.tensors.begin(), measurement.tensors.end());
        // What rests on a disputed size is disputed too.
        for (const std::string& other : measurement.dimension->keys()) {
            if (other == key || m_solved.at(other).rivals.empty())
                continue;
            Sizes rival = m_sizes;
            rival[other] = m_solved.at(other).rivals.front();
            inherited = {measurement.dimension->solve(key, measurement.length, rival).value_or(*value)};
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
    return std::ranges::any_of(m_measurements, [&](const Measurement& one) { return tiesKey(one, m_sizes, key); });
}

std::vector<std::string> SizeSolver::tensorsTying(const std::string& key) const
{
    std::vector<std::string> tensors;
    for (const Measurement& measurement : m_measurements) {
        if (tiesKey(measurement, m_sizes, key))
            tensors.insert(tensors.end(), measurement.tensors.begin(), measurement.tensors.end());
    }
    return tensors;
}

std::optional<Sizes> SizeSolver::assume(const Sizes& assumed) const
{
    Sizes sizes = m_sizes;
    sizes.insert(assumed.begin(), assumed.end());
    for (std::size_t before = 0; std::exchange(before, sizes.size()) != sizes.size();) {
        for (const Measurement& measurement : m_measurements) {
            if (unknownKeys(measurement, m_sizes).size() < 2)
                continue;
            const auto unknown = unknownKeys(measurement, sizes);
            if (unknown.size() == 1) {
                if (const auto value = measurement.dimension->solve(unknown[0], measurement.length, sizes))
                    sizes[unknown[0]] = *value;
            }
            if (unknown.size() <= 1 && measurement.dimension->evaluate(sizes) != measurement.length)
                return std::nullopt;
        }
    }
    return sizes;
}

} // namespace sw
