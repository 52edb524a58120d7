#include "core/drafters/family.h"

#include "core/roles/signature.h"

#include <algorithm>

namespace sw {

namespace {

/// An entry amends the one with the same `idKey`, or joins the list.
void mergeEntries(Json& list, const Json& changes, const char* idKey)
{
    for (const Json& change : changes) {
        const auto same =
            std::find_if(list.begin(), list.end(), [&](const Json& entry) { return entry[idKey] == change[idKey]; });
        if (same == list.end())
            list.push_back(change);
        else
            same->update(change);
    }
}

Json loadWithAncestors(const std::string& name)
{
    Json own = parseResource("families/" + name + ".json");
    if (!own.contains("extends"))
        return own;
    Json family = loadWithAncestors(stringOf(own["extends"]));
    mergeEntries(family["tensors"], valueAt(own, "tensors"), "name");
    mergeEntries(family["fields"], valueAt(own, "fields"), "key");
    own.erase("tensors");
    own.erase("fields");
    family.merge_patch(own);
    return family;
}

Identity identityOf(const Json& description, const std::string& name)
{
    const auto words = [&](const char* key) { return say(stringOf(valueAt(description, key))); };
    return {
        stringOf(description.at("kind")), name, words("title"), words("advice"), words("heading"), std::nullopt, true};
}

} // namespace

std::optional<Family> Family::recognise(const NamePatterns& names)
{
    const Json table = parseResource("drafter-signatures.json");
    for (const Json& row : table["signatures"]) {
        if (!fitsSignature(names, row))
            continue;
        // A family that is only named says all that there is to say in its row.
        const std::string name = stringOf(row["family"]);
        return row.contains("advice") ? Family{identityOf(row, name)} : load(name);
    }
    return std::nullopt;
}

Family Family::load(const std::string& name)
{
    const Json file = loadWithAncestors(name);
    Family family{.identity = identityOf(file, name),
                  .layout = TensorLayout::fromJson(file),
                  .distinguishingKeys = stringsOf(valueAt(file, "distinguishing")),
                  .targetOnlyPaths = stringsOf(valueAt(file, "targetOnly")),
                  .tensorClaimPaths = stringsOf(valueAt(file, "claimTensors")),
                  .speculators = valueAt(file, "speculators"),
                  .launch = valueAt(file, "launch"),
                  .fixedProposals = integerOf(valueAt(file, "proposals"))};
    for (const Json& entry : file["fields"])
        family.fields.push_back(FieldSpec::fromJson(entry));
    for (const Json& limit : valueAt(file, "limits"))
        family.limits.push_back(
            {parseEngine(stringOf(limit["engine"])).value(), valueAt(limit, "when"), say(stringOf(limit["why"]))});
    return family;
}

Text Family::obstacle(Engine engine, const Json& facts, const Fields& resolved) const
{
    const auto limit =
        std::ranges::find_if(limits, [&](const Limit& one) { return one.engine == engine && holds(one.when, facts); });
    if (limit == limits.end())
        return {};
    for (const Field& field : resolved) {
        if (limit->when.contains(field.key()) && field.current.origin == Origin::Guess)
            return sentences(
                {limit->why, say("That rests on a guess of %1, which you can correct (--set %1=VALUE).", field.key())});
    }
    return limit->why;
}

std::int64_t Family::proposals(const Json& facts) const
{
    const std::int64_t block = integerOf(valueAt(facts, "block_size")).value_or(1);
    return fixedProposals.value_or(valueAt(facts, "sample_from_anchor") == true ? block : block - 1);
}

} // namespace sw
