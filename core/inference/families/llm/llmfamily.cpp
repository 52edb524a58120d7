#include "core/inference/families/llm/llmfamily.h"
#include "core/inference/families/familyfile.h"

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
    for (const auto& field : family.at("usesFields").items())
        keys.insert(field.key());
    for (const Json& usual : family.at("usual")) {
        expectKeys(usual, "like when values source");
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
}

void addTypeRules(FieldSpec& spec, const Json& types)
{
    for (const Json& type : types) {
        for (const Json& hint : valueAt(type, "hints")) {
            spec.guesses.push_back(
                {.when = hint,
                 .value = type.at("name"),
                 .why = say("Several model types have these tensor names, but the sizes are typical of this one.")});
        }
    }
    const Text why =
        types.size() > 1
            ? say("Several types have these tensor names and shapes. This is the commonest.")
            : say("Of the types that Shapewright knows, only this one has these tensor names. Another may share them.");
    // Types with the same tensors compute differently, so the choice matters only where there is one.
    spec.harm = types.size() > 1 ? Harm::Severe : Harm::Low;
    for (const Json& type : types)
        spec.guesses.push_back({.value = type.at("name"), .why = why});
}

} // namespace

LlmFamily LlmFamily::load(const std::string& name, const std::string& variant)
{
    Json file = assembleFamily({"decoder", variant.empty() ? name : variant},
                               [](const auto& part) { return modelParts().at(part); });
    LlmFamily family{.name = name,
                     .title = say(stringOf(file["title"])),
                     .layout = TensorLayout::fromJson(file),
                     .roots = stringsOf(file["roots"]),
                     .isPublishedBare = file["bare"] == true,
                     .isNested = file["nested"] == true,
                     .ropePath = stringOf(file["rope"]),
                     .constants = file["constants"],
                     .cycle = file["cycle"],
                     .perLayerKeys = file["perLayer"],
                     .layerCodes = file["layerCodes"]};
    for (const Json& type : file["moreTypes"])
        file["types"].push_back(type);
    for (const Json& type : file["types"]) {
        expectKeys(type, "name class otherClass defaults hints");
        Json defaults = valueAt(type, "defaults");
        if (defaults.is_object())
            defaults.insert(file["defaults"].begin(), file["defaults"].end());
        family.types.push_back({stringOf(type.at("name")), stringOf(type.at("class")),
                                stringOf(valueAt(type, "otherClass")), std::move(defaults)});
    }

    std::set<std::string> keys = keysInUse(file, family.layout);
    Json table = parseResource("models/fields.json");
    for (Json& entry : table["fields"]) {
        const std::string key = stringOf(entry["key"]);
        const Json& changes = valueAt(file["usesFields"], key);
        if (keys.erase(key) == 0 || changes == false)
            continue;
        if (changes.is_object())
            entry.update(changes);
        entry.emplace("default", "=defaults." + key);
        entry["risk"] = table["risks"].value(stringOf(entry["risk"]), entry["risk"]);
        if (family.isNested)
            nestPaths(entry);
        for (const char* limit : {"divides", "atMost", "entries", "below"}) {
            if (entry.contains(limit))
                family.limits[key][limit] = entry[limit];
            entry.erase(limit);
        }
        entry.erase("level");
        FieldSpec& spec = family.fields.emplace_back(FieldSpec::fromJson(entry));
        addUsualValues(spec, file);
        if (key == "model_type")
            addTypeRules(spec, file["types"]);
    }
    for (const std::string& key : keys) {
        if (file["usesFields"].contains(key))
            throw std::logic_error("a family uses the unknown field " + key);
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

const LlmFamily::Type* LlmFamily::findType(const Json& type) const
{
    const auto found = std::ranges::find(types, stringOf(type), &Type::name);
    return found == types.end() ? nullptr : &*found;
}

} // namespace sw
