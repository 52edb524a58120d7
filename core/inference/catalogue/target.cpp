#include "core/inference/catalogue/target.h"

#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/rope.h"
#include "core/storage/hub/hubcache.h"
#include "core/storage/local/localstorage.h"

namespace sw {

namespace {

const Json& textConfigOf(const Json& config)
{
    for (const char* path : {"text_config", "llm_config", "language_config", "thinker_config.text_config"}) {
        if (const Json& nested = valueAt(config, path); nested.is_object())
            return nested;
    }
    return config;
}

/// The flat keys that we take from a target, each with its other spellings.
const std::vector<FieldSpec>& targetKeys()
{
    static const auto specs = [] {
        std::vector<FieldSpec> parsed;
        const Json table = parseResource("target-keys.json");
        for (const Json& entry : table["fields"])
            parsed.push_back(FieldSpec::fromJson(entry));
        return parsed;
    }();
    return specs;
}

Json firstValid(const FieldSpec& spec, const Json& text, const Json& outer)
{
    for (const Json* config : {&text, &outer}) {
        for (const std::string& path : spec.readPaths) {
            if (auto value = coerceValue(spec, valueAt(*config, path)); value && valueProblem(spec, *value).empty())
                return std::move(*value);
        }
    }
    return {};
}

/// The length of a list or a pattern with an entry for each layer; 0 if there is none.
std::size_t listedLayerCount(const Json& text)
{
    static const auto keys = stringsOf(valueAt(parseResource("target-keys.json"), "layerLists.keys"));
    for (const std::string& key : keys) {
        const Json& layers = valueAt(text, key);
        if (const std::size_t count = layers.is_array() ? layers.size() : stringOf(layers).size(); count > 0)
            return count;
    }
    return 0;
}

} // namespace

void collectIds(const Json& ids, std::set<std::int64_t>& into)
{
    for (const Json& id : ids) {
        if (const auto number = integerOf(id))
            into.insert(*number);
    }
}

Result<Target> Target::fromConfig(const Json& config, std::string name)
{
    const auto refuse = [&](const Text& message) {
        return fail(Finding::error(Code::BadTarget, message,
                                   say("Give the config.json or the folder of the model that the drafter drafts for."))
                        .inFile(name));
    };
    for (const char* key :
         {"dflash_config", "speculators_config", "speculators_model_type", "draft_vocab_size", "target_layer_ids"}) {
        if (config.contains(key))
            return refuse(say("%1 is the config of a drafter, not of a target.", name));
    }
    const Json& text = textConfigOf(config);
    Target target{.name = name, .values = {{"name", name}}};
    for (const FieldSpec& spec : targetKeys()) {
        if (Json value = firstValid(spec, text, config); !value.is_null())
            target.values[spec.key] = std::move(value);
    }
    if (const std::size_t layers = target.values.contains("num_hidden_layers") ? 0 : listedLayerCount(text); layers > 0)
        target.values["num_hidden_layers"] = layers;
    if (!target.values.contains("hidden_size") && !target.values.contains("num_hidden_layers"))
        return refuse(say("%1 states neither a hidden size nor a layer count.", name));
    for (const char* path : {"rope_scaling", "rope_parameters"}) {
        if (Json scaling = ropeScalingIn(valueAt(text, path)); !scaling.is_null())
            target.values["rope_scaling"] = std::move(scaling);
    }
    if (&text != &config)
        target.values["outer_model_type"] = valueAt(config, "model_type");
    target.values["architectures"] = stringsOf(valueAt(config, "architectures"));
    for (auto entry = text.begin(); entry != text.end(); ++entry)
        target.configKeys.insert(entry.key());
    for (const Json* level : {&text, &config}) {
        collectIds(valueAt(*level, "eos_token_id"), target.vocabulary.endIds);
        collectIds(valueAt(*level, "pad_token_id"), target.vocabulary.paddingIds);
    }
    return target;
}

bool Target::isDescribedBy(const Json& config)
{
    const std::vector<std::string> names = stringsOf(valueAt(config, "architectures"));
    const bool namesAModel =
        !names.empty() && (names[0].ends_with("ForCausalLM") || names[0].ends_with("ForConditionalGeneration"));
    const auto target = fromConfig(config, {});
    // An EAGLE config may name its target's class, but has a single layer.
    return target && (config.contains("text_config") || namesAModel) &&
           valueAt(target->values, "num_hidden_layers") != 1 && !config.contains("block_size") &&
           !config.contains("eagle_config") && !config.contains("eagle_aux_hidden_state_layer_ids");
}

bool Target::hasSizesOf(const Target& other) const
{
    for (const char* key :
         {"hidden_size", "num_hidden_layers", "vocab_size", "num_attention_heads", "num_key_value_heads", "head_dim"}) {
        if (values.contains(key) && other.values.contains(key) && values[key] != other.values[key])
            return false;
    }
    return true;
}

std::string Target::title() const
{
    if (isKnown)
        return stringOf(valueAt(values, "name"));
    // A recording names its target by the path that was recorded.
    const Location path = folder.isValid() ? folder : localFile(name);
    return modelFolderName(path.name() == "config.json" ? path.parent() : path);
}

} // namespace sw
