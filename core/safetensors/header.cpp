#include "core/safetensors/header.h"

#include "core/base/strings.h"
#include "core/safetensors/foreignfile.h"
#include "core/safetensors/tensororder.h"

#include <algorithm>

namespace sw {

namespace {

constexpr std::uint64_t kLengthBytes = 8;

Text downloadAgain()
{
    return say("Download or copy it again. If the hash matches the publisher's, the upload is bad.");
}

std::uint64_t littleEndian(std::string_view bytes)
{
    std::uint64_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;)
        value = value << 8 | static_cast<unsigned char>(bytes[at]);
    return value;
}

/// Sorts by name. Of two entries with one name the later stays, as in the reference reader.
void sortAndDropRepeats(Header& header, const std::string& file)
{
    std::vector<Tensor>& tensors = header.tensors;
    tensors = inNaturalOrder({&tensors, 1});
    std::vector<std::string> repeated;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < tensors.size(); ++at) {
        if (at + 1 < tensors.size() && tensors[at].name == tensors[at + 1].name)
            repeated.push_back(tensors[at].name);
        else if (kept++ != at)
            tensors[kept - 1] = std::move(tensors[at]);
    }
    tensors.resize(kept);
    if (repeated.empty())
        return;
    header.findings.push_back(
        Finding::error("duplicate-tensor",
                       say("%1 lists a name more than once: %2. Loaders take the last entry without a word, or reject "
                           "the file.",
                           file, someOf(repeated)),
                       say("Save it again with the safetensors library."))
            .onTensor(repeated.front()));
}

/// What is wrong with the range of `tensor`, which should start at `expectedBegin`; empty if nothing is.
Text rangeProblem(const Tensor& tensor, std::optional<std::uint64_t> expectedBegin)
{
    const auto invalidOffset = [] { return referenceSays("InvalidOffset", "invalid offset for tensor"); };
    if (tensor.end < tensor.begin) {
        return sentences({say("%1 ends at byte %2, before its start at %3.", tensor.name, tensor.end, tensor.begin),
                          invalidOffset()});
    }
    if (expectedBegin && tensor.begin != *expectedBegin) {
        return sentences({say("%1 starts at byte %2 of the data, but what precedes it ends at %3.", tensor.name,
                              tensor.begin, *expectedBegin),
                          invalidOffset()});
    }
    if (tensor.dtype == DType::Unknown)
        return {};
    const auto elements = elementCount(tensor.shape);
    const auto bits = elements ? checkedProduct(*elements, dtypeBits(tensor.dtype)) : std::nullopt;
    if (!bits) {
        return sentences({say("The size of %1 does not fit in 64 bits.", tensor.name),
                          referenceSays("ValidationOverflow", "overflow computing buffer size")});
    }
    if (*bits % 8 != 0) {
        return sentences({say("%1 has %2 bits, which is not a whole number of bytes.", tensor.name, *bits),
                          referenceSays("MisalignedSlice", "does not end up at a byte boundary")});
    }
    if (*bits / 8 != tensor.bytes()) {
        return sentences({say("%1 is %2 %3 and needs %4 bytes, but its offsets span %5.", tensor.name,
                              dtypeName(tensor.dtype), shapeText(tensor.shape), *bits / 8, tensor.bytes()),
                          referenceSays("TensorInvalidInfo", "invalid shape, data type, or offset for tensor")});
    }
    return {};
}

/// Returns where the data should end.
std::uint64_t checkRanges(Header& header, const std::string& file)
{
    std::vector<const Tensor*> byOffset;
    byOffset.reserve(header.tensors.size());
    for (const Tensor& tensor : header.tensors)
        byOffset.push_back(&tensor);
    std::ranges::stable_sort(byOffset, {}, [](const Tensor* tensor) { return std::pair(tensor->begin, tensor->end); });

    // An entry that could not be read leaves a hole, which is no second fault.
    const bool expectsNoHoles = header.isComplete && header.malformed.empty();
    std::uint64_t end = 0;
    std::size_t faults = 0;
    Finding first;
    for (const Tensor* tensor : byOffset) {
        const Text problem = rangeProblem(*tensor, expectsNoHoles ? std::optional(end) : std::nullopt);
        if (!problem.empty() && faults++ == 0)
            first = Finding::error("bad-offsets", problem, downloadAgain()).onTensor(tensor->name);
        end = std::max(end, tensor->end);
    }
    if (faults > 0) {
        first.message = sentences({say("The offsets in %1 are wrong.", file), first.message,
                                   faults > 1 ? say("Tensors with wrong offsets: %1.", faults) : Text()});
        header.findings.push_back(std::move(first));
    }
    return end;
}

