#pragma once

#include "core/evidence/probe.h"

namespace sw {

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
