#include "core/formats/safetensors/foreignfile.h"

#include "core/base/numbers.h"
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

} // namespace sw
