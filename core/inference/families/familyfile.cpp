#include "core/inference/families/familyfile.h"

#include "core/base/strings.h"
#include "core/checkpoint/roles/namepatterns.h"

#include <algorithm>

namespace sw {
namespace {

constexpr std::string_view kPartKeys =
    // For every family
    "about source title parts without tensors aliases equal splits stack stacks choices extraKind closing ignored "
    "units whenMissing whenUnexpected only repeatUnder "
    // For drafters
    "kind heading fields limits checks distinguishing targetOnly targetRope claimTensors variantsLack attentionSizes "
    "usualTapCount nestedIds speculators launch proposals "
    // For language models
    "usesFields types moreTypes defaults usual roots bare nested rope constants cycle perLayer layerCodes";

const std::vector<std::string> kGrowingLists = {"tensors", "choices",      "splits", "ignored",
                                                "stacks",  "variantsLack", "limits"};

void eraseTensors(Json& family, const std::function<bool(const Json&)>& isUnwanted)
{
    std::erase_if(family["tensors"].get_ref<Json::array_t&>(), isUnwanted);
}

/// An entry amends the one with the same key, or joins the list: at its end, or `before` the field named.
void amendFields(Json& fields, const Json& changes)
{
    const auto find = [&](const Json& key) {
        return std::find_if(fields.begin(), fields.end(), [&](const Json& field) { return field["key"] == key; });
    };
    for (Json change : changes) {
        const auto same = find(change.at("key"));
        const auto place = find(valueAt(change, "before"));
        change.erase("before");
        if (same == fields.end() && place == fields.end())
            fields.push_back(std::move(change));
        else if (same == fields.end())
            fields.insert(place, std::move(change));
        else
            same->update(change);
    }
}

void addPart(Json& family, const Json& part, const std::function<Json(const std::string&)>& partNamed)
{
    expectKeys(part, kPartKeys);
    for (const std::string& inner : stringsOf(valueAt(part, "parts")))
        addPart(family, partNamed(inner), partNamed);
    for (const std::string& unwanted : stringsOf(valueAt(part, "without")))
        eraseTensors(family, [&](const Json& one) { return patternHolds(stringOf(one["name"]), unwanted); });
    for (const Json& tensor : valueAt(part, "tensors"))
        eraseTensors(family, [&](const Json& one) {
            return one["name"] == tensor.at("name") && valueAt(one, "in") == valueAt(tensor, "in");
        });
    for (const auto& [key, value] : part.items()) {
        Json& merged = family[key];
        if (merged.is_object() && value.is_object())
            merged.update(value, true);
        else if (key == "fields")
            amendFields(merged, value);
        else if (merged.is_array() && (key == "usual" || isAmong(key, kGrowingLists)))
            merged.insert(key == "usual" ? merged.begin() : merged.end(), value.begin(), value.end());
        else
            merged = value;
    }
}
/// A part may hold tensors that only one kind of layer has, such as the dense MLP of a mixture of experts.
void restrictToKinds(Json& family)
{
    const Json only = valueAt(family, "only");
    for (auto rule = only.begin(); rule != only.end(); ++rule) {
        for (Json& tensor : family["tensors"]) {
            if (stringOf(tensor["name"]).starts_with(rule.key()))
                tensor["in"].push_back(*rule);
        }
    }
}

/// Gives another stack the layers of the model's own.
void repeatLayers(Json& family)
{
    const std::string start = stringOf(valueAt(family, "repeatUnder"));
    if (start.empty())
        return;
    for (Json tensor : Json(family["tensors"])) {
        if (const std::string name = stringOf(tensor["name"]); name.starts_with("layers.")) {
            tensor["name"] = start + name;
            family["tensors"].push_back(std::move(tensor));
        }
    }
}

} // namespace

Json assembleFamily(const std::vector<std::string>& parts, const std::function<Json(const std::string&)>& partNamed)
{
    Json family = {{"tensors", Json::array()}};
    addPart(family, {{"parts", parts}}, partNamed);
    restrictToKinds(family);
    repeatLayers(family);
    return family;
}

} // namespace sw
