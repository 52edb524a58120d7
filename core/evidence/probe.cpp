#include "core/evidence/probe.h"

#include "core/evidence/probes/probes.h"

namespace sw {

Observation ProbeSubject::observation(std::string_view probe, const std::vector<std::string>& dependsOn) const
{
    Observation made{probe, {{"weights", circumstances["weights"]}}};
    for (const std::string& path : dependsOn)
        made.dependsOn[path] = valueAt(circumstances, path);
    return made;
}

const Json& ProbeSubject::configured(const std::string& key) const
{
    const Json* nested = findPath(circumstances, pathsOf(key).back());
    return nested ? *nested : valueAt(circumstances, pathsOf(key).front());
}

Findings ProbeReport::findings() const
{
    Findings all;
    for (const Observation& observation : observations)
        append(all, observation.findings);
    sortBySeverity(all);
    return all;
}

Result<Verification> Verification::plan(const Analysis& analysis, const Context& context, const Catalogue& catalogue,
                                        VerifyOptions options, const Job& job)
{
    Verification planned;
    planned.m_subject = std::make_unique<ProbeSubject>(ProbeSubject{analysis, catalogue, std::move(options),
                                                                    analysis.resolve(context, catalogue),
                                                                    analysis.circumstancesOf(context)});
    for (const auto planProbe : kProbes) {
        SW_TRY_VALUE(probe, planProbe(*planned.m_subject, job));
        if (probe)
            planned.m_probes.emplace_back(std::move(probe))->addTo(planned.m_request);
    }
    return planned;
}

std::uint64_t Verification::bytesToRead() const
{
    std::uint64_t bytes = bytesToScan(m_subject->analysis.checkpoint, m_request);
    for (const auto& probe : m_probes)
        bytes += probe->ownBytes();
    return bytes;
}

ProbeReport Verification::run(const Job& job) const
{
    const Checkpoint& checkpoint = m_subject->analysis.checkpoint;
    const Scan scan = scanValues(checkpoint, m_request, job.part(0, bytesToRead()));
    ProbeReport report;
    Observation failures = m_subject->observation("reading", {"opening"});
    failures.findings = scan.findings;
    std::uint64_t done = bytesToScan(checkpoint, m_request);
    for (const auto& probe : m_probes) {
        // Reading on after a failure would only repeat it.
        if (probe->ownBytes() > 0 && countOf(failures.findings, Severity::Error) > 0)
            continue;
        if (const auto ran = probe->run(scan, report, job.part(done, bytesToRead())); !ran)
            failures.findings.push_back(ran.error());
        done += probe->ownBytes();
    }
    report.observations.push_back(std::move(failures));
    return report;
}

} // namespace sw
