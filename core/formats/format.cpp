#include "core/formats/format.h"

#include "core/base/strings.h"
#include "core/formats/safetensors/header.h"

#include <array>

namespace sw {

std::span<const Format> builtInFormats()
{
    static constexpr std::array kFormats = {kSafetensors};
    return kFormats;
}

const Format* formatByName(std::string_view fileName, std::span<const Format> formats)
{
    const std::string name = lowerCase(fileName);
    const auto found = std::ranges::find_if(formats, [&](const Format& one) { return name.ends_with(one.extension); });
    return found == formats.end() ? nullptr : &*found;
}

Result<const Format*> formatOf(const ReadableFile& file, std::string_view fileName, std::span<const Format> formats,
                               const Job& job)
{
    constexpr std::uint64_t kTellingBytes = 64;
    if (const Format* named = formatByName(fileName, formats))
        return named;
    std::string start(std::min(kTellingBytes, file.size()), '\0');
    SW_TRY(file.read(0, start, job));
    const auto found = std::ranges::find_if(formats, [&](const Format& one) { return one.recognises(start); });
    return found == formats.end() ? &formats.front() : &*found;
}

bool isWeightFileName(std::string_view name)
{
    // macOS leaves "._name" files of resource data on foreign disks.
    return formatByName(name) && !name.starts_with("._");
}

bool isIndexName(std::string_view name)
{
    const std::size_t index = name.rfind(".index");
    return index != std::string_view::npos && name.ends_with(".json") && isWeightFileName(name.substr(0, index));
}

bool isLoadedAsWeights(std::string_view name)
{
    return isWeightFileName(name) || isIndexName(name) || name.starts_with("pytorch_model");
}

} // namespace sw
