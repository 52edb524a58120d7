#include "core/checkpoint/tensorstore.h"
#include "core/evidence/probes/probes.h"

#include <algorithm>

namespace sw {
namespace {

struct ChecksumProbe final : Probe {
    const ProbeSubject& subject;

    explicit ChecksumProbe(const ProbeSubject& about) : subject(about) {}

    void addTo(ScanRequest& request) const override { request.wantsChecksums = true; }

    Result<void> run(const Scan& scan, ProbeReport& report, const Job& /*job*/) const override
    {
        const Checkpoint& checkpoint = subject.analysis.checkpoint;
        std::map<std::uint32_t, std::vector<std::string>> changed;
        std::size_t verified = 0;
        for (const Tensor& tensor : checkpoint.tensors) {
            const Checksum* stated = checksumAround(checkpoint, tensor);
            if (!stated || scan.checksums[tensor.file].empty())
                continue;
            if (scan.checksums[tensor.file][stated - checkpoint.files[tensor.file].details.checksums.data()].value ==
                stated->crc)
                ++verified;
            else
                changed[tensor.file].push_back(tensor.name);
        }
        Observation& seen = report.observations.emplace_back(subject.observation("checksums"));
        for (const auto& [file, names] : changed)
            seen.findings.push_back(checksumMismatch(checkpoint, file, names));
        report.statement.push_back(say("The values of %1 of the %2 tensors give the checksums that the archive states.",
                                       formatExact(verified), formatExact(checkpoint.tensors.size())));
        return {};
    }
};

} // namespace

PlannedProbe planChecksumProbe(const ProbeSubject& subject, const Job& /*job*/)
{
    const bool applies = subject.options.checksValues &&
                         std::ranges::any_of(subject.analysis.checkpoint.files,
                                             [](const WeightFile& file) { return !file.details.checksums.empty(); });
    return applies ? std::make_unique<ChecksumProbe>(subject) : nullptr;
}

} // namespace sw
