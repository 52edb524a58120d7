#include "core/inference/families/llm/llmconfig.h"
#include "core/inference/families/drafters/drafterclass.h"
#include "core/inference/families/llm/layercodes.h"
#include "core/inference/fields/rope.h"
#include "core/inference/fields/spellings.h"

namespace sw {
namespace {

bool statesSizes(const Json& level)
{
    return level.contains("hidden_size") || level.contains("n_embd");
}

/// A config for the language model alone, where the weights are of its wrapper, and the other way round.
Json atFamilyLevel(const LlmFamily& family, Json config)
{
    Json text = valueAt(config, "text_config");
    if (family.isNested && !text.is_object() && statesSizes(config)) {
        text = std::exchange(config, Json::object());
        for (const char* key : {"model_type", "architectures", "quantization_config", "auto_map"}) {
            if (text.contains(key))
                config[key] = text[key];
            text.erase(key);
        }
        config["text_config"] = std::move(text);
    } else if (!family.isNested && text.is_object()) {
        for (const char* key : {"text_config", "vision_config", "audio_config"})
            config.erase(key);
        config.insert(text.begin(), text.end());
    }
    return config;
}

Json statedScaling(const LlmFamily& family, const Json& config)
{
    const Json& scaling = valueAt(config, family.textPath("rope_scaling"));
    return ropeScalingIn(scaling.is_null() ? valueAt(config, family.textPath(family.ropePath)) : scaling);
}

/// Puts what a config says in other words under the keys of the fields.
Json inFieldTerms(const LlmFamily& family, Json config)
{
    if (!family.ropePath.empty() && statesSizes(valueAt(config, family.textPath(""))))
        setPath(config, family.textPath("rope_scaling"), statedScaling(family, config));
    // transformers works these out where they are null.
    for (const char* key : {"head_dim", "num_key_value_heads", "n_inner"}) {
        if (const Json* value = findPath(config, family.textPath(key)); value && value->is_null())
            erasePath(config, family.textPath(key));
    }
    for (const Json& layer : Json(valueAt(config, family.textPath("per_layer_config")))) {
        for (const auto& key : family.perLayerKeys.items()) {
            const std::string path = family.textPath(stringOf(key.value()));
            const Json& own = valueAt(layer, key.key());
            if (Json value = own.is_null() ? valueAt(config, family.textPath(key.key())) : own; !value.is_null())
                setPath(config, path, std::move(value));
        }
    }
    return withLayerTypesDecoded(family, std::move(config));
}

void writeRopeScaling(const LlmFamily& family, const Fields& fields, Json& config)
{
    const Json before = statedScaling(family, config);
    const Json scaling = ropeScalingIn(effectiveValue(fields, "rope_scaling"));
    const std::string path = family.textPath(family.ropePath);
    setPath(config, path, withRopeScaling(valueAt(config, path), scaling));

    const std::string oldPath = family.textPath("rope_scaling");
    if (scaling == before && valueAt(config, oldPath).is_object())
        return;
    erasePath(config, oldPath);
    const bool predatesVersion5 = findField(fields, "rope_theta")->spec->writePaths.size() > 1;
    if (scaling.is_null() || !predatesVersion5)
        return;
    setPath(config, oldPath, scaling);
    // DeepSeek's own code reads only this spelling.
    if (scaling["rope_type"] == "yarn")
        setPath(config, oldPath + ".type", "yarn");
}

} // namespace

LlmConfig LlmConfig::read(const LlmFamily& family, const Context& context, bool hasOnlyClass)
{
    if (!context.config())
        return {};
    const Json& content = context.configContent();
    LlmConfig config{inFieldTerms(family, content), inFieldTerms(family, atFamilyLevel(family, content))};
    const std::string type = stringOf(valueAt(content, "model_type"));
    const bool isImpossible = !family.findType(type) && LlmFamily::knowsType(type);
    const auto edit = context.choices.edits.find("model_type");
    if (isImpossible)
        config.implied.erase("model_type");
    if (isImpossible || (edit != context.choices.edits.end() && trimmed(edit->second) != type))
        config.implied.erase("architectures");
    else
        config.describesModel = !type.empty() && statesSizes(valueAt(content, family.textPath("")));
    // vLLM and SGLang choose the code by the class, whatever model_type says.
    const Json& classes = valueAt(content, "architectures");
    const std::string typeOfClass = classes.size() == 1 ? LlmFamily::typeOfClass(classes.front()) : "";
    const DrafterClass* drafter = findDrafterClass(classes);
    const LlmFamily::Type& first = family.types.front();
    const bool namesFirstClass =
        classes == Json::array({first.architecture}) ||
        (!first.otherArchitecture.empty() && classes == Json::array({first.otherArchitecture}));
    const bool namesOtherClass = hasOnlyClass ? !namesFirstClass && !content.contains("auto_map")
                                              : !typeOfClass.empty() && !family.findType(typeOfClass);
    if ((family.findType(type) && namesOtherClass) || (drafter && drafter->role != DrafterClass::Role::Alias))
        config.implied.erase("architectures");
    return config;
}

Json composeLlmConfig(const LlmFamily& family, const Resolution& resolution, const Json& existing)
{
    const Json original = atFamilyLevel(family, existing.is_object() ? existing : Json::object());
    Json config = withLayerTypesDecoded(family, original);
    if (!family.perLayerKeys.is_null())
        erasePath(config, family.textPath("per_layer_config"));
    for (const Field& field : resolution.fields) {
        if (!field.isUsed || (field.key() == "rope_scaling" && !family.ropePath.empty()))
            continue;
        if (field.effective.isKnown())
            writeField(config, *field.spec, field.effective.value);
        else if (!field.isLeftOut)
            eraseField(config, *field.spec);
    }
    if (!family.ropePath.empty())
        writeRopeScaling(family, resolution.fields, config);
    for (const auto& constant : family.constants.items()) {
        const std::string& key = constant.key();
        if (const std::string path = key.starts_with('/') ? key.substr(1) : family.textPath(key);
            !findPath(config, path))
            setPath(config, path, constant.value());
    }
    return withLayerTypesEncoded(family, std::move(config), original);
}

Json keysUnknownTo(const LlmFamily& family, const Json& config)
{
    Json rest = atFamilyLevel(family, config);
    for (const FieldSpec& spec : family.fields)
        eraseField(rest, spec);
    for (const char* key : {"rope_parameters", "per_layer_config"})
        erasePath(rest, family.textPath(key));
    return rest;
}

} // namespace sw
