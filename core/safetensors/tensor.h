#pragma once

#include "core/base/numbers.h"
#include "core/safetensors/dtype.h"

#include <string>
#include <vector>

namespace sw {

using Shape = std::vector<std::uint64_t>;

/// Nothing when the product overflows.
inline std::optional<std::uint64_t> elementCount(std::span<const std::uint64_t> shape)
{
    std::optional<std::uint64_t> count = 1;
    for (const std::uint64_t size : shape)
        count = count ? checkedProduct(*count, size) : std::nullopt;
    return count;
}

struct Tensor {
    std::string name;
    Shape shape;
    /// The range of its bytes, counted from `WeightFile::dataStart`.
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    /// An index into `Checkpoint::files`.
    std::uint32_t file = 0;
    DType dtype = DType::Unknown;

    std::uint64_t bytes() const { return end > begin ? end - begin : 0; }
    std::uint64_t elements() const { return elementCount(shape).value_or(0); }
};

} // namespace sw
