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

void updateSpellings(Json& config, const FieldSpec& spec, const Json& value)
{
    for (const Spelling& spelling : spellingsIn(config, spec)) {
        if (spelling.value != value || spelling.isMistyped(spec))
            setPath(config, spelling.path, shiftedIds(value, spec.offsetAt(spelling.path)));
    }
}

void writeField(Json& config, const FieldSpec& spec, const Json& value)
{
    if (spec.handler)
        return spec.handler->write(config, value);
    updateSpellings(config, spec, value);
    for (const std::string& path : spec.writePaths) {
        if (valueAt(config, path).is_null())
            setPath(config, path, shiftedIds(value, spec.offsetAt(path)));
    }
}

void eraseField(Json& config, const FieldSpec& spec)
{
    for (const std::string& path : spec.readPaths)
        erasePath(config, path);
}

} // namespace sw
