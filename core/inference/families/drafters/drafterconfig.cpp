#include "core/inference/families/drafters/drafterconfig.h"

#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/spellings.h"

#include <algorithm>

namespace sw {

namespace {

/// Keys that the writer derives from fields, in one format or the other.
constexpr std::array kDerivedPaths = {
    "use_sliding_window",    "max_window_layers",      "rope_parameters",           "rope_scaling",
    "dflash_config.use_swa", "speculators_model_type", "sliding_window_non_causal",
};

void eraseKnownKeys(const Family& family, Json& config, const Resolution& resolution)
{
    for (const auto& paths :
         {copiedTargetPaths(family, config), keysForAbsentTensors(family, config, resolution.fields)}) {
        for (const std::string& path : paths)
            erasePath(config, path);
    }
    for (const FieldSpec& spec : family.fields) {
        // A handler keeps its field in the places that have it.
        if (!spec.handler)
            eraseField(config, spec);
    }
    for (const char* path : kDerivedPaths)
        erasePath(config, path);
}

/// Writes the keys that transformers' layer classes need beside the fields.
void writeLayerSettings(Json& config, const Fields& fields)
{
    if (const Json& base = effectiveValue(fields, "rope_theta"); !base.is_null())
        writeRope(config, base, effectiveValue(fields, "rope_scaling"));
    if (const Json& types = effectiveValue(fields, "layer_types"); !types.is_null()) {
        config["use_sliding_window"] = hasSlidingLayer(types);
        config["max_window_layers"] = types.size();
    }
}

bool isWritten(const Field& field)
{
    return field.isUsed && (field.spec->handler || !field.effective.value.is_null());
}

Json composeNative(const Family& family, const Resolution& resolution, Json config)
{
    config = DrafterConfig::read(config, 0).flattened;
    for (const char* key : {"speculators_config", "speculators_version"})
        config.erase(key);
    eraseKnownKeys(family, config, resolution);
    for (const Field& field : resolution.fields) {
        if (isWritten(field))
            writeField(config, *field.spec, field.effective.value);
    }
    writeLayerSettings(config, resolution.fields);
    return config;
}

void writeSpeculatorsHeader(Json& config, const Family& family, const Resolution& resolution)
{
    config["speculators_model_type"] = family.speculators["type"];
    config["architectures"] = Json::array({family.speculators["architecture"]});
    setPath(config, "speculators_config.algorithm", family.speculators["type"]);
    setPath(config, "speculators_config.default_proposal_method", "greedy");
    const Json& methods = valueAt(config, "speculators_config.proposal_methods");
    Json method = methods.is_array() && !methods.empty() && methods[0].is_object() ? methods[0] : Json::object();
    method["proposal_type"] = "greedy";
    if (!family.fixedProposals || !method.contains("speculative_tokens"))
        method["speculative_tokens"] = family.proposals(resolution.facts);
    setPath(config, "speculators_config.proposal_methods", Json::array({method}));
    if (!findPath(config, "speculators_config.verifier.architectures"))
        setPath(config, "speculators_config.verifier.architectures",
                stringsOf(valueAt(resolution.facts, "target.architectures")));
}

Json composeSpeculators(const Family& family, const Resolution& resolution, Json config)
{
    const Fields& fields = resolution.fields;
    Json layer = valueAt(config, kLayerConfigKey).is_object() ? config[kLayerConfigKey] : Json::object();
    const Json layerType = valueAt(layer, "model_type");
    eraseKnownKeys(family, layer, resolution);
    eraseKnownKeys(family, config, resolution);
    writeLayerSettings(layer, fields);
    layer["model_type"] = isSpeculatorsLayerType(layerType) ? layerType : effectiveValue(fields, "model_type");
    config[kLayerConfigKey] = std::move(layer);

    config["draft_vocab_size"] = effectiveValue(fields, "vocab_size");
    // In this format sample_from_anchor defaults to false. Writing it keeps a second export equal to the first.
    if (family.speculators["type"] == "dflash" && valueAt(resolution.facts, "has.head") == true)
        config["sample_from_anchor"] = false;
    for (const Field& field : fields) {
        const std::string& path = field.spec->speculatorsPath;
        if (isWritten(field) && field.spec->handler)
            writeField(config, *field.spec, field.effective.value);
        else if (isWritten(field) && !path.empty())
            setPath(config, path, shiftedIds(field.effective.value, field.spec->offsetAt(path)));
    }
    // vLLM applies this key to full layers too, which are never causal.
    if (const Json& types = effectiveValue(fields, "layer_types"); !types.is_null())
        config["sliding_window_non_causal"] = !hasSlidingLayer(types) || effectiveValue(fields, "is_causal") == false;
    writeSpeculatorsHeader(config, family, resolution);
    return config;
}

} // namespace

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

DrafterConfig DrafterConfig::read(const Json& content, std::uint64_t layerCount)
{
    if (content.is_null() || Target::isDescribedBy(content))
        return {};
    DrafterConfig config{.flattened = content};
    if (const Json& layer = valueAt(content, kLayerConfigKey); layer.is_object()) {
        config.format = ConfigFormat::Speculators;
        for (auto entry = layer.begin(); entry != layer.end(); ++entry) {
            if (!entry->is_null() || !config.flattened.contains(entry.key()))
                config.flattened[entry.key()] = *entry;
        }
        config.flattened.erase(kLayerConfigKey);
    }

    config.stated = config.flattened;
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
    } else if (types.is_null() && valueAt(config.flattened, "use_sliding_window") == true && fullLayers >= 0 &&
               static_cast<std::uint64_t>(*fullLayers) < layerCount) {
        Json reversed = layerTypesWith(layerCount - *fullLayers, layerCount);
        std::reverse(reversed.begin(), reversed.end());
        config.implied["layer_types"] = std::move(reversed);
    }
    if (valueAt(config.flattened, "sliding_window_non_causal") == true && hasSlidingLayer(types))
        config.implied.emplace("is_causal", false);
    return config;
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
        if (!isOwn && !promisesNothing)
            paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> copiedTargetPaths(const Family& family, const Json& config)
{
    std::vector<std::string> paths;
    for (const std::string& path : family.targetOnlyPaths) {
        const Json& value = valueAt(config, path);
        const bool isFullRotation = path.ends_with("partial_rotary_factor") && value == 1;
        if (!value.is_null() && !isFullRotation && !findSpec(family.fields, path))
            paths.push_back(path);
    }
    return paths;
}

Result<Json> composeDrafterConfig(const Family& family, const Resolution& resolution, const Json& existing)
{
    const Json base = existing.is_object() && !Target::isDescribedBy(existing) ? existing : Json::object();
    if (resolution.format == ConfigFormat::Native)
        return composeNative(family, resolution, base);
    if (family.speculators.is_null()) {
        return fail(Code::NoConfigForKind, say("The speculators format has no form for a %1.", family.identity.title),
                    say("Export it in the native format."));
    }
    return composeSpeculators(family, resolution, base);
}

} // namespace sw
