#include "core/inference/families/drafters/drafterlaunch.h"

#include "core/inference/families/drafters/drafterclass.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {
namespace {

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

Result<LaunchPlan> planDrafterLaunch(const Family& family, const Resolution& resolution, const Engine& engine,
                                     const LaunchPaths& paths)
{
    const Json& facts = resolution.facts;
    if (const auto obstacle = family.obstacle(engine, facts, resolution.fields))
        return fail(*obstacle);
    const DrafterClass* named = findDrafterClass(valueAt(facts, "architectures"));
    if (resolution.isVariant && (!named || named->role == DrafterClass::Role::Other || !engine.isMain)) {
        return fail(Code::NoLaunchForKind,
                    say("Shapewright has no %1 command for this variant of a drafter.", engine.title),
                    say("Use the command that its authors give."));
    }
    const Json commands = family.launch.value(engine.name, Json());
    if (commands.is_null())
        return fail(Code::EngineUnsupported,
                    say("No %1 command is known for this %2.", engine.title, family.identity.title),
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
        // SGLang counts the tokens before the current one.
        {"<reach>", std::to_string(integerOf(valueAt(facts, "sliding_window")).value_or(1) - 1)},
    };
    LaunchPlan plan;
    for (const Json& command : commands) {
        LaunchStep& step = plan.steps.emplace_back();
        for (const Json& part : command) {
            if (!holds(valueAt(part, "when"), facts))
                continue;
            for (const Json& word : part.is_object() ? part.at("words") : part)
                step.arguments.push_back(filled(stringOf(word), values));
        }
    }

    if (const Field* block = findField(resolution.fields, "block_size")) {
        plan.notes.push_back(say("With block size %1 (%2), the drafter proposes %3 tokens per step. Engines take that "
                                 "number from the command, not from config.json.",
                                 formatValue(block->effective.value), originInfo(block->effective.origin).label,
                                 proposals));
    }
    for (const Rule& variable : engine.environment) {
        if (!holds(variable.when, facts))
            continue;
        plan.steps.front().environment[stringOf(variable.value)] = "1";
        if (!variable.why.empty())
            plan.notes.push_back(variable.why);
    }
    const auto size = [&](const char* key) { return integerOf(valueAt(facts, key)); };
    if (!engine.tensorParallelOption.empty() && size("num_attention_heads") && size("num_key_value_heads") &&
        size("intermediate_size")) {
        plan.tensorParallelSizes =
            tensorParallelSizes(*size("num_attention_heads"), *size("num_key_value_heads"), *size("intermediate_size"));
        plan.notes.push_back(say("Tensor-parallel sizes that the drafter allows: %1. The target has its own limits.",
                                 summariseValue(plan.tensorParallelSizes)));
    }
    return plan;
}

} // namespace sw
