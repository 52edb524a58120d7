#include "core/formats/headerreading.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {
namespace {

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

} // namespace

Result<std::string> readRange(const ReadableFile& file, std::uint64_t offset, std::uint64_t length, const Job& job)
{
    std::string bytes(std::min(length, file.size() - std::min(offset, file.size())), '\0');
    return file.read(offset, bytes, job).map([&] { return std::move(bytes); });
}

std::optional<Finding> identifyForeignFile(std::string_view start, const std::string& file, Code code,
                                           std::string_view format)
{
    const auto reallyIs = [&](const Text& what, const Text& remedy) {
        return Finding::error(code, say("%1 is not a %2 file: it is %3.", file, format, what), remedy);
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
            downloadAgain());
    }
    if (start.starts_with("GGUF"))
        return reallyIs(say("a GGUF file"), say("Give it a name that ends in .gguf."));
    if (start.starts_with("PK\x03\x04"))
        return reallyIs(say("a ZIP archive, such as a PyTorch .bin or .pt file"),
                        say("If it is a PyTorch file, give it a name that ends in .bin."));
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

Finding lacksMagicNumber(std::string_view start, const std::string& file, std::string_view format)
{
    const Finding unknown =
        Finding::error(Code::WrongFormat, say("%1 does not start as a %2 file does.", file, format), downloadAgain());
    return start.size() <= 8 ? cutInHeader(start.size(), file)
                             : identifyForeignFile(start, file, Code::WrongFormat, format).value_or(unknown);
}

Text downloadAgain()
{
    return say("Download or copy it again. If the hash matches the publisher's, the upload is bad.");
}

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
                       say("Save it again, with a name of its own for each tensor."))
            .onTensor(repeated.front()));
}

Finding cutInData(const Header& header, std::uint64_t expected, std::uint64_t size, const std::string& file)
{
    std::vector<std::string> lost;
    for (const Tensor& tensor : header.tensors) {
        if (tensor.end > size)
            lost.push_back(tensor.name);
    }
    return Finding::error(Code::Truncated,
                          say("%1 is cut short: it has %2 bytes of %3, and lacks data of %4.", file, formatExact(size),
                              formatExact(expected), someOf(lost)),
                          downloadAgain())
        .onTensor(lost.empty() ? "" : lost.front());
}

Finding cutInHeader(std::uint64_t size, const std::string& file)
{
    return Finding::error(
        Code::Truncated,
        size == 0 ? say("%1 is empty.", file)
                  : say("%1 is cut short: it ends inside its header, after %2 bytes.", file, formatExact(size)),
        downloadAgain());
}

Finding pastHeaderLimit(const std::string& file)
{
    return Finding::error(
        Code::HeaderTooLarge,
        say("%1 describes its tensors in more than %2 bytes, which is the limit.", file, formatExact(kMaxHeaderBytes)),
        say("Save the tensors in more shards, or download the file again if it is damaged."));
}

} // namespace sw
