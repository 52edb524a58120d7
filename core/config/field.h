#pragma once

#include "core/config/fieldspec.h"

namespace sw {

/// How a value is known, from the weakest to the one that wins.
enum class Origin { Unknown, Guess, Matched, Config, Target, Proven, Edited };

/// The stable name, as in JSON.
std::string_view originName(Origin origin);
Text originLabel(Origin origin);
Text originMeaning(Origin origin);

/// A value and how we know it.
struct Claim {
    Json value;
    Origin origin = Origin::Unknown;
    Text evidence;
    std::vector<std::string> tensors;
    std::vector<Json> alternatives;

    bool isKnown() const { return origin != Origin::Unknown; }
    bool isCertain() const { return origin == Origin::Proven || origin == Origin::Target; }
    /// Adds an alternative, unless it is null, the value itself or already there.
    void offer(const Json& alternative);
};

struct Field {
    const FieldSpec* spec = nullptr;
    /// What it would be without the user's edit.
    Claim inferred;
    /// What an export writes.
    Claim current;
    /// What it would be without the edit and without the existing config.
    Claim independent;
    /// What the existing config says.
    std::optional<Json> configured;
    /// False for a field with no effect just now, such as the window when no layer slides.
    bool isUsed = true;
    /// Whether an export needs a value for it.
    bool isRequired = true;
    /// A few words about the current value, such as the text of a token.
    Text remark;

    const std::string& key() const { return spec->key; }
    /// Whether there is anything to show: an optional field that nothing speaks for has not.
    bool isRelevant() const { return isRequired || (isUsed && current.isKnown()); }
};

using Fields = std::vector<Field>;

const Field* findField(const Fields& fields, std::string_view key);
/// Null where the field is absent, unused or unknown.
const Json& currentValue(const Fields& fields, std::string_view key);

} // namespace sw
