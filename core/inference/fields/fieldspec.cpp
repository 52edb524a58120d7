#include "core/inference/fields/fieldspec.h"

#include "core/inference/shapes/sizesolver.h"

#include <algorithm>

namespace sw {

namespace {

constexpr std::string_view kTypeNames =
    "integer number real boolean string strings integers token-ids layer-types object";

} // namespace

FieldSpec FieldSpec::fromJson(const Json& entry)
{
    expectKeys(
        entry,
        "key type min max choices nullable label risk code mismatchCode harmlessMismatch rank optional requiredWhen "
        "optionalInConfig used proofs target guesses write read offsets readBy accept default defaultBy omitsDefault "
        "absent speculators harm loadsWithout replacesInvalid");
    const auto at = [&](std::string_view name) -> const Json& { return valueAt(entry, name); };
    FieldSpec spec;
    spec.key = stringOf(entry.at("key"));
    spec.type = enumNamed<FieldType>(entry.value("type", "integer"), kTypeNames);
    spec.minimum = integerOf(at("min")).value_or(spec.type == FieldType::Integer ? 1 : 0);
    spec.maximum = integerOf(at("max")).value_or(kMaxSize - 1);
    spec.choices = stringsOf(at("choices"));
    spec.isNullable = at("nullable") == true;
    spec.label = at("label").is_string() ? say(stringOf(at("label"))) : Text::literal(spec.key);
    spec.risk = say(stringOf(at("risk")));
    spec.harm = enumNamed<Harm>(entry.value("harm", "some"), "none low some severe");
    if (at("code").is_string())
        spec.invalidCode = codeNamed(stringOf(at("code")));
    if (at("mismatchCode").is_string())
        spec.mismatchCode = codeNamed(stringOf(at("mismatchCode")));
    spec.harmlessMismatch = stringOf(at("harmlessMismatch"));
    spec.rank = static_cast<int>(integerOf(at("rank")).value_or(0));
    spec.isOptional = at("optional") == true;
    spec.requiredWhen = at("requiredWhen");
    spec.isOptionalInConfig = at("optionalInConfig") == true;
    spec.loadsWithout = at("loadsWithout") == true;
    spec.replacesInvalid = at("replacesInvalid") == true;
    spec.usedWhen = at("used");
    spec.proofs = Rule::listFromJson(at("proofs"));
    spec.targetKey = stringOf(at("target"));
    spec.guesses = Rule::listFromJson(at("guesses"));

    spec.writePaths = at("write").is_array() ? stringsOf(at("write")) : std::vector{spec.key};
    spec.readPaths = spec.writePaths;
    for (std::string& path : stringsOf(at("read")))
        spec.readPaths.push_back(std::move(path));
    if (at("offsets").is_object())
        at("offsets").get_to(spec.offsets);
    if (at("readBy").is_object())
        at("readBy").get_to(spec.readBy);
    spec.alsoAccepts = Rule::listFromJson(at("accept"));
    if (const Json* assumed = findPath(entry, "default"))
        spec.engineDefault = *assumed;
    if (at("defaultBy").is_object())
        at("defaultBy").get_to(spec.defaultBy);
    spec.omitsDefault = at("omitsDefault") == true;
    spec.whenAbsent = say(stringOf(at("absent")));
    if (at("speculators").is_string())
        spec.speculatorsPath = stringOf(at("speculators"));
    else if (!spec.writePaths.empty())
        spec.speculatorsPath = "transformer_layer_config." + spec.key;
    if (spec.speculatorsPath.empty())
        spec.readBy["speculators"] = {};
    return spec;
}

std::int64_t FieldSpec::offsetAt(const std::string& path) const
{
    const auto found = offsets.find(path);
    return found == offsets.end() ? 0 : found->second;
}

const FieldSpec* findSpec(const std::vector<FieldSpec>& specs, std::string_view key)
{
    const auto found = std::ranges::find(specs, key, &FieldSpec::key);
    return found == specs.end() ? nullptr : &*found;
}

} // namespace sw
