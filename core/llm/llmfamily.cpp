#include "core/llm/llmfamily.h"

#include "core/roles/namepatterns.h"

#include <algorithm>
#include <set>

namespace sw {

namespace {

const Json& modelParts()
{
    static const Json parts = [] {
        Json all = parseResource("models/layers.json").at("parts");
        all.update(parseResource("models/vision.json").at("parts"));
        all.update(parseResource("models/families.json").at("parts"));
        return all;
    }();
    return parts;
}

/// A type without defaults is only said to share some family's names, so nothing else is ruled out for it.
std::string typeWith(const char* key, const Json& value)
{
    for (const Json& part : modelParts()) {
        for (const Json& type : valueAt(part, "types")) {
            if (type[key] == value && type.contains("defaults"))
                return stringOf(type["name"]);
        }
    }
    return {};
}

void eraseEntries(Json& list, const std::function<bool(const Json&)>& isUnwanted)
{
    if (list.is_array())
        std::erase_if(list.get_ref<Json::array_t&>(), isUnwanted);
}

/// Lists grow, objects merge and anything else is replaced. A tensor replaces the one with its name and kinds,
/// and the stacks of a part that names the closing tensor replace those before.
void addPart(Json& family, const std::string& name)
{
    const Json& part = modelParts().at(name);
    for (const std::string& inner : stringsOf(valueAt(part, "parts")))
        addPart(family, inner);
    for (const std::string& unwanted : stringsOf(valueAt(part, "without")))
        eraseEntries(family["tensors"], [&](const Json& one) { return patternHolds(stringOf(one["name"]), unwanted); });
    for (const Json& tensor : valueAt(part, "tensors")) {
        eraseEntries(family["tensors"], [&](const Json& one) {
            return one["name"] == tensor["name"] && valueAt(one, "in") == valueAt(tensor, "in");
        });
    }
    for (auto entry = part.begin(); entry != part.end(); ++entry) {
        Json& merged = family[entry.key()];
        const bool startsAfresh = entry.key() == "stacks" && part.contains("closing");
        if (merged.is_object() && entry->is_object())
            merged.update(*entry, true);
        else if (merged.is_array() && entry.key() != "types" && entry.key() != "roots" && !startsAfresh)
            merged.insert(entry.key() == "usual" ? merged.begin() : merged.end(), entry->begin(), entry->end());
        else
            merged = *entry;
    }
}

/// A part may hold tensors that only one kind of layer has, such as the dense MLP of a mixture of experts.
void restrictToKinds(Json& family)
{
    const Json only = valueAt(family, "only");
    for (auto rule = only.begin(); rule != only.end(); ++rule) {
        for (Json& tensor : family["tensors"]) {
            if (stringOf(tensor["name"]).starts_with(rule.key()))
                tensor["in"].push_back(*rule);
        }
    }
}

/// Gives another stack the layers of the model's own.
void repeatLayers(Json& family)
{
    const std::string start = stringOf(valueAt(family, "repeatUnder"));
    if (start.empty())
        return;
    for (Json tensor : Json(family["tensors"])) {
        if (const std::string name = stringOf(tensor["name"]); name.starts_with("layers.")) {
            tensor["name"] = start + name;
            family["tensors"].push_back(std::move(tensor));
        }
    }
}

std::set<std::string> keysInUse(const Json& family, const TensorLayout& layout)
{
    std::set<std::string> keys;
    for (const TensorSpec& tensor : layout.tensors) {
        for (const Dimension& axis : tensor.shape)
            keys.insert(axis.keys().begin(), axis.keys().end());
    }
    for (const auto& [key, formula] : layout.splits)
        keys.insert(formula.keys().begin(), formula.keys().end());
    for (const auto& [key, formula] : layout.equalities)
        keys.insert(key);
    for (const auto& [stack, key] : layout.stacks)
        keys.insert(key);
    for (const auto& field : family.at("fields").items())
        keys.insert(field.key());
    for (const Json& usual : family.at("usual")) {
        for (const auto& value : usual.at("values").items())
            keys.insert(value.key());
    }
    return keys;
}

/// Moves a field's paths into `text_config`. An `outer` field stays, and one for `both` levels is in each.
void nestPaths(Json& entry)
{
    const std::string level = stringOf(valueAt(entry, "level"));
    if (level == "outer")
        return;
    entry.emplace("write", Json::array({entry["key"]}));
    for (const char* list : {"write", "read"}) {
        const std::vector<std::string> paths = stringsOf(entry[list]);
        entry[list] = level == "both" ? Json(paths) : Json::array();
        for (const std::string& path : paths)
            entry[list].push_back("text_config." + path);
    }
    if (level != "both")
        entry.erase("readBy");
}

/// The values of published models come before a field's own rules of thumb.
void addUsualValues(FieldSpec& spec, const Json& family)
{
    std::vector<Rule> rules;
    for (const Json& usual : family.at("usual")) {
        if (const Json* value = findPath(usual.at("values"), spec.key)) {
            rules.push_back(
                {.when = valueAt(usual, "when"),
                 .value = *value,
                 .why = say("The tensors do not show it. This is the value of %1.", say(stringOf(usual.at("like"))))});
        }
    }
    // Tokens that the model's own files name are better evidence than those of another model.
    spec.guesses.insert(spec.type == FieldType::TokenIds ? spec.guesses.end() : spec.guesses.begin(), rules.begin(),
                        rules.end());
    // A guess must not change what a working config means by leaving a key out.
    for (Rule& rule : spec.guesses) {
        if (spec.isOptional && spec.requiredWhen.is_null())
            rule.when["described"] = false;
    }
}

void addTypeRules(FieldSpec& spec, const Json& types)
{
    for (const Json& type : types) {
        for (const Json& hint : valueAt(type, "hints")) {
            spec.guesses.push_back(
                {.when = hint,
                 .value = type.at("name"),
                 .why = say("Several types have these tensor names. These sizes are typical of this one.")});
        }
    }
    const Text why = types.size() > 1
                         ? say("Several types have these tensor names and shapes. This is the commonest.")
                         : say("The tensors that can be read fit this type, but they are not exactly its own.");
    for (const Json& type : types)
        spec.guesses.push_back({.value = type.at("name"), .why = why});
}

} // namespace

LlmFamily LlmFamily::load(const std::string& name)
{
    Json file = Json::object();
    addPart(file, "decoder");
    addPart(file, name);
    restrictToKinds(file);
    repeatLayers(file);
    LlmFamily family{.name = name,
                     .title = say(stringOf(file["title"])),
                     .layout = TensorLayout::fromJson(file),
                     .roots = stringsOf(file["roots"]),
                     .isPublishedBare = file["bare"] == true,
                     .isNested = file["nested"] == true,
                     .ropePath = stringOf(file["rope"]),
                     .constants = file["constants"],
                     .cycle = file["cycle"],
                     .perLayerKeys = file["perLayer"]};
    for (const Json& type : file["types"]) {
        Json defaults = valueAt(type, "defaults");
        if (defaults.is_object())
            defaults.insert(file["defaults"].begin(), file["defaults"].end());
        family.types.push_back({stringOf(type.at("name")), stringOf(type.at("class")), std::move(defaults)});
    }

    const std::set<std::string> keys = keysInUse(file, family.layout);
    Json table = parseResource("models/fields.json");
    for (Json& entry : table["fields"]) {
        const std::string key = stringOf(entry["key"]);
        const Json& changes = valueAt(file["fields"], key);
        if (!keys.contains(key) || changes == false)
            continue;
        if (changes.is_object())
            entry.update(changes);
        entry.emplace("default", "=defaults." + key);
        entry["risk"] = table["risks"].value(stringOf(entry["risk"]), entry["risk"]);
        if (family.isNested)
            nestPaths(entry);
        for (const char* limit : {"divides", "atMost"}) {
            if (entry.contains(limit))
                family.limits[key][limit] = entry[limit];
        }
        FieldSpec& spec = family.fields.emplace_back(FieldSpec::fromJson(entry));
        addUsualValues(spec, file);
        if (key == "model_type")
            addTypeRules(spec, file["types"]);
    }
    return family;
}

bool LlmFamily::knowsType(const std::string& type)
{
    return !typeWith("name", type).empty();
}

std::string LlmFamily::typeOfClass(const Json& architecture)
{
    return typeWith("class", architecture);
}

void LlmFamily::allowFillerBiases()
{
    types.push_back({"qwen2", "Qwen2ForCausalLM", Json()});
    for (FieldSpec& spec : fields) {
        if (spec.key == "model_type")
            spec.guesses.push_back({.value = types.back().name});
        if (spec.key != "attention_bias" && spec.key != "mlp_bias")
            continue;
        spec.proofs.clear();
        spec.guesses.push_back(
            {.value = true,
             .why = say("Biases are stored, but AutoGPTQ also writes them, as zeros, for a model that has none.")});
        spec.guesses.push_back({.value = false});
    }
}

const LlmFamily::Type* LlmFamily::findType(const Json& type) const
{
    const auto found = std::ranges::find(types, stringOf(type), &Type::name);
    return found == types.end() ? nullptr : &*found;
}

} // namespace sw
