#include "core/inference/families/drafters/family.h"

#include "core/base/strings.h"
#include "core/checkpoint/roles/namepatterns.h"
#include "core/inference/families/familyfile.h"

#include <algorithm>

namespace sw {

namespace {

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
        expectKeys(row, "family kind title advice all any none source");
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
    const Json file =
        assembleFamily({name}, [](const auto& part) { return parseResource("families/" + part + ".json"); });
    expectKeys(valueAt(file, "speculators"), "type architecture readBy pitfalls");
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
    for (const Json& limit : valueAt(file, "limits")) {
        expectKeys(limit, "engine when why");
        family.limits.push_back(
            {findEngine(stringOf(limit.at("engine"))), valueAt(limit, "when"), say(stringOf(limit.at("why")))});
        if (!family.limits.back().engine)
            throw std::logic_error(name + " names the unknown engine " + dumpJson(limit["engine"]));
    }
    return family;
}

std::optional<Finding> Family::obstacle(const Engine& engine, const Json& facts, const Fields& resolved) const
{
    const auto limit =
        std::ranges::find_if(limits, [&](const Limit& one) { return one.engine == &engine && holds(one.when, facts); });
    if (limit == limits.end())
        return std::nullopt;
    for (const Field& field : resolved) {
        if (limit->when.contains(field.key()) && field.effective.origin == Origin::Guess) {
            return Finding::error(Code::EngineUnsupported,
                                  sentences({limit->why, say("That rests on a guess of %1.", field.key())}),
                                  say("Choose another engine, or correct the guess."))
                .onField(field.key())
                .offering(action::AskForValue{});
        }
    }
    return Finding::error(Code::EngineUnsupported, limit->why, say("Choose another engine."));
}

bool Family::readsSpeculators(const Engine* engine) const
{
    return !engine || isAmong(engine->name, stringsOf(valueAt(speculators, "readBy")));
}

std::int64_t Family::proposals(const Json& facts) const
{
    const std::int64_t block = integerOf(valueAt(facts, "block_size")).value_or(1);
    return fixedProposals.value_or(valueAt(facts, "sample_from_anchor") == true ? block : block - 1);
}

} // namespace sw
