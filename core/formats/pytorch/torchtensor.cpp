#include "core/formats/pytorch/torchtensor.h"

namespace sw {
namespace {

/// PyTorch's own limit.
constexpr std::size_t kMostAxes = 64;

DType dtypeOfGlobal(std::string_view global)
{
    static const Json table = parseResource("pytorch.json").at("dtypes");
    const auto row = table.find(global.substr(global.rfind('.') + 1));
    return row == table.end() || !global.starts_with("torch.") ? DType::Unknown : parseDType(stringOf(*row));
}

bool isCount(pickle::Value value)
{
    return value.kind == pickle::Kind::Integer && value.number >= 0;
}

std::optional<Shape> countsIn(const pickle::Pickle& pickle, pickle::Value tuple)
{
    const auto items = pickle.items(tuple);
    if (tuple.kind != pickle::Kind::List || items.size() > kMostAxes || !std::ranges::all_of(items, isCount))
        return std::nullopt;
    Shape counts(items.size());
    std::ranges::transform(items, counts.begin(), &pickle::Value::number);
    return counts;
}

/// Sets the range, and keeps the strides only if the values do not lie row after row.
bool place(Tensor& tensor, std::uint64_t offset, Shape strides)
{
    const auto elements = elementCount(tensor.shape);
    std::uint64_t span = elements == 0 ? 0 : 1;
    std::uint64_t usualStride = 1;
    bool isContiguous = true;
    for (std::size_t axis = tensor.shape.size(); span > 0 && axis-- > 0;) {
        span = saturatingSum(span, saturatingProduct(tensor.shape[axis] - 1, strides[axis]));
        isContiguous = isContiguous && (tensor.shape[axis] == 1 || strides[axis] == usualStride);
        usualStride = saturatingProduct(usualStride, tensor.shape[axis]);
    }
    const DTypeInfo& type = dtypeInfo(tensor.dtype);
    tensor.begin = span == 0 ? 0 : saturatingProduct(offset, type.blockBytes);
    tensor.end = saturatingSum(tensor.begin, saturatingProduct(span, type.blockBytes));
    tensor.strides = isContiguous ? Shape() : std::move(strides);
    if (type.blockElements == 1)
        return elements.has_value();
    // PyTorch counts pairs of 4-bit floats, and we count the floats, as safetensors does.
    if (!isContiguous || tensor.shape.empty())
        return false;
    tensor.shape.back() = saturatingProduct(tensor.shape.back(), type.blockElements);
    return elementCount(tensor.shape).has_value();
}

std::optional<StateDict::Entry> rebuild(const pickle::Pickle& pickle, std::string_view function,
                                        std::span<const pickle::Value> arguments, int depth)
{
    constexpr int kMostWrappers = 4;
    if (depth > kMostWrappers || arguments.empty())
        return std::nullopt;
    if (function.starts_with("torch._utils._rebuild_parameter"))
        return rebuild(pickle, pickle.text(pickle.callable(arguments[0])), pickle.items(pickle.arguments(arguments[0])),
                       depth + 1);
    if (function.starts_with("torch._tensor._rebuild_from_type") && arguments.size() > 2)
        return rebuild(pickle, pickle.text(arguments[0]), pickle.items(arguments[2]), depth + 1);
    if (!function.starts_with("torch._utils._rebuild_tensor") || arguments.size() < 4)
        return std::nullopt;

    // The arguments are the storage, the offset, the shape and the strides, two about gradients, in v3 the dtype, and
    // then flags that say that the values are to be negated or conjugated.
    const std::size_t flags = function.ends_with("_v3") ? 7 : 6;
    const auto storage = pickle.items(arguments[0]);
    auto shape = countsIn(pickle, arguments[2]);
    auto strides = countsIn(pickle, arguments[3]);
    if (arguments[0].kind != pickle::Kind::Persistent || storage.size() < 3 || !isCount(arguments[1]) || !shape ||
        !strides || shape->size() != strides->size() || (flags == 7 && arguments.size() < flags) ||
        (arguments.size() > flags && !pickle.entries(arguments[flags]).empty()))
        return std::nullopt;
    constexpr std::size_t kLongestKey = 200;
    StateDict::Entry entry{
        {.shape = std::move(*shape),
         .dtype = dtypeOfGlobal(pickle.text(flags == 7 ? arguments[6] : storage[1]).substr(0, kLongestKey))},
        pickle.text(storage[2]).substr(0, kLongestKey)};
    const bool isPlaced =
        entry.tensor.dtype != DType::Unknown && place(entry.tensor, arguments[1].number, std::move(*strides));
    return isPlaced ? std::optional(std::move(entry)) : std::nullopt;
}

} // namespace

bool isTorchTensor(const pickle::Pickle& pickle, pickle::Value value)
{
    const std::string_view function = pickle.text(pickle.callable(value));
    return function.starts_with("torch._utils._rebuild_") || function.starts_with("torch._tensor._rebuild_");
}

std::optional<StateDict::Entry> readTorchTensor(const pickle::Pickle& pickle, pickle::Value call)
{
    return rebuild(pickle, pickle.text(pickle.callable(call)), pickle.items(pickle.arguments(call)), 0);
}

} // namespace sw
