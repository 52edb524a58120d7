#include "core/inference/fields/rope.h"

#include "core/base/strings.h"

namespace sw {
namespace {

std::string ropeTypeIn(const Json& object)
{
    return stringOf(valueAt(object, object.contains("rope_type") ? "rope_type" : "type"));
}

} // namespace

Json ropeScalingIn(const Json& object)
{
    const std::string type = ropeTypeIn(object);
    if (type.empty() || type == "default" || type == "mrope")
        return {};
    Json scaling = object;
    for (const char* key : {"type", "rope_theta", "partial_rotary_factor", "mrope_section", "mrope_interleaved"})
        scaling.erase(key);
    scaling["rope_type"] = type;
    return scaling;
}

Text problemWithRopeScaling(const Json& scaling, bool hasOwnCode)
{
    static const Json types = parseResource("rope-types.json").at("types");
    const std::string type = ropeTypeIn(scaling);
    if (type.empty())
        return say("rope_scaling needs a rope_type, such as yarn.");
    std::vector<Text> problems;
    if (!types.contains(type) && !hasOwnCode)
        problems.push_back(say("rope_scaling has the type “%1”, which no engine knows. The usual ones are yarn, "
                               "llama3, linear and dynamic.",
                               type));
    if (const Json& factor = valueAt(scaling, "factor"); !factor.is_null() && (!factor.is_number() || factor <= 0))
        problems.push_back(say("The factor of rope_scaling must be a number above zero, not %1.", dumpJson(factor)));
    std::vector<std::string> absent = stringsOf(types.value(type, Json()));
    std::erase_if(absent, [&](const std::string& key) { return scaling.contains(key); });
    if (!absent.empty() && !hasOwnCode)
        problems.push_back(say("rope_scaling of the type %1 needs %2.", type, join(absent, ", ")));
    return sentences(problems);
}

Json withRopeScaling(Json object, const Json& scaling)
{
    if (!object.is_object())
        object = Json::object();
    const Json before = ropeScalingIn(object);
    const Json after = ropeScalingIn(scaling);
    if (before == after && !ropeTypeIn(object).empty()) {
        object.emplace("rope_type", ropeTypeIn(object) == "mrope" ? "default" : ropeTypeIn(object));
        return object;
    }
    for (const auto& old : before.items())
        object.erase(old.key());
    for (const char* key : {"type", "factor"})
        object.erase(key);
    object.update(after.is_null() ? Json{{"rope_type", "default"}} : after);
    return object;
}

void writeRope(Json& config, const Json& base, const Json& scaling)
{
    // transformers 5 reads rope_scaling in place of rope_parameters, so the two must say the same.
    const bool hasOldObject = !valueAt(config, "rope_scaling").empty();
    Json parameters = withRopeScaling(valueAt(config, hasOldObject ? "rope_scaling" : "rope_parameters"), scaling);
    if (hasOldObject ? ropeScalingIn(config["rope_scaling"]) != ropeScalingIn(scaling) ||
                           ropeTypeIn(config["rope_scaling"]).empty()
                     : !ropeScalingIn(scaling).is_null()) {
        config["rope_scaling"] = parameters;
        config["rope_scaling"].erase("rope_theta");
        if (config["rope_scaling"] == Json{{"rope_type", "default"}})
            config.erase("rope_scaling");
    }
    config["rope_theta"] = parameters["rope_theta"] =
        valueAt(config, "rope_theta") == base ? config["rope_theta"] : base;
    config["rope_parameters"] = std::move(parameters);
}

} // namespace sw
