#pragma once

#include "core/base/strings.h"
#include "core/checkpoint/checkpoint.h"
#include "core/inference/fields/fieldspec.h"

namespace sw {

/// One place where a config states a field.
struct Spelling {
    std::string path;
    Json written;
    /// In the field's type and numbering; nothing if `written` cannot be read so.
    std::optional<Json> value;

    /// Whether transformers 5 would refuse the way that it is written, as it does 5120.0 for a size.
    bool isMistyped(const FieldSpec& spec) const;
};

/// Each spelling of the field that `config` has, the one that wins first. A null states nothing, unless the field is
/// nullable.
std::vector<Spelling> spellingsIn(const Json& config, const FieldSpec& spec);

/// The different values among them, in the same order.
std::vector<Json> distinctValues(const std::vector<Spelling>& spellings);

/// Gives each spelling that `config` has this value. One that already has it stays as it is written.
void updateSpellings(Json& config, const FieldSpec& spec, const Json& value);
/// The same, and adds the spellings that an export writes.
void writeField(Json& config, const FieldSpec& spec, const Json& value);
void eraseField(Json& config, const FieldSpec& spec);

/// The file that an `auto_map` entry such as `dflash.DFlashDraftModel` names.
inline std::string pythonFileOf(const std::string& reference)
{
    return reference.substr(0, reference.find('.')) + ".py";
}

/// The file that `auto_map.AutoConfig` names, if the checkpoint's folder lacks it. That makes transformers fail,
/// whereas a dangling `AutoModel` harms nothing.
inline std::string missingConfigCode(const Json& config, const Checkpoint& checkpoint)
{
    const std::string reference = stringOf(valueAt(config, "auto_map.AutoConfig"));
    const bool isLocal = !reference.empty() && !contains(reference, "--");
    return isLocal && !checkpoint.entry(pythonFileOf(reference)) ? pythonFileOf(reference) : std::string();
}

} // namespace sw