void checkSize(Header& header, std::uint64_t dataEnd, std::uint64_t fileSize, const std::string& file)
{
    const std::uint64_t expected = saturatingSum(header.dataStart, dataEnd);
    const Text reference = referenceSays("MetadataIncompleteBuffer", "incomplete metadata, file not fully covered");
    if (fileSize < expected) {
        std::vector<std::string> lost;
        for (const Tensor& tensor : header.tensors) {
            if (saturatingSum(header.dataStart, tensor.end) > fileSize)
                lost.push_back(tensor.name);
        }
        const Text message = say("%1 is cut short: it has %2 bytes of %3, and lacks data of %4.", file,
                                 formatExact(fileSize), formatExact(expected), someOf(lost));
        header.findings.push_back(
            Finding::error("truncated", sentences({message, reference}), downloadAgain()).onTensor(lost.front()));
    } else if (fileSize > expected && header.malformed.empty()) {
        const Text message = say("%1 is too long: it has %2 bytes, and its header accounts for %3.", file,
                                 formatExact(fileSize), formatExact(expected));
        header.findings.push_back(Finding::error("trailing-bytes", sentences({message, reference}),
                                                 say("A resumed download may have added them. Download it again.")));
    }
}

Finding cutInHeader(std::uint64_t size, const std::string& file)
{
    const Text reference = size < kLengthBytes ? referenceSays("HeaderTooSmall", "header too small")
                                               : referenceSays("InvalidHeaderLength", "invalid header length");
    const Text message =
        size == 0 ? say("%1 is empty.", file)
                  : say("%1 is cut short: it ends inside its header, after %2 bytes.", file, formatExact(size));
    return Finding::error("truncated", sentences({message, reference}), downloadAgain());
}

Finding headerTooLarge(std::uint64_t length, const std::string& file)
{
    return Finding::error("header-too-large",
                          sentences({say("%1 declares a header of %2 bytes, and the format allows %3.", file,
                                         formatExact(length), formatExact(kMaxHeaderBytes)),
                                     referenceSays("HeaderTooLarge", "header too large")}),
                          say("Save the tensors in more shards, or download the file again if it is damaged."));
}

Result<std::string> readRange(const ReadableFile& file, std::uint64_t offset, std::uint64_t length)
{
    std::string bytes(std::min(length, file.size() - offset), '\0');
    return file.read(offset, bytes).map([&] { return std::move(bytes); });
}

Result<Header> readOrExplain(const ReadableFile& file, const std::string& name)
{
    const auto start = readRange(file, 0, kForeignFileSample);
    if (!start)
        return fail(start.error());
    const auto explain = [&](const Finding& damage) {
        return fail(identifyForeignFile(*start, name).value_or(damage));
    };
    if (file.size() < kLengthBytes)
        return explain(cutInHeader(file.size(), name));
    const std::uint64_t length = littleEndian(start->substr(0, kLengthBytes));
    if (length > kMaxHeaderBytes)
        return explain(headerTooLarge(length, name));
    const auto json = readRange(file, kLengthBytes, length);
    if (!json)
        return fail(json.error());

    ParsedHeader parsed = parseHeader(*json, name);
    const bool isCut = json->size() < length;
    if (isCut)
        parsed.findings = {cutInHeader(file.size(), name)};
    if (parsed.tensors.empty() && (isCut || !parsed.reachedEnd))
        return explain(parsed.findings.front());

    Header header{std::move(parsed.tensors),   std::move(parsed.metadata), kLengthBytes + length,
                  std::move(parsed.malformed), parsed.reachedEnd,          std::move(parsed.findings)};
    sortAndDropRepeats(header, name);
    const std::uint64_t dataEnd = checkRanges(header, name);
    if (header.isComplete && !isCut)
        checkSize(header, dataEnd, file.size(), name);
    return header;
}

} // namespace

Header readHeader(const ReadableFile& file, const std::string& name)
{
    auto read = readOrExplain(file, name);
    Header header = read ? std::move(*read) : Header{.findings = {read.error()}};
    for (Finding& finding : header.findings)
        finding.file = name;
    return header;
}

} // namespace sw
