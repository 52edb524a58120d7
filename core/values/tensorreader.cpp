#include "core/values/tensorreader.h"

#include "core/base/strings.h"
#include "core/values/decode.h"

#include <algorithm>
#include <array>

namespace sw {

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

Result<void> checkReadable(const Checkpoint& checkpoint, const Tensor& tensor)
{
    const WeightFile& file = checkpoint.files[tensor.file];
    if (!isDecodable(tensor.dtype)) {
        return fail(Finding::note("not-decoded",
                                  say("The values of %1 are not read: the format does not say how its dtype (%2) is "
                                      "packed.",
                                      tensor.name, dtypeName(tensor.dtype)))
                        .onTensor(tensor.name));
    }
    const auto elements = elementCount(tensor.shape);
    const auto bits = elements ? checkedProduct(*elements, dtypeBits(tensor.dtype)) : std::nullopt;
    if (!bits || *bits % 8 != 0 || *bits / 8 != tensor.bytes() || tensor.end < tensor.begin ||
        saturatingSum(file.dataStart, tensor.end) > file.size) {
        return fail(Finding::error("values-missing",
                                   say("%1 does not hold all the values of %2.", file.name, tensor.name),
                                   say("Download or save the file again."))
                        .inFile(file.name)
                        .onTensor(tensor.name));
    }
    return {};
}

Finding fileChanged(const std::string& name)
{
    return Finding::error("file-changed", say("%1 was changed or removed after it was opened.", name),
                          say("Wait until nothing writes to it, then open it again."))
        .inFile(name);
}

Result<std::shared_ptr<const ReadableFile>> openWeightFile(const Checkpoint& checkpoint, const WeightFile& file)
{
    const Location location = checkpoint.locationOf(file);
    auto opened = location.system().open(location.path());
    if (opened ? (*opened)->size() != file.size : opened.error().code == "no-such-path")
        return fail(fileChanged(file.name));
    if (!opened)
        return fail(opened.error());
    return std::shared_ptr<const ReadableFile>(std::move(*opened));
}

Result<TensorReader> TensorReader::open(const Checkpoint& checkpoint, const Tensor& tensor)
{
    const WeightFile& file = checkpoint.files[tensor.file];
    auto opened = checkReadable(checkpoint, tensor).and_then([&] { return openWeightFile(checkpoint, file); });
    if (!opened)
        return fail(opened.error());
    TensorReader reader;
    reader.m_tensor = tensor;
    reader.m_file = std::move(*opened);
    reader.m_start = file.dataStart + tensor.begin;
    reader.m_parallelReads = std::min(checkpoint.folder.system().parallelReads(), 16U);
    reader.m_usesNetwork = checkpoint.folder.system().readsUseNetwork();
    return reader;
}

Result<std::size_t> TensorReader::readBytes(std::uint64_t first, std::uint64_t count, std::vector<char>& bytes) const
{
    if (saturatingSum(first, count) > m_tensor.elements())
        return fail("out-of-range", say("%1 has only %2 values.", m_tensor.name, m_tensor.elements()), {});
    const unsigned bits = dtypeBits(m_tensor.dtype);
    const std::uint64_t begin = first * bits / 8;
    bytes.resize(((first + count) * bits + 7) / 8 - begin);
    return m_file->read(m_start + begin, bytes).map([&]() -> std::size_t { return first * bits % 8 / bits; });
}

Result<std::vector<float>> TensorReader::readRows(std::uint64_t first, std::uint64_t count) const
{
    const auto [rows, columns] = size();
    if (saturatingSum(first, count) > rows)
        return fail("out-of-range", say("%1 has only %2 rows.", m_tensor.name, rows), {});
    std::vector<char> bytes;
    return readBytes(first * columns, count * columns, bytes).map([&, total = count * columns](std::size_t start) {
        std::vector<float> values(total);
        std::array<double, 1024> block{};
        for (std::size_t done = 0; done < total; done += block.size()) {
            const std::span part(block.data(), std::min<std::size_t>(block.size(), total - done));
            decodeValues(m_tensor.dtype, bytes.data(), start + done, part);
            std::ranges::transform(part, &values[done], [](double value) { return static_cast<float>(value); });
        }
        return values;
    });
}

} // namespace sw
