#include "app/cli/frame/packingjson.h"

namespace sw::cli {
namespace {

Json schemeJson(const QuantScheme& scheme)
{
    const bool isGrouped = scheme.scaling == Scaling::Group && scheme.groupSize > 0;
    return {{"format", scheme.formatName()},
            {"bits", scheme.bits > 0 ? Json(scheme.bits) : Json()},
            {"scaling", scheme.scalingName()},
            {"group_size", isGrouped ? Json(scheme.groupSize) : Json()},
            {"block_size", scheme.scaling == Scaling::Block ? Json{scheme.blockRows, scheme.groupSize} : Json()}};
}

} // namespace

Json quantisationJson(const WeightSet& weights)
{
    Json list = Json::array();
    for (const auto& [scheme, modules, parameters] : weights.quantised().schemes())
        list.emplace_back(schemeJson(scheme)).update({{"modules", modules}, {"parameter_count", parameters}});
    return list;
}

Json packingJson(const Packing& packing)
{
    Json json = schemeJson(packing.scheme);
    json["logical_shape"] = packing.shape.empty() ? Json() : Json(packing.shape);
    return json;
}

} // namespace sw::cli
