#include "core/inference/fields/claim.h"

#include <algorithm>
#include <array>

namespace sw {

std::span<const OriginInfo> origins()
{
    static const auto rows = std::to_array<OriginInfo>({
        {Origin::Unknown, "unknown", say("unknown"), say("There is no basis for a value.")},
        {Origin::Guess, "guess", say("guess"), say("A rule of thumb, which may be wrong.")},
        {Origin::Matched, "matched", say("matched"),
         say("This checkpoint was identified as a published one, and this is its published value.")},
        {Origin::Config, "config", say("config"), say("Read from config.json, a GGUF header or a trainer's record.")},
        {Origin::Measured, "measured", say("measured"),
         say("Running the drafter showed the other values to be worse, except those listed as alternatives.")},
        {Origin::Target, "target", say("target"), say("Must equal the target model's."), true},
        {Origin::Proven, "proven", say("proven"), say("Follows from the tensors."), true},
        {Origin::Edited, "edited", say("edited"), say("Set by you.")},
    });
    static_assert(std::tuple_size_v<decltype(rows)> == static_cast<std::size_t>(Origin::Edited) + 1);
    return rows;
}

void Claim::offer(const Json& alternative)
{
    if (!alternative.is_null() && alternative != value &&
        std::ranges::find(alternatives, alternative) == alternatives.end())
        alternatives.push_back(alternative);
}

} // namespace sw
