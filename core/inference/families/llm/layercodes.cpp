#include "core/inference/families/llm/layercodes.h"

#include "core/base/strings.h"
#include "core/inference/shapes/structure.h"

#include <algorithm>

namespace sw {
namespace {

Json decodedLayers(const Json& spelling, const Json& written, const Json& layerCount)
{
    Json types = written;
    if (written.is_string() && spelling.contains("isText")) {
        types = Json::array();
        // One entry too many is enough to show that a text is too long.
        for (const char letter : stringOf(written).substr(0, kMaxLayers + 1))
            types.push_back(std::string(1, letter >= ' ' && letter <= '~' ? letter : '?'));
    }
    if (!types.is_array())
        return written;
    if (const auto layers = integerOf(layerCount);
        spelling.contains("predictionLayers") && layers > 0 && std::cmp_greater(types.size(), *layers))
        types.erase(types.begin() + *layers, types.end());
    const Json& codes = spelling.at("codes");
    for (Json& type : types) {
        if (const auto code = std::find(codes.begin(), codes.end(), type); code != codes.end())
            type = code.key();
    }
    return types;
}

Json encodedLayers(const Json& spelling, const Json& types, const Json& predictionLayerCount)
{
    Json codes = Json::array();
    for (const std::string& type : stringsOf(types))
        codes.push_back(spelling.at("codes").value(type, Json(type)));
    if (spelling.contains("isText"))
        return join(stringsOf(codes), "");
    if (const auto extra = integerOf(predictionLayerCount); spelling.contains("predictionLayers") && extra > 0)
        codes.insert(codes.end(), std::min<std::uint64_t>(*extra, kMaxLayers), spelling.at("predictionLayers"));
    return codes;
}

} // namespace

Json withLayerTypesDecoded(const LlmFamily& family, Json config)
{
    for (const auto& spelling : family.layerCodes.items()) {
        const std::string path = family.textPath(spelling.key());
        if (const Json* written = findPath(config, path))
            setPath(config, path,
                    decodedLayers(spelling.value(), *written, valueAt(config, family.textPath("num_hidden_layers"))));
    }
    return config;
}

Json withLayerTypesEncoded(const LlmFamily& family, Json config, const Json& original)
{
    for (const auto& spelling : family.layerCodes.items()) {
        const std::string path = family.textPath(spelling.key());
        const Json& types = valueAt(config, path);
        if (!types.is_array())
            continue;
        const Json& before = valueAt(original, path);
        const bool isUnchanged = types == decodedLayers(spelling.value(), before, types.size());
        setPath(config, path,
                isUnchanged ? before
                            : encodedLayers(spelling.value(), types,
                                            valueAt(config, family.textPath("num_nextn_predict_layers"))));
    }
    return config;
}

} // namespace sw
