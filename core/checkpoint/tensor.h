#pragma once

#include "core/base/numbers.h"
#include "core/checkpoint/dtype.h"

#include <algorithm>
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
    /// The range of its file in which its values lie.
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    /// An index into `Checkpoint::files`.
    std::uint32_t file = 0;
    DType dtype = DType::Unknown;
    /// Whether other tensors may lie in that range too, as tied weights do. Otherwise an overlap is damage.
    bool sharesStorage = false;
    /// For each axis, the elements from one index to the next. Empty if the values lie row after row, as those of
    /// a dtype with several elements to a block always do.
    Shape strides;

    std::uint64_t elements() const { return elementCount(shape).value_or(0); }
    /// The size of its values without any gaps that strides leave.
    std::uint64_t bytes() const
    {
        return strides.empty() ? end - std::min(begin, end) : bytesCovering(dtype, elements());
    }
};

/// A tensor laid out as rows. A matrix is itself and a vector is one column; of more dimensions, the last ones make
/// the columns.
struct MatrixSize {
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
};

MatrixSize matrixSizeOf(const Shape& shape);
/// "[3, 17]" for an index that counts through all elements.
std::string formatPosition(const Shape& shape, std::uint64_t element);
/// One element, with every digit of an integer and both parts of a complex number.
std::string formatElement(DType dtype, const char* bytes, std::size_t index);

/// Moves the tensors of all `parts` into one list in natural order; equal names keep their order. It is quickest on
/// what files hold: long stretches that are already in order.
std::vector<Tensor> inNaturalOrder(std::span<std::vector<Tensor>> parts);

} // namespace sw
