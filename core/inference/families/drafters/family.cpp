#include "core/inference/families/drafters/family.h"

#include "core/base/resources.h"
#include "core/base/strings.h"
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

constexpr std::uint64_t kMostDevices = 1024;

/// Replaces each `<name>` in one pass, so that a path which holds one stays as it is.
std::string filled(std::string_view word, const std::map<std::string, std::string>& values)
{
    std::string result;
    while (!word.empty()) {
        const auto value =
            std::ranges::find_if(values, [&](const auto& entry) { return word.starts_with(entry.first); });
        result += value == values.end() ? word.substr(0, 1) : value->second;
        word.remove_prefix(value == values.end() ? 1 : value->first.size());
    }
    return result;
}

/// The sizes at which vLLM and SGLang can split these heads and this MLP.
std::vector<std::uint64_t> tensorParallelSizes(std::uint64_t heads, std::uint64_t keyValueHeads, std::uint64_t mlpWidth)
{
    std::vector<std::uint64_t> sizes;
    for (std::uint64_t size = 1; size <= std::min(heads, kMostDevices); ++size) {
        const bool splitsKeys = keyValueHeads >= size ? keyValueHeads % size == 0 : size % keyValueHeads == 0;
        if (heads % size == 0 && splitsKeys && mlpWidth % size == 0)
            sizes.push_back(size);
    }
    return sizes;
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

Result<LaunchPlan> planDrafterLaunch(const Family& family, const Resolution& resolution, const Engine& engine,
                                     const LaunchPaths& paths)
{
    const Json& facts = resolution.facts;
    if (const auto obstacle = family.obstacle(engine, facts, resolution.fields))
        return fail(*obstacle);
    const Json commands = family.launch.value(engine.name, Json());
    if (commands.is_null())
        return fail(Code::EngineUnsupported,
                    say("No %1 command is known for a %2.", engine.title, family.identity.title),
                    say("Choose another engine."));
    for (const Finding& finding : resolution.findings) {
        if (finding.stopsExport && (finding.field == "block_size" || finding.field == "sample_from_anchor"))
            return fail(Finding::error(finding.code, finding.message, finding.remedy)
                            .onField(finding.field)
                            .offering(finding.action));
    }

    const std::int64_t proposals = family.proposals(facts);
    const std::map<std::string, std::string> values = {
        {"<target>", paths.target},
        {"<drafter>", paths.drafter},
        {"<drafter-json>", dumpJson(paths.drafter)},
        {"<proposals>", std::to_string(proposals)},
        {"<verified>", std::to_string(proposals + 1)},
    };
    LaunchPlan plan;
    for (const Json& command : commands) {
        LaunchStep& step = plan.steps.emplace_back();
        for (const std::string& word : stringsOf(command))
            step.arguments.push_back(filled(word, values));
    }

    if (const Field* block = findField(resolution.fields, "block_size")) {
        plan.notes.push_back(say(
            "A block of %1 (%2) proposes %3 tokens a step. Engines take that from the command, not from config.json.",
            formatValue(block->effective.value), originInfo(block->effective.origin).label, proposals));
    }
    for (const Rule& variable : engine.environment) {
        if (!holds(variable.when, facts))
            continue;
        plan.steps.front().environment[stringOf(variable.value)] = "1";
        if (!variable.why.empty())
            plan.notes.push_back(variable.why);
    }
    const auto size = [&](const char* key) { return integerOf(valueAt(facts, key)); };
    if (engine.splitsTensors && size("num_attention_heads") && size("num_key_value_heads") &&
        size("intermediate_size")) {
        plan.tensorParallelSizes =
            tensorParallelSizes(*size("num_attention_heads"), *size("num_key_value_heads"), *size("intermediate_size"));
        plan.notes.push_back(say("Tensor-parallel sizes that the drafter allows: %1. The target has its own limits.",
                                 summariseValue(plan.tensorParallelSizes)));
    }
    return plan;
}

} // namespace sw
