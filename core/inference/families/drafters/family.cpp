#include "core/inference/families/drafters/family.h"

#include "core/base/resources.h"
#include "core/base/strings.h"
#include "core/inference/families/drafters/drafterclass.h"
#include "core/inference/families/familyfile.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>
#include <mutex>

namespace sw {
namespace {

Identity identityOf(const Json& description, const std::string& name)
{
    const auto words = [&](const char* key) { return say(stringOf(valueAt(description, key))); };
    return {
        stringOf(description.at("kind")), name, words("title"), words("advice"), words("heading"), std::nullopt, true};
}

/// Null if there is no such family. Kept, since every edit asks again.
const std::vector<FieldSpec>* fieldsOfFamily(const std::string& name)
{
    static std::mutex mutex;
    static std::map<std::string, std::vector<FieldSpec>> loaded;
    if (name == "drafter" || std::ranges::count(resources(), "families/" + name + ".json", &Resource::name) == 0)
        return nullptr;
    const std::lock_guard lock(mutex);
    if (!loaded.contains(name))
        loaded[name] = Family::load(name).fields;
    return &loaded[name];
}

Family::Check checkFrom(const Json& row)
{
    expectKeys(row, "engine when severity code field set why remedy");
    Finding finding{enumNamed<Severity>(stringOf(row.at("severity")), "error warning note"),
                    codeNamed(stringOf(row.at("code"))), say(stringOf(row.at("why"))),
                    say(stringOf(valueAt(row, "remedy")))};
    finding.field = stringOf(valueAt(row, "field"));
    if (row.contains("set"))
        finding.action = action::SetField{formatValue(row["set"])};
    return {findEngine(stringOf(valueAt(row, "engine"))), row.at("when"), std::move(finding)};
}

} // namespace

std::optional<Family> Family::recognise(const NamePatterns& names)
{
    const Json table = parseResource("drafter-signatures.json");
    for (const Json& row : table["signatures"]) {
        expectKeys(row, "family base kind title advice targetWide all any none source");
        if (!fitsSignature(names, row))
            continue;
        const std::string name = stringOf(row["family"]);
        if (!row.contains("advice"))
            return load(name);
        Family family = row.contains("base") ? load(stringOf(row["base"])) : Family();
        const Text heading = family.identity.parametersTitle;
        family.identity = identityOf(row, name);
        family.identity.parametersTitle = heading;
        family.isNamedVariant = row.contains("base");
        family.targetWideTensors = stringsOf(valueAt(row, "targetWide"));
        return family;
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
                  .targetRopePaths = stringsOf(valueAt(file, "targetRope")),
                  .attentionSizes = stringsOf(valueAt(file, "attentionSizes")),
                  .usualTapCount = integerOf(valueAt(file, "usualTapCount")),
                  .nestedIds = valueAt(file, "nestedIds"),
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
    for (const Json& row : valueAt(file, "checks"))
        family.checks.push_back(checkFrom(row));
    return family;
}

std::optional<Finding> Family::obstacle(const Engine& engine, const Json& facts, const Fields& resolved) const
{
    if (const DrafterClass* named = findDrafterClass(valueAt(facts, "architectures"));
        named && named->role != DrafterClass::Role::Usual && !named->isIn(engine)) {
        return Finding::error(
                   Code::EngineUnsupported, say("%1 has no class %2.", engine.title, named->name),
                   named->hasOwnCode()
                       ? say("Choose another engine.")
                       : say("Export it for that engine, so that the config has the class name that the engine knows."))
            .offering(named->hasOwnCode() ? Action() : action::ChooseEngine{engine.name});
    }
    // The limits are those of the family's own class.
    if (isNamedVariant)
        return std::nullopt;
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

Findings checkCatalogueEntry(const KnownDrafter& entry, const Catalogue& catalogue)
{
    Findings findings;
    const auto report = [&](const Text& problem) {
        findings.push_back(
            Finding::note(Code::CatalogueEntry,
                          sentences({say("Part of your catalogue's entry %1 is of no use.", entry.name), problem}),
                          say("Correct it in %1.", entry.userFile))
                .inFile(entry.userFile));
    };
    if (!entry.target.empty() && !catalogue.findTarget(entry.target))
        report(say("No catalogue has the target %1.", entry.target));
    const std::vector<FieldSpec>* fields = fieldsOfFamily(entry.family);
    if (!fields) {
        report(say("There is no family “%1”.", entry.family));
        return findings;
    }
    std::vector<std::string> unknownKeys;
    for (auto value = entry.values.begin(); value != entry.values.end(); ++value) {
        const FieldSpec* spec = findSpec(*fields, value.key());
        if (!spec)
            unknownKeys.push_back(value.key());
        else if (const Text problem = valueProblem(*spec, *value); !problem.empty())
            report(problem);
    }
    if (!unknownKeys.empty())
        report(say("Its family has no field %1.", someOf(unknownKeys)));
    return findings;
}

} // namespace sw
