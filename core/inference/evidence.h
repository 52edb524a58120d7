#pragma once

#include "core/base/finding.h"
#include "core/inference/fields/claim.h"

#include <map>
#include <memory>

namespace sw {

/// One thing that reading or running the weights has shown.
struct Observation {
    /// The probe that made it.
    std::string_view probe;
    /// What it rests on: paths into `circumstancesOf`, each with the value that it had.
    std::map<std::string, Json> dependsOn;
    Findings findings;
    /// By field.
    std::map<std::string, Claim> claims;
    /// The catalogue entry that the weights were seen to be.
    std::string identifiedAs;
    /// By field: what running the drafter showed. Unlike a claim, it has been compared with the config's value, so even
    /// a guess here replaces that value.
    std::map<std::string, Claim> measurements;
    /// The figures that the measurements were concluded from, for storing them; otherwise null.
    Json record;

    /// False once something that it depends on differs.
    bool holdsIn(const Json& circumstances) const;
};

/// The observations about one checkpoint. It is cheap to copy.
class Evidence {
public:
    /// They replace the earlier observations of the same probes.
    void record(const std::vector<Observation>& observations);
    /// Without the observations that have lapsed, because something that they depend on differs.
    Evidence validIn(const Json& circumstances) const;

    bool empty() const { return m_observations.empty(); }
    /// Unknown if there is none.
    Claim claimFor(const std::string& key) const { return firstOf(&Observation::claims, key); }
    Claim measurementOf(const std::string& key) const { return firstOf(&Observation::measurements, key); }
    std::string identifiedAs() const;
    Findings findings() const;

private:
    Claim firstOf(std::map<std::string, Claim> Observation::*claims, const std::string& key) const;

    std::vector<std::shared_ptr<const Observation>> m_observations;
};

} // namespace sw
