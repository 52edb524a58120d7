#pragma once

#include "core/base/crc32.h"
#include "core/checkpoint/checkpoint.h"
#include "core/evidence/statistics/statistics.h"

namespace sw {

struct ScanRequest {
    /// Indices into `Checkpoint::tensors`. Each is read as `valueDType` says.
    std::vector<std::size_t> tensors;
    /// Indices into `Checkpoint::files`.
    std::vector<std::uint32_t> hashedFiles;
    /// Whether to work out the checksums that the files state.
    bool wantsChecksums = false;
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
    /// For each file, what its bytes give for each of its checksums; empty unless all of them were read.
    std::vector<std::vector<Crc32>> checksums;
    /// Why anything that was requested is absent, cancellation included.
    Findings findings;
};

/// Reads each byte once, for statistics, hashes and checksums together, on all cores. A file that fails does not stop
/// the others.
Scan scanValues(const Checkpoint& checkpoint, const ScanRequest& request, const Job& job);
/// How many bytes that reads.
std::uint64_t bytesToScan(const Checkpoint& checkpoint, const ScanRequest& request);

/// Keeps the first few findings of each code, and sums up the rest in one.
void foldFindings(Findings& findings);

} // namespace sw
