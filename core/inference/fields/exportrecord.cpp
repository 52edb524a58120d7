#include "core/inference/fields/exportrecord.h"

namespace sw {

ExportRecord ExportRecord::in(const Json& config)
{
    const Json& stored = valueAt(config, kKey);
    // A later version's guesses are guesses still.
    if (integerOf(valueAt(stored, "version")) < kVersion)
        return {};
    const auto objectAt = [&](const char* key) {
        return valueAt(stored, key).is_object() ? stored[key] : Json::object();
    };
    return {objectAt("guesses"), objectAt("departures"), valueAt(stored, "own") == true};
}

ExportRecord ExportRecord::of(const Fields& fields, ConfigFormat format)
{
    ExportRecord record;
    for (const Field& field : fields) {
        const FieldSpec& spec = *field.spec;
        if (!field.isUsed || field.effective.isSafeDefault ||
            (format == ConfigFormat::Speculators && spec.speculatorsPath.empty() && !spec.writePaths.empty()))
            continue;
        if (field.effective.origin == Origin::Guess)
            record.guesses[field.key()] = field.effective.value;
        else if (field.departsDeliberately)
            record.departures[field.key()] = field.effective.value;
    }
    return record;
}

bool ExportRecord::hasGuess(const std::string& key, const Json& value) const
{
    return guesses.contains(key) && guesses[key] == value;
}

bool ExportRecord::hasDeparture(const std::string& key, const Json& value) const
{
    return departures.contains(key) && departures[key] == value;
}

void ExportRecord::writeTo(Json& config) const
{
    if (integerOf(valueAt(valueAt(config, kKey), "version")) > kVersion)
        return;
    Json stored = Json::object();
    if (!guesses.empty())
        stored["guesses"] = guesses;
    if (!departures.empty())
        stored["departures"] = departures;
    if (isOwn)
        stored["own"] = true;
    if (!stored.empty()) {
        stored["version"] = kVersion;
        config[kKey] = std::move(stored);
    } else {
        config.erase(kKey);
    }
}

} // namespace sw
