#include "core/inference/families/drafters/drafterconfig.h"

#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/rope.h"

#include <algorithm>

namespace sw {

bool hasSlidingLayer(const Json& layerTypes)
{
    return std::find(layerTypes.begin(), layerTypes.end(), Json(kSlidingAttention)) != layerTypes.end();
}

bool isSpeculatorsLayerType(const Json& modelType)
{
    return modelType == "qwen3" || modelType == "llama";
}

Json layerTypesWith(std::uint64_t sliding, std::uint64_t count)
{
    Json types = Json::array();
    for (std::uint64_t layer = 0; layer < count; ++layer)
        types.push_back(layer < sliding ? kSlidingAttention : kFullAttention);
    return types;
}

DrafterConfig DrafterConfig::read(const Json& content, std::uint64_t layerCount, const NestedIds& nestedIds)
{
    if (content.is_null() || Target::isDescribedBy(content))
        return {.nestedIds = nestedIds};
    DrafterConfig config{.flattened = content, .nestedIds = nestedIds};
    if (const Json& layer = valueAt(content, kLayerConfigKey); layer.is_object()) {
        config.format = ConfigFormat::Speculators;
        for (auto entry = layer.begin(); entry != layer.end(); ++entry) {
            if (!entry->is_null() || !config.flattened.contains(entry.key()))
                config.flattened[entry.key()] = *entry;
        }
        config.flattened.erase(kLayerConfigKey);
    }

    config.stated = config.flattened;
    nestedIds.toTaps(config.stated);
    if (config.format == ConfigFormat::Speculators) {
        // Engines choose the class by speculators_model_type, and pass over these.
        config.stated.erase("architectures");
        config.stated.erase("model_type");
    }
    const Json& scaling = valueAt(config.flattened, "rope_scaling");
    if (config.flattened.contains("rope_theta") || config.flattened.contains("rope_parameters") || !scaling.is_null())
        config.stated["rope_scaling"] =
            ropeScalingIn(scaling.is_null() ? valueAt(config.flattened, "rope_parameters") : scaling);

    config.implied = config.stated;
    const Json& types = valueAt(config.flattened, "layer_types");
    const auto fullLayers = integerOf(valueAt(config.flattened, "max_window_layers"));
    if (valueAt(config.flattened, "dflash_config.use_swa") == true && !hasSlidingLayer(types)) {
        config.implied["layer_types"] = layerTypesWith(layerCount, layerCount);
        // vLLM does not make layers causal that slide only through use_swa.
        if (valueAt(config.flattened, "dflash_config.causal").is_null())
            config.implied.emplace("is_causal", false);
    } else if (types.is_null() && valueAt(config.flattened, "use_sliding_window") == true &&
               valueAt(config.flattened, "model_type") != "llama" && fullLayers >= 0 &&
               static_cast<std::uint64_t>(*fullLayers) < layerCount) {
        Json reversed = layerTypesWith(layerCount - *fullLayers, layerCount);
        std::reverse(reversed.begin(), reversed.end());
        config.implied["layer_types"] = std::move(reversed);
    }
    if (valueAt(config.flattened, "sliding_window_non_causal") == true && hasSlidingLayer(types))
        config.implied.emplace("is_causal", false);
    return config;
}

bool DrafterConfig::describesModel() const
{
    return flattened.contains("hidden_size") &&
           (format == ConfigFormat::Speculators || flattened.contains("architectures"));
}

std::vector<std::string> keysForAbsentTensors(const Family& family, const Json& config, const Fields& fields)
{
    std::vector<std::string> paths;
    for (const std::string& path : family.tensorClaimPaths) {
        const Json& value = valueAt(config, path);
        const bool isOwn = std::ranges::any_of(fields, [&](const Field& field) {
            return field.isUsed && std::ranges::count(field.spec->readPaths, path) > 0;
        });
        const bool promisesNothing =
            value.is_null() || value == false || value == 0 || value == valueAt(config, "vocab_size");
        // Some DSpark configs name their own family in projector_type.
        if (!isOwn && !promisesNothing && value != family.identity.family)
            paths.push_back(path);
    }
    return paths;
}

CopiedPaths CopiedPaths::in(const Family& family, const Json& config, const Json& facts)
{
    CopiedPaths paths;
    if (valueAt(facts, "own_code") == true)
        return paths;
    std::ranges::copy_if(family.targetOnlyPaths, std::back_inserter(paths.certain), [&](const std::string& path) {
        return !valueAt(config, path).is_null() && !findSpec(family.fields, path);
    });
    for (const std::string& path : family.targetRopePaths) {
        const Json& value = valueAt(config, path);
        const std::string key = path.substr(path.rfind('.') + 1);
        if (value.is_null() || value == 1 || value == false)
            continue;
        const bool isCopied = valueAt(facts, "identified") == true || value == valueAt(facts, "sure_target." + key);
        (isCopied ? paths.certain : paths.doubtful).push_back(path);
    }
    return paths;
}

} // namespace sw
