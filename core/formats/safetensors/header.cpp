#include "core/formats/safetensors/header.h"

#include "core/base/strings.h"
#include "core/formats/safetensors/headerparser.h"

#include <algorithm>

namespace sw {
namespace {

/// How much of a file `identifyForeignFile` wants. A Git LFS pointer is always shorter.
constexpr std::size_t kForeignFileSample = 1024;

std::string_view pointerValue(std::string_view pointer, std::string_view key)
{
    for (const std::string_view line : split(pointer, "\r\n")) {
        if (line.starts_with(key))
            return line.substr(key.size());
    }
    return {};
}

Finding lfsPointer(std::string_view pointer, const std::string& file)
{
    const auto size = parseUnsigned(pointerValue(pointer, "size "));
    const Text real = size ? say("The real file has %1 bytes and SHA-256 %2.", formatExact(*size),
                                 pointerValue(pointer, "oid sha256:"))
                           : Text();
    return Finding::error(Code::LfsPointer, sentences({say("%1 is a Git LFS pointer, not the weights.", file), real}),
                          say("Run “git lfs install && git lfs pull” in the repository, or download the file itself."));
}

bool isText(std::string_view bytes)
{
    return std::ranges::all_of(
        bytes, [](char c) { return static_cast<unsigned char>(c) >= ' ' || c == '\n' || c == '\r' || c == '\t'; });
}

/// Says what a file really is, from its first bytes, or nothing if it looks like a damaged safetensors file.
/// Ask only after reading it failed: a valid file may start with any low byte.
std::optional<Finding> identifyForeignFile(std::string_view start, const std::string& file)
{
    const auto reallyIs = [&](const Text& what, const Text& remedy) {
        return Finding::error(Code::NotSafetensors, say("%1 is not a safetensors file: it is %2.", file, what), remedy);
    };
    const Text convert = say("Download the model's safetensors files, or convert it with transformers.");
    const Text unpack = say("Unpack it first.");

    const std::string_view afterLength = start.substr(std::min<std::size_t>(8, start.size()));
    if (start.empty())
        return std::nullopt;
    if (contains(start.substr(0, 32), "version https://git-lfs"))
        return lfsPointer(start, file);
    if (start.find_first_not_of('\0') == std::string_view::npos ||
        (afterLength.size() >= 8 &&
         (start.find_first_not_of('\0') >= 8 ||
          afterLength.substr(0, 8).find_first_not_of('\0') == std::string_view::npos) &&
         start.substr(4, 4).find_first_not_of('\0') == std::string_view::npos && !start.starts_with("PK\x03\x04"))) {
        return Finding::error(
            Code::ZeroedHeader,
            say("%1 has zeros where its header should be: it was allocated, but never written.", file),
            say("Download or copy it again. If the hash matches the publisher's, the upload is bad."));
    }
    if (start.starts_with("GGUF"))
        return reallyIs(say("a GGUF file"), say("Use it with llama.cpp, or download the model's safetensors files."));
    if (start.starts_with("PK\x03\x04"))
        return reallyIs(say("a ZIP archive, such as a PyTorch .bin or .pt file"), convert);
    if (isText(start.substr(0, 8))) {
        const std::string_view text = trimmed(start);
        const Text signIn = say("The download probably needed a sign-in or had the wrong address. Download it again.");
        if (text.starts_with('<'))
            return reallyIs(say("a web page"), signIn);
        if (isText(text))
            return reallyIs(say("text that starts “%1”", text.substr(0, std::min<std::size_t>(text.find('\n'), 60))),
                            signIn);
    }
    const std::string_view header = trimmed(afterLength);
    if (header.empty() || header.starts_with('{') || header.starts_with('[') || header.starts_with("\xEF\xBB\xBF"))
        return std::nullopt;
    if (start.starts_with("\x1F\x8B") || start.starts_with("\x28\xB5\x2F\xFD") ||
        start.starts_with("\xFD"
                          "7zXZ"))
        return reallyIs(say("a compressed archive"), unpack);
    if (start.starts_with("\x93NUMPY"))
        return reallyIs(say("a NumPy array"), convert);
    if (start.starts_with("\x89HDF"))
        return reallyIs(say("an HDF5 file"), convert);
    if (contains(header.substr(0, 256), "\"dtype\"") || contains(header.substr(0, 256), "__metadata__"))
        return std::nullopt;
    if (start[0] == '\x80' && start[1] >= 2 && start[1] <= 5)
        return reallyIs(say("a Python pickle"), convert);
    return reallyIs(say("of a type that Shapewright does not know"),
                    say("Check where it came from, and download it again."));
}

constexpr std::uint64_t kLengthBytes = 8;

Text downloadAgain()
{
    return say("Download or copy it again. If the hash matches the publisher's, the upload is bad.");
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
        Finding::error(Code::DuplicateTensor,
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
        std::vector<std::string> lost;
        for (const Tensor& tensor : header.tensors) {
            if (tensor.end > fileSize)
                lost.push_back(tensor.name);
        }
        const Text message = say("%1 is cut short: it has %2 bytes of %3, and lacks data of %4.", file,
                                 formatExact(fileSize), formatExact(expected), someOf(lost));
        header.findings.push_back(
            Finding::error(Code::Truncated, sentences({message, reference}), downloadAgain()).onTensor(lost.front()));
    } else if (fileSize > expected && header.malformed.empty()) {
        const Text message = say("%1 is too long: it has %2 bytes, and its header accounts for %3.", file,
                                 formatExact(fileSize), formatExact(expected));
        header.findings.push_back(Finding::error(Code::TrailingBytes, sentences({message, reference}),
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
    return Finding::error(Code::Truncated, sentences({message, reference}), downloadAgain());
}

Finding headerTooLarge(std::uint64_t length, const std::string& file)
{
    return Finding::error(Code::HeaderTooLarge,
                          sentences({say("%1 declares a header of %2 bytes, and the format allows %3.", file,
                                         formatExact(length), formatExact(kMaxHeaderBytes)),
                                     referenceSays("HeaderTooLarge", "header too large")}),
                          say("Save the tensors in more shards, or download the file again if it is damaged."));
}

Result<std::string> readRange(const ReadableFile& file, std::uint64_t offset, std::uint64_t length, const Job& job)
{
    std::string bytes(std::min(length, file.size() - offset), '\0');
    return file.read(offset, bytes, job).map([&] { return std::move(bytes); });
}

} // namespace

Result<Header> readSafetensorsHeader(const ReadableFile& file, const std::string& name, const Job& job)
{
    SW_TRY_VALUE(start, readRange(file, 0, kForeignFileSample, job));
    const auto explain = [&](const Finding& damage) { return fail(identifyForeignFile(start, name).value_or(damage)); };
    if (file.size() < kLengthBytes)
        return explain(cutInHeader(file.size(), name));
    const auto length = elementAt<std::uint64_t>(start.data(), 0);
    if (length > kMaxHeaderBytes)
        return explain(headerTooLarge(length, name));

    SW_TRY_VALUE(json, readRange(file, kLengthBytes, length, job));
    Header header = parseHeader(json, name);
    const bool isCut = json.size() < length;
    if (isCut)
        header.findings = {cutInHeader(file.size(), name)};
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
