#include "core/config/field.h"

#include <algorithm>
#include <array>

namespace sw {

std::string_view originName(Origin origin)
{
    return std::array{"unknown", "guess", "matched", "config", "target", "proven", "edited"}[static_cast<int>(origin)];
}

Text originLabel(Origin origin)
{
    return std::array{say("unknown"), say("guess"),  say("matched"), say("config"),
                      say("target"),  say("proven"), say("edited")}[static_cast<int>(origin)];
}

Text originMeaning(Origin origin)
{
    switch (origin) {
    case Origin::Guess: return say("A rule of thumb, which may be wrong.");
    case Origin::Matched: return say("The published value of a known checkpoint that fits this one.");
    case Origin::Config: return say("Read from the existing config.json.");
    case Origin::Target: return say("Must equal the target model's.");
    case Origin::Proven: return say("Follows from the tensors.");
    case Origin::Edited: return say("Set by you.");
    case Origin::Unknown: break;
    }
    return say("There is no basis for a value.");
}

void Claim::offer(const Json& alternative)
{
    if (!alternative.is_null() && alternative != value &&
        std::ranges::find(alternatives, alternative) == alternatives.end())
        alternatives.push_back(alternative);
}

const Field* findField(const Fields& fields, std::string_view key)
{
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

const Json& currentValue(const Fields& fields, std::string_view key)
{
    static const Json null;
    const Field* field = findField(fields, key);
    return field && field->isUsed ? field->current.value : null;
}

} // namespace sw
