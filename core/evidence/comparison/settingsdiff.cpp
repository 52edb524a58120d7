#include "core/evidence/comparison/settingsdiff.h"

#include "core/evidence/comparison/valuediff.h"

namespace sw {
namespace {

struct StatedSettings {
    /// By field, what the config, the header or the tensors give.
    Json values = Json::object();
    /// The fields that would be missed if the other side lacked them.
    std::set<std::string> needed;
    bool hasFields = false;

    explicit StatedSettings(const Opened& side)
    {
        const Resolution resolution = side.analysis->resolve(side.context, {});
        hasFields = !resolution.fields.empty();
        for (const Field& field : resolution.fields) {
            const FieldSpec& spec = *field.spec;
            const Claim& claim = field.beforeEdit;
            // The tensors' rows show the dtype. GGUF has its own names for models, and takes tokens from the tokenizer.
            const bool isComparable = spec.harm != Harm::None && !spec.writePaths.empty() &&
                                      spec.type != FieldType::TokenIds && spec.key != "dtype" &&
                                      spec.key != "architectures" && spec.key != "model_type";
            if (!field.isUsed || !isComparable || (claim.origin < Origin::Config && !field.configured))
                continue;
            // A converter takes an exported guess as it takes any value.
            const Json& value = values[spec.key] = claim.origin < Origin::Config ? *field.configured : claim.value;
            const bool isDefault = spec.engineDefault && valueOrFact(*spec.engineDefault, resolution.facts) == value;
            if (!claim.isCertain() && !isDefault && !value.is_null() && !spec.isOptionalInConfig)
                needed.insert(spec.key);
        }
        for (const auto& [key, recorded] : side.analysis->record().values) {
            if (!hasFields && !recorded.rule)
                values[key] = recorded.claim.value;
        }
    }
};

} // namespace

std::optional<std::vector<ConfigDifference>> diffSettings(const Opened& before, const Opened& after)
{
    const Checkpoint& first = before.analysis->checkpoint;
    const Checkpoint& second = after.analysis->checkpoint;
    if (shareNames(first, second))
        return diffConfigs(first.files.front().details.metadata, second.files.front().details.metadata);
    const auto statesSettings = [](const Opened& side) {
        return side.context.config() || !side.analysis->record().values.empty();
    };
    const StatedSettings old(before);
    const StatedSettings now(after);
    if (!statesSettings(before) || !statesSettings(after) || old.values.empty() || now.values.empty())
        return std::nullopt;
    std::vector<ConfigDifference> differences = diffConfigs(old.values, now.values);
    // Where a side has no fields, we do not know all its keys, and so not what it lacks.
    std::erase_if(differences, [&](const ConfigDifference& one) {
        const std::string key = one.path.substr(0, one.path.find('.'));
        const bool isOnBoth = old.values.contains(key) && now.values.contains(key);
        return !isOnBoth && !(old.hasFields && now.hasFields && (old.needed.contains(key) || now.needed.contains(key)));
    });
    return differences;
}

} // namespace sw
