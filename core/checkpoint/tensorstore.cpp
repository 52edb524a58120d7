#include "core/checkpoint/tensorstore.h"

#include "core/storage/fileerrors.h"

#include <algorithm>
#include <array>

namespace sw {
namespace {

/// Where an element lies, in elements from the start of a tensor with strides.
std::uint64_t stridedPlace(const Tensor& tensor, std::uint64_t element)
{
    std::uint64_t place = 0;
    for (std::size_t axis = tensor.shape.size(); axis-- > 0; element /= tensor.shape[axis])
        place = saturatingSum(place, saturatingProduct(element % tensor.shape[axis], tensor.strides[axis]));
    return place;
}

bool fitsItsRange(const Tensor& tensor)
{
    const auto elements = elementCount(tensor.shape);
    if (!elements || tensor.end < tensor.begin)
        return false;
    if (tensor.strides.empty())
        return byteSize(tensor.dtype, *elements) == tensor.bytes();
    return tensor.strides.size() == tensor.shape.size() && dtypeInfo(tensor.dtype).blockElements == 1 &&
           (*elements == 0 ||
            stridedPlace(tensor, *elements - 1) < elementsIn(tensor.dtype, tensor.end - tensor.begin));
}

Finding outOfRange(const Tensor& tensor)
{
    return Finding::error(Code::OutOfRange, say("%1 has only %2 values.", tensor.name, tensor.elements()), {});
}

} // namespace

Result<void> checkReadable(const Checkpoint& checkpoint, const Tensor& tensor)
{
    const WeightFile& file = checkpoint.files[tensor.file];
    if (const auto& cause = file.details.undecodable) {
        return fail(Finding::warning(cause->code,
                                     sentences({say("The values of %1 are not read.", tensor.name), cause->message}),
                                     cause->remedy)
                        .onTensor(tensor.name));
    }
    if (!dtypeInfo(tensor.dtype).decode) {
        return fail(Finding::note(Code::NotDecoded,
                                  say("The values of %1 are not read: Shapewright cannot decode its dtype, %2.",
                                      tensor.name, dtypeName(tensor.dtype)))
                        .onTensor(tensor.name));
    }
    if (!fitsItsRange(tensor) || tensor.end > file.stamp.size) {
        return fail(Finding::error(Code::ValuesMissing,
                                   say("%1 does not hold all the values of %2.", file.name, tensor.name),
                                   say("Download or save the file again."))
                        .inFile(file.name)
                        .onTensor(tensor.name));
    }
    return {};
}

const Checksum* checksumAround(const Checkpoint& checkpoint, const Tensor& tensor)
{
    const std::vector<Checksum>& stated = checkpoint.files[tensor.file].details.checksums;
    const auto found = std::ranges::upper_bound(stated, tensor.begin, {}, &Checksum::end);
    return found != stated.end() && found->begin <= tensor.begin && tensor.end <= found->end ? &*found : nullptr;
}

Finding checksumMismatch(const Checkpoint& checkpoint, std::uint32_t file, const std::vector<std::string>& tensors)
{
    const std::string& name = checkpoint.files[file].name;
    return Finding::error(Code::ChecksumMismatch,
                          say("The values of %1 have changed since %2 was saved: they do not give the checksum that "
                              "the archive states. torch.load does not check it.",
                              someOf(tensors), name),
                          say("Download or copy the file again."))
        .inFile(name)
        .onTensor(tensors.front());
}

Result<void> checkUnchanged(const Checkpoint& checkpoint, std::uint32_t file, const Job& job)
{
    const WeightFile& weights = checkpoint.files[file];
    SW_TRY_VALUE(now, checkpoint.locationOf(weights).info(job));
    if (now.kind != FileKind::File || now.stamp != weights.stamp)
        return fail(fileChanged(weights.name));
    return {};
}

std::set<std::uint32_t> TensorStore::filesRead() const
{
    const std::lock_guard lock(m_mutex);
    return m_filesRead;
}

Result<std::shared_ptr<const ReadableFile>> TensorStore::open(std::uint32_t file, const Job& job) const
{
    constexpr std::size_t kMostOpen = 64;
    std::unique_lock lock(m_mutex);
    const auto find = [&] { return std::ranges::find(m_open, file, [](const auto& one) { return one.first; }); };
    if (const auto known = find(); known != m_open.end())
        return known->second;
    // Opening may wait for a network, which must not hold up the readers of other files.
    lock.unlock();
    const WeightFile& weights = m_checkpoint.files[file];
    auto opened = m_checkpoint.locationOf(weights).open(job);
    if (opened ? (*opened)->stamp() != weights.stamp : opened.error().code == Code::NoSuchPath)
        return fail(fileChanged(weights.name));
    if (!opened)
        return fail(opened.error());
    lock.lock();
    if (find() == m_open.end())
        m_open.emplace_front(file, std::move(*opened));
    m_open.resize(std::min(m_open.size(), kMostOpen));
    m_filesRead.insert(file);
    return find()->second;
}

Result<void> TensorStore::readFile(std::uint32_t file, std::uint64_t offset, std::span<char> buffer,
                                   const Job& job) const
{
    SW_TRY_VALUE(opened, job.cancelled() ? fail(cancellation()) : open(file, job));
    return opened->read(offset, buffer, job);
}

Result<void> TensorStore::readBytes(const Tensor& tensor, std::uint64_t offset, std::span<char> buffer,
                                    const Job& job) const
{
    if (saturatingSum(offset, buffer.size()) > tensor.bytes())
        return fail(outOfRange(tensor));
    if (const auto& undecodable = m_checkpoint.files[tensor.file].details.undecodable)
        return fail(*undecodable);
    if (tensor.strides.empty())
        return readFile(tensor.file, saturatingSum(tensor.begin, offset), buffer, job);
    SW_TRY(checkReadable(m_checkpoint, tensor));
    return gather(tensor, elementsIn(tensor.dtype, offset), buffer, job);
}

Result<std::shared_ptr<const TensorStore::Span>> TensorStore::spanOf(const Tensor& tensor, const Job& job) const
{
    constexpr std::size_t kPieceBytes = std::size_t{32} << 20;
    const std::lock_guard lock(m_spanMutex);
    const std::size_t size = tensor.end - tensor.begin;
    for (const auto& kept : m_spans) {
        if (kept->file == tensor.file && kept->begin == tensor.begin && kept->bytes.size() == size)
            return kept;
    }
    m_spans.resize(std::min<std::size_t>(m_spans.size(), 1));
    Span span{tensor.file, tensor.begin, std::vector<char>(size)};
    for (std::size_t at = 0; at < size; at += kPieceBytes)
        SW_TRY(readFile(tensor.file, tensor.begin + at,
                        std::span(span.bytes).subspan(at, std::min(kPieceBytes, size - at)), job));
    return m_spans.emplace_front(std::make_shared<const Span>(std::move(span)));
}

// Each piece of a transposed tensor has values from all over it, so whoever reads much of one gets it from memory.
Result<void> TensorStore::gather(const Tensor& tensor, std::uint64_t first, std::span<char> buffer,
                                 const Job& job) const
{
    constexpr std::size_t kLargeRead = std::size_t{16} << 10;
    constexpr std::uint64_t kLargestSpan = std::uint64_t{2} << 30;
    if (buffer.size() < kLargeRead ||
        tensor.end - tensor.begin > std::min(kLargestSpan, saturatingProduct(tensor.bytes(), 16)))
        return gatherFromFile(tensor, first, buffer, job);
    SW_TRY_VALUE(span, job.cancelled() ? fail(cancellation()) : spanOf(tensor, job));
    const std::size_t width = dtypeInfo(tensor.dtype).blockBytes;
    std::uint64_t place = 0;
    for (std::uint64_t at = 0, leftInRow = 0; at + width <= buffer.size(); at += width, --leftInRow) {
        if (leftInRow == 0) {
            const std::uint64_t element = first + at / width;
            place = stridedPlace(tensor, element);
            leftInRow = tensor.shape.back() - element % tensor.shape.back();
        }
        std::copy_n(&span->bytes[place * width], width, &buffer[at]);
        place += tensor.strides.back();
    }
    return {};
}

// Elements are fetched in the order of the file, with one read for each run of near neighbours.
Result<void> TensorStore::gatherFromFile(const Tensor& tensor, std::uint64_t first, std::span<char> buffer,
                                         const Job& job) const
{
    constexpr std::uint64_t kLongestRun = std::uint64_t{32} << 20;
    const std::uint64_t widestGap = m_checkpoint.folder.traits().usesNetwork ? 256 << 10 : 256;
    const std::size_t width = dtypeInfo(tensor.dtype).blockBytes;
    std::vector<std::pair<std::uint64_t, std::size_t>> places;
    for (std::size_t at = 0; at + width <= buffer.size(); at += width)
        places.emplace_back(stridedPlace(tensor, first + at / width) * width, at);
    std::ranges::sort(places);
    std::vector<char> run;
    for (auto next = places.begin(); next != places.end();) {
        const std::uint64_t start = next->first;
        const auto endsRun = [&](const auto& left, const auto& right) {
            return right.first - left.first > widestGap || right.first - start > kLongestRun;
        };
        const auto last = std::min(std::adjacent_find(next, places.end(), endsRun), places.end() - 1);
        run.resize(last->first + width - start);
        SW_TRY(readFile(tensor.file, tensor.begin + start, run, job));
        for (; next <= last; ++next)
            std::copy_n(&run[next->first - start], width, &buffer[next->second]);
    }
    return {};
}

Result<std::size_t> TensorStore::readElements(const Tensor& tensor, std::uint64_t first, std::uint64_t count,
                                              std::vector<char>& bytes, const Job& job) const
{
    if (saturatingSum(first, count) > tensor.elements())
        return fail(outOfRange(tensor));
    const std::size_t inBlock = first % dtypeInfo(tensor.dtype).blockElements;
    bytes.resize(bytesCovering(tensor.dtype, inBlock + count));
    SW_TRY(readBytes(tensor, bytesCovering(tensor.dtype, first - inBlock), bytes, job));
    return inBlock;
}

Result<std::vector<float>> TensorStore::readFloats(const Tensor& tensor, std::uint64_t first, std::uint64_t count,
                                                   const Job& job) const
{
    SW_TRY(checkReadable(m_checkpoint, tensor));
    std::vector<char> bytes;
    SW_TRY_VALUE(start, readElements(tensor, first, count, bytes, job));
    std::vector<float> values(count);
    std::array<double, 1024> block{};
    for (std::size_t done = 0; done < count; done += block.size()) {
        const std::span part(block.data(), std::min<std::size_t>(block.size(), count - done));
        dtypeInfo(tensor.dtype).decode(bytes.data(), start + done, part);
        std::ranges::transform(part, &values[done], [](double value) { return static_cast<float>(value); });
    }
    return values;
}

} // namespace sw
