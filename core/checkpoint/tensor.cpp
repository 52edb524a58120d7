#include "core/checkpoint/tensor.h"

#include "core/base/strings.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace sw {
namespace {

bool precedes(const Tensor* left, const Tensor* right)
{
    return naturalLess(left->name, right->name);
}

/// Merges runs that are each in order; `ends` holds where each one ends.
void mergeRuns(Tensor** begin, std::span<Tensor** const> ends)
{
    if (ends.size() < 2)
        return;
    const std::size_t half = ends.size() / 2;
    Tensor** const middle = ends[half - 1];
    mergeRuns(begin, ends.first(half));
    mergeRuns(middle, ends.subspan(half));
    // Neighbouring runs seldom overlap by much.
    std::inplace_merge(std::upper_bound(begin, middle, *middle, precedes), middle,
                       std::lower_bound(middle, ends.back(), middle[-1], precedes), precedes);
}

} // namespace

MatrixSize matrixSizeOf(const Shape& shape)
{
    // A convolution's kernel alone would make a sliver of three columns.
    constexpr std::uint64_t kEnoughColumns = 16;
    const std::uint64_t elements = elementCount(shape).value_or(0);
    if (elements == 0)
        return {};
    std::uint64_t columns = 1;
    for (std::size_t axis = shape.size(); axis > 1 && columns < kEnoughColumns; --axis)
        columns *= shape[axis - 1];
    return {elements / columns, columns};
}

std::string formatPosition(const Shape& shape, std::uint64_t element)
{
    std::vector<std::string> indices(shape.size());
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        const std::uint64_t size = std::max<std::uint64_t>(shape[axis], 1);
        indices[axis] = std::to_string(element % size);
        element /= size;
    }
    return '[' + join(indices, ", ") + ']';
}

std::string formatElement(DType dtype, const char* bytes, std::size_t index)
{
    if (dtype == DType::I64)
        return std::to_string(elementAt<std::int64_t>(bytes, index));
    if (dtype == DType::U64)
        return std::to_string(elementAt<std::uint64_t>(bytes, index));
    if (dtype == DType::C64) {
        const auto parts = elementAt<std::array<float, 2>>(bytes, index);
        return fmt::format("{}{:+}i", parts[0], parts[1]);
    }
    double value = 0;
    dtypeInfo(dtype).decode(bytes, index, {&value, 1});
    if (std::isfinite(value) && dtype == DType::F64)
        return fmt::format("{}", value);
    if (std::isfinite(value) && dtype == DType::F32)
        return fmt::format("{}", static_cast<float>(value));
    return formatNumber(value);
}

std::vector<Tensor> inNaturalOrder(std::span<std::vector<Tensor>> parts)
{
    std::vector<Tensor*> order;
    for (std::vector<Tensor>& part : parts) {
        for (Tensor& tensor : part)
            order.push_back(&tensor);
    }
    std::vector<Tensor**> ends;
    for (std::size_t end = 1; end <= order.size(); ++end) {
        if (end == order.size() || precedes(order[end], order[end - 1]))
            ends.push_back(order.data() + end);
    }
    if (parts.size() == 1 && ends.size() == 1)
        return std::move(parts.front());
    mergeRuns(order.data(), ends);

    std::vector<Tensor> sorted;
    sorted.reserve(order.size());
    for (Tensor* tensor : order)
        sorted.push_back(std::move(*tensor));
    return sorted;
}

} // namespace sw
