#pragma once

#include "core/inference/fields/fieldspec.h"

#include <algorithm>

namespace sw {

struct Field {
    const FieldSpec* spec = nullptr;
    /// What it would be without the existing config and without the user's edit.
    Claim withoutConfig;
    Claim beforeEdit;
    /// What an export writes.
    Claim effective;
    /// What the existing config says, and what the spec's handler finds wrong with that.
    std::optional<Json> configured;
    std::optional<Misfit> misfit;
    /// What the GGUF header or the trainer's record says.
    std::optional<Json> recorded;
    /// Whether `beforeEdit` is the config's own value, and whether the config gives it by leaving the key out.
    bool isFromConfig = false;
    bool isLeftOut = false;
    /// Whether a measurement replaced the value that the config or the catalogue gives.
    bool isOverruled = false;
    /// Whether the user chose its departure from the published value, now or at an earlier export.
    bool departsDeliberately = false;
    /// False for a field with no effect just now, such as the window when no layer slides.
    bool isUsed = true;
    /// Whether an export needs a value for it.
    bool isRequired = true;
    /// A few words about the effective value, such as the text of a token.
    Text remark;

    const std::string& key() const { return spec->key; }
    /// Whether a wrong value is likely and harmful enough to need the user.
    bool matters() const { return spec->matters() && !effective.isSafeDefault; }
    /// Whether the checkpoint is identified, and was published with another value.
    bool departs() const
    {
        return isUsed && spec->harm != Harm::None && withoutConfig.origin == Origin::Matched &&
               effective.value != withoutConfig.value;
    }
    /// Whether the value is the one that the config gives, however it does so.
    bool keepsConfigValue() const { return isFromConfig && effective.value == beforeEdit.value; }
    /// Whether there is anything to show: an optional field without a value is left out.
    bool isRelevant() const { return isRequired || (isUsed && effective.isKnown()); }
};

using Fields = std::vector<Field>;

inline const Field* findField(const Fields& fields, std::string_view key)
{
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

/// Null where the field is absent, unused or unknown.
inline const Json& effectiveValue(const Fields& fields, std::string_view key)
{
    const Field* field = findField(fields, key);
    return field && field->isUsed ? field->effective.value : nullJson();
}

} // namespace sw
