#include "core/drafting/network/settings.h"

#include "core/evidence/acceptance/measurement.h"
#include "core/inference/fields/fieldvalue.h"

namespace sw {

DraftSettings DraftSettings::from(const Json& fields, std::size_t reach)
{
    DraftSettings settings{.taps = fields.at(setting::kTaps).get<std::vector<std::size_t>>(),
                           .mask = fields.at(setting::kMask).get<std::size_t>(),
                           .block = fields.at(setting::kBlock).get<std::size_t>(),
                           .predictsFromAnchor = valueAt(fields, setting::kFromAnchor) == true,
                           .ropeBase = fields.at(setting::kRopeBase).get<double>()};
    const Json& causal = valueAt(fields, setting::kCausal);
    for (const Json& type : fields.at(setting::kLayerTypes)) {
        const bool slides = type == kSlidingAttention;
        const std::size_t window = slides ? fields.at(setting::kWindow).get<std::size_t>() : reach;
        settings.layers.push_back(
            {causal.is_null() ? slides : causal == true, window < reach ? window : std::size_t{1} << 40});
    }
    return settings;
}

} // namespace sw
