#pragma once

#include "core/evidence/statistics/scan.h"

namespace sw {

/// The part of one tensor that lies in one stretch.
struct ScanPiece {
    /// An index into `ScanRequest::tensors`.
    std::size_t slot = 0;
    DType dtype = DType::Unknown;
    ByteRange bytes;
};

/// Consecutive bytes of a file: what one thread takes at a time.
struct ScanStretch {
    std::uint32_t file = 0;
    ByteRange bytes;
    std::vector<ScanPiece> pieces;
    /// For a tensor with strides, or in bytes that another has taken: the ranges then count through its own values.
    const Tensor* view = nullptr;
};

struct ScanPlan {
    /// Those of each file are in order, and cover all of it if it is hashed or checksummed.
    std::vector<ScanStretch> stretches;
    /// For each requested tensor, whether it can be read.
    std::vector<bool> isReadable;
    std::vector<bool> isHashed;
    std::vector<bool> isChecksummed;
    Findings findings;
};

constexpr std::uint64_t kStretchBytes = std::uint64_t{4} << 20;

/// As much of `room` as ends between two blocks of the dtype, and between two words.
std::uint64_t wholeBlocksIn(std::uint64_t room, DType dtype);

/// Files that are hashed take turns, `threads` at a time, since one hash can keep only one core busy.
ScanPlan planScan(const Checkpoint& checkpoint, const ScanRequest& request, unsigned threads);

} // namespace sw
