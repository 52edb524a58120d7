#include "core/inference/fields/spellings.h"

#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {

bool Spelling::isMistyped(const FieldSpec& spec) const
{
    if (spec.type == FieldType::Number)
        return !written.is_number();
    const auto clean = coerceValue(spec, written);
    return !clean || dumpJson(*clean) != dumpJson(written);
}

std::vector<Spelling> spellingsIn(const Json& config, const FieldSpec& spec)
{
    std::vector<Spelling> spellings;
    for (const std::string& path : spec.readPaths) {
        const Json* written = findPath(config, path);
        if (!written || (written->is_null() && (!spec.isNullable || spec.handler)))
            continue;
        auto value = coerceValue(spec, *written);
        if (value)
            value = shiftedIds(std::move(*value), -spec.offsetAt(path));
        spellings.push_back({path, *written, std::move(value)});
        if (spec.handler)
            break;
    }
    return spellings;
}

std::vector<Json> distinctValues(const std::vector<Spelling>& spellings)
{
    std::vector<Json> values;
    for (const Spelling& spelling : spellings) {
        if (spelling.value && std::ranges::find(values, *spelling.value) == values.end())
            values.push_back(*spelling.value);
    }
    return values;
}

void writeField(Json& config, const FieldSpec& spec, const Json& value)
{
    if (spec.handler)
        return spec.handler->write(config, value);
    for (const std::string& path : spec.writePaths)
        setPath(config, path, shiftedIds(value, spec.offsetAt(path)));
}

void eraseField(Json& config, const FieldSpec& spec)
{
    for (const std::string& path : spec.readPaths)
        erasePath(config, path);
}

Json ropeScalingIn(const Json& object)
{
    if (!object.is_object())
        return {};
    const std::string type = stringOf(valueAt(object, object.contains("rope_type") ? "rope_type" : "type"));
    if (type.empty() || type == "default" || type == "mrope")
        return {};
    Json scaling = object;
    for (const char* key : {"type", "rope_theta", "partial_rotary_factor", "mrope_section", "mrope_interleaved"})
        scaling.erase(key);
    scaling["rope_type"] = type;
    return scaling;
}

void writeRope(Json& config, const Json& base, const Json& scaling)
{
    const Json active = ropeScalingIn(scaling);
    Json parameters = active.is_null() ? Json{{"rope_type", "default"}} : active;
    parameters["rope_theta"] = base;
    config["rope_theta"] = base;
    config["rope_parameters"] = std::move(parameters);
    if (active.is_null())
        config.erase("rope_scaling");
    else
        config["rope_scaling"] = active;
}

} // namespace sw
