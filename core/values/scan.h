#pragma once

#include "core/safetensors/checkpoint.h"
#include "core/values/statistics.h"
#include "core/values/zeroruns.h"

namespace sw {

struct ScannedTensor {
    /// An index into `Checkpoint::tensors`.
    std::size_t index = 0;
    /// How to read its bytes: the stored dtype, unless that is only a container for another.
    DType readAs = DType::Unknown;
};

struct ScanRequest {
    std::vector<ScannedTensor> tensors;
    /// Indices into `Checkpoint::files`.
    std::vector<std::uint32_t> hashedFiles;
};

struct TensorScan {
    Statistics statistics;
    ZeroRuns zeroRuns;
};

struct Scan {
    /// One for each requested tensor; nothing unless all of it was read.
    std::vector<std::optional<TensorScan>> tensors;
    /// One for each file of the checkpoint; empty unless all of it was hashed.
    std::vector<std::string> hashes;
    /// Why anything that was requested is absent, cancellation included.
    Findings findings;
};

/// Reads each byte once, for statistics and hashes together, on all cores. A file that fails does not stop the others.
Scan scanValues(const Checkpoint& checkpoint, const ScanRequest& request, const Job& job = {});
/// How many bytes that reads.
std::uint64_t bytesToScan(const Checkpoint& checkpoint, const ScanRequest& request);

/// Keeps the first few findings of each code, and sums up the rest in one.
void foldFindings(Findings& findings);

} // namespace sw
