#pragma once

#include "core/evidence/statistics/scan.h"
#include "core/inference/analysis.h"

namespace sw {

struct VerifyOptions {
    /// Looks at every value, and compares the files with the records of their download.
    bool checksValues = true;
    /// Learns what decides fields: whether the head is tied, the head size, and which known drafter this is.
    bool settlesFields = true;
    /// From `parseSha256`. Each must be the hash of a file; a single one, of the shard that was opened.
    std::vector<std::string> expectedHashes;
};

/// What the probes are asked about. It outlives them.
struct ProbeSubject {
    const Analysis& analysis;
    const Catalogue& catalogue;
    VerifyOptions options;
    Resolution resolution;
    Json circumstances;

    /// An observation that lapses when the weights change, or the value at one of these paths of the circumstances.
    Observation observation(std::string_view probe, const std::vector<std::string>& dependsOn = {}) const;
    /// A language model's key in the config, which a multimodal one keeps a level down; and both its paths.
    const Json& configured(const std::string& key) const;
    static std::vector<std::string> pathsOf(const std::string& key)
    {
        return {"config." + key, "config.text_config." + key};
    }
};

/// What reading the weights has shown.
struct ProbeReport {
    std::vector<Observation> observations;
    /// What was checked and what was not, a sentence each.
    std::vector<Text> statement;
    /// The SHA-256 of each file that was hashed, by its name.
    std::map<std::string, std::string> hashes;
    std::size_t tensorsRead = 0;
    /// Whether the files opened without error and every value was read. If not, finding nothing proves little.
    bool isComplete = false;

    /// The gravest first.
    Findings findings() const;
};

/// One question that only the weights' values can answer. Making one reads at most small records, so that its cost can
/// be told before it runs.
class Probe {
public:
    virtual ~Probe() = default;

    /// What it needs of the one pass over the files that all probes share.
    virtual void addTo(ScanRequest& /*request*/) const {}
    /// What it reads itself, after that pass.
    virtual std::uint64_t ownBytes() const { return 0; }
    /// `report` already holds what the probes before it have found.
    virtual Result<void> run(const Scan& scan, ProbeReport& report, const Job& job) const = 0;
};

/// Null if the probe has nothing to do for this subject.
using PlannedProbe = Result<std::unique_ptr<Probe>>;

/// The probes that apply to a checkpoint, ready to run.
class Verification {
public:
    /// Both `analysis` and `catalogue` must outlive it.
    static Result<Verification> plan(const Analysis& analysis, const Context& context, const Catalogue& catalogue,
                                     VerifyOptions options, const Job& job);

    std::uint64_t bytesToRead() const;
    /// When cancelled, the report covers what was read until then.
    ProbeReport run(const Job& job) const;

private:
    std::unique_ptr<const ProbeSubject> m_subject;
    std::vector<std::unique_ptr<Probe>> m_probes;
    ScanRequest m_request;
};

} // namespace sw
