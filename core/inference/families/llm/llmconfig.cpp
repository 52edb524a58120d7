#include "core/inference/families/llm/llmconfig.h"

#include "core/inference/fields/configaudit.h"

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
    return config;
}

void writeRopeScaling(const LlmFamily& family, const Fields& fields, Json& config)
{
    const Json before = statedScaling(family, config);
    const Json scaling = ropeScalingIn(effectiveValue(fields, "rope_scaling"));
    const std::string path = family.textPath(family.ropePath);
    Json parameters = valueAt(config, path).is_object() ? valueAt(config, path) : Json::object();
    const Json replaced = ropeScalingIn(parameters);
    for (const auto& old : replaced.items())
        parameters.erase(old.key());
    parameters.erase("type");
    parameters.update(scaling.is_null() ? Json{{"rope_type", "default"}} : scaling);
    setPath(config, path, std::move(parameters));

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

void writeEverySpelling(Json& config, const Field& field)
{
    if (field.spec->handler)
        return writeField(config, *field.spec, field.effective.value);
    for (const std::string& path : field.spec->readPaths) {
        if (findPath(config, path))
            field.effective.isKnown() ? setPath(config, path, field.effective.value) : erasePath(config, path);
    }
    if (field.effective.isKnown())
        writeField(config, *field.spec, field.effective.value);
}

/// A sibling's class loads the same tensors, so only the name can give it away.
Findings checkClass(const LlmFamily::Type& type, const LlmConfig& config, const Fields& fields)
{
    const Field* field = findField(fields, "architectures");
    const std::vector<std::string> named = stringsOf(field->effective.value);
    if (field->effective.origin != Origin::Config || named.size() != 1 || config.stated.contains("auto_map") ||
        named.front().ends_with("Model") || lowerCase(named.front()) == lowerCase(type.architecture))
        return {};
    return {
        Finding::warning(Code::ArchitectureDiffers,
                         say("architectures names %1, but the class of the model_type %2 is %3. vLLM and SGLang choose "
                             "their code by the class, and transformers by the type.",
                             named.front(), type.name, type.architecture),
                         say("Correct whichever is wrong."))
            .onField(field->key())
            .offering(action::SetField{type.architecture})};
}

} // namespace

LlmConfig LlmConfig::read(const LlmFamily& family, const Context& context)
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
    if (family.findType(type) && !typeOfClass.empty() && !family.findType(typeOfClass))
        config.implied.erase("architectures");
    return config;
}

Json composeLlmConfig(const LlmFamily& family, const Resolution& resolution, const Json& existing)
{
    Json config = atFamilyLevel(family, existing.is_object() ? existing : Json::object());
    if (!family.perLayerKeys.is_null())
        erasePath(config, family.textPath("per_layer_config"));
    for (const Field& field : resolution.fields) {
        if (field.isUsed && field.key() != "rope_scaling")
            writeEverySpelling(config, field);
    }
    if (!family.ropePath.empty())
        writeRopeScaling(family, resolution.fields, config);
    for (const auto& constant : family.constants.items()) {
        const std::string& key = constant.key();
        if (const std::string path = key.starts_with('/') ? key.substr(1) : family.textPath(key);
            !findPath(config, path))
            setPath(config, path, constant.value());
    }
    return config;
}

Findings auditLlmConfig(const LlmFamily& family, const LlmConfig& config, const FieldResolver& resolver,
                        const Fields& fields)
{
    const LlmFamily::Type* type = family.findType(effectiveValue(fields, "model_type"));
    const bool knowsDefaults = !config.describesModel || (type && !type->defaults.is_null());
    const std::vector<ConfigAudit::Reader> readers = {{"transformers", "transformers 5"},
                                                      {"transformers4", "transformers 4", Severity::Note}};
    Findings findings = ConfigAudit(resolver, config.stated, readers, knowsDefaults).check(fields);

    if (type && type->defaults.is_object())
        append(findings, checkClass(*type, config, fields));
    return findings;
}

Findings checkTokenizerSize(const Vocabulary& vocabulary, const Proofs& proofs)
{
    const auto rows = integerOf(proofs.provenValue("vocab_size"));
    const auto tokens = static_cast<std::int64_t>(vocabulary.tokens.size());
    if (rows && tokens > *rows) {
        return {Finding::warning(Code::TokensWithoutRows,
                                 say("The tokenizer has %1 tokens, but the embedding has only %2 rows. A text with one "
                                     "of the last %3, such as “%4”, fails with an index error.",
                                     tokens, *rows, tokens - *rows, vocabulary.tokens.back()),
                                 say("Resize the embedding, or use the tokenizer that the model was trained with."))
                    .onField("vocab_size")};
    }
    if (!rows || !vocabulary.isComplete || tokens == *rows)
        return {};
    return {Finding::note(Code::PaddedVocabulary,
                          say("The embedding has %1 rows for the tokenizer's %2 tokens. The %3 spare rows are padding, "
                              "and vocab_size must count them.",
                              *rows, tokens, *rows - tokens))
                .onField("vocab_size")};
}

} // namespace sw
