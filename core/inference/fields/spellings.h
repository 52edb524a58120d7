#pragma once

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

void writeField(Json& config, const FieldSpec& spec, const Json& value);
void eraseField(Json& config, const FieldSpec& spec);

} // namespace sw
