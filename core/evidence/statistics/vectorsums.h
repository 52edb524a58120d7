#pragma once

#include "core/checkpoint/dtype.h"

namespace sw {

/// Sums in double precision, of each value less `origin`. A NaN or an infinity makes `squares` non-finite, and the
/// other figures meaningless.
struct VectorSums {
    double origin = 0;
    double sum = 0;
    double squares = 0;
    double min = 0;
    double max = 0;
    std::uint64_t zeros = 0;
};

constexpr std::size_t kVectorStep = 16;

enum class Instructions { Baseline, Best };

bool hasVectorSums(DType dtype);
/// `count` is a positive multiple of `kVectorStep`, below 2^31.
VectorSums vectorSumsOf(DType dtype, const char* bytes, std::size_t count, Instructions use = Instructions::Best);

} // namespace sw
