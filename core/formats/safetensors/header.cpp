#include "core/formats/safetensors/header.h"

#include "core/base/strings.h"
#include "core/formats/headerreading.h"
#include "core/formats/safetensors/headerparser.h"

#include <algorithm>

namespace sw {
namespace {

constexpr std::uint64_t kLengthBytes = 8;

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
    // The reference reader counts in bits, and so overflows sooner than a count of bytes would.
    const DTypeInfo& type = dtypeInfo(tensor.dtype);
    const auto bits = elements ? checkedProduct(*elements, 8 * type.blockBytes / type.blockElements) : std::nullopt;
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
            first = Finding::error(Code::BadOffsets, problem, downloadAgain()).onTensor(tensor->name);
        end = std::max(end, tensor->end);
    }
    if (faults > 0) {
        first.message = sentences({say("The offsets in %1 are wrong.", file), first.message,
                                   faults > 1 ? say("Tensors with wrong offsets: %1.", faults) : Text()});
        header.findings.push_back(std::move(first));
    }
    return end;
}

void checkSize(Header& header, std::uint64_t expected, std::uint64_t fileSize, const std::string& file)
{
    const Text reference = referenceSays("MetadataIncompleteBuffer", "incomplete metadata, file not fully covered");
    if (fileSize < expected) {
        header.findings.push_back(cutInData(header, expected, fileSize, file));
        header.findings.back().message = sentences({header.findings.back().message, reference});
    } else if (fileSize > expected && header.malformed.empty()) {
        const Text message = say("%1 is too long: it has %2 bytes, and its header accounts for %3.", file,
                                 formatExact(fileSize), formatExact(expected));
        header.findings.push_back(Finding::error(Code::TrailingBytes, sentences({message, reference}),
                                                 say("A resumed download may have added them. Download it again.")));
    }
}

Finding cutInSafetensorsHeader(std::uint64_t size, const std::string& file)
{
    const Text reference = size < kLengthBytes ? referenceSays("HeaderTooSmall", "header too small")
                                               : referenceSays("InvalidHeaderLength", "invalid header length");
    Finding finding = cutInHeader(size, file);
    finding.message = sentences({finding.message, reference});
    return finding;
}

Finding headerTooLarge(std::uint64_t length, const std::string& file)
{
    return Finding::error(Code::HeaderTooLarge,
                          sentences({say("%1 declares a header of %2 bytes, and the format allows %3.", file,
                                         formatExact(length), formatExact(kMaxHeaderBytes)),
                                     referenceSays("HeaderTooLarge", "header too large")}),
                          say("Save the tensors in more shards, or download the file again if it is damaged."));
}

} // namespace

Result<Header> readSafetensorsHeader(const ReadableFile& file, const std::string& name, const Job& job)
{
    SW_TRY_VALUE(start, readRange(file, 0, kForeignFileSample, job));
    const auto explain = [&](const Finding& damage) {
        return fail(identifyForeignFile(start, name, Code::NotSafetensors, "safetensors").value_or(damage));
    };
    if (file.size() < kLengthBytes)
        return explain(cutInSafetensorsHeader(file.size(), name));
    const auto length = elementAt<std::uint64_t>(start.data(), 0);
    if (length > kMaxHeaderBytes)
        return explain(headerTooLarge(length, name));

    SW_TRY_VALUE(json, readRange(file, kLengthBytes, length, job));
    Header header = parseHeader(json, name);
    const bool isCut = json.size() < length;
    if (isCut)
        header.findings = {cutInSafetensorsHeader(file.size(), name)};
    if (header.tensors.empty() && (isCut || !header.isComplete))
        return explain(header.findings.front());

    sortAndDropRepeats(header, name);
    const std::uint64_t dataEnd = checkRanges(header, name);
    const std::uint64_t dataStart = kLengthBytes + length;
    for (Tensor& tensor : header.tensors) {
        tensor.begin = saturatingSum(dataStart, tensor.begin);
        tensor.end = saturatingSum(dataStart, tensor.end);
    }
    if (header.isComplete && !isCut)
        checkSize(header, saturatingSum(dataStart, dataEnd), file.size(), name);
    return header;
}

} // namespace sw
