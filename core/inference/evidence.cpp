#include "core/inference/evidence.h"

#include <algorithm>

namespace sw {

bool Observation::holdsIn(const Json& circumstances) const
{
    return std::ranges::all_of(dependsOn,
                               [&](const auto& basis) { return valueAt(circumstances, basis.first) == basis.second; });
}

void Evidence::record(const std::vector<Observation>& observations)
{
    std::erase_if(m_observations, [&](const auto& old) {
        return std::ranges::count(observations, old->probe, &Observation::probe) > 0;
    });
    for (const Observation& observation : observations)
        m_observations.push_back(std::make_shared<const Observation>(observation));
}

Evidence Evidence::validIn(const Json& circumstances) const
{
    Evidence valid = *this;
    std::erase_if(valid.m_observations, [&](const auto& one) { return !one->holdsIn(circumstances); });
    return valid;
}

Claim Evidence::firstOf(std::map<std::string, Claim> Observation::*claims, const std::string& key) const
{
    for (const auto& observation : m_observations) {
        if (((*observation).*claims).contains(key))
            return ((*observation).*claims).at(key);
    }
    return {};
}

std::string Evidence::identifiedAs() const
{
    const auto found = std::ranges::find_if(m_observations, [](const auto& one) { return !one->identifiedAs.empty(); });
    return found == m_observations.end() ? std::string() : (*found)->identifiedAs;
}

Findings Evidence::findings() const
{
    Findings all;
    for (const auto& observation : m_observations)
        append(all, observation->findings);
    return all;
}

} // namespace sw
