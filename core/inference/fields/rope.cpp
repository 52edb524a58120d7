#include "core/inference/fields/rope.h"

namespace sw {

Json ropeScalingIn(const Json& object)
{
    if (!object.is_object())
        return {};
    const std::string type = stringOf(valueAt(object, object.contains("rope_type") ? "rope_type" : "type"));
    if (type.empty() || type == "default" || type == "mrope")
        return {};
    Json scaling = object;
    for (const char* key : {"type", "rope_theta", "partial_rotary_factor", "mrope_section", "mrope_interleaved"})
        scaling.erase(key);
    scaling["rope_type"] = type;
    return scaling;
}

void writeRope(Json& config, const Json& base, const Json& scaling)
{
    const Json active = ropeScalingIn(scaling);
    Json parameters = active.is_null() ? Json{{"rope_type", "default"}} : active;
    parameters["rope_theta"] = base;
    config["rope_theta"] = base;
    config["rope_parameters"] = std::move(parameters);
    if (active.is_null())
        config.erase("rope_scaling");
    else
        config["rope_scaling"] = active;
}

} // namespace sw
