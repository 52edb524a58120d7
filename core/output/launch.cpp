#include "core/output/launch.h"

#include "core/base/strings.h"
#include "core/formats/gguf/gguffile.h"
#include "core/inference/families/families.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/output/destination.h"
#include "core/storage/hub/hubaddress.h"

#include <utf8.h>

#include <algorithm>

namespace sw {

namespace {

Result<void> splitOverGpus(LaunchPlan& plan, const Engine& engine, std::uint64_t size, const Json& facts)
{
    if (engine.tensorParallelOption.empty())
        return fail(Code::Usage, say("%1 has no tensor-parallel size.", engine.title), say("Leave it at 1."));
    if (!plan.tensorParallelSizes.empty() && std::ranges::count(plan.tensorParallelSizes, size) == 0)
        return fail(Code::Usage, say("The drafter's heads cannot be split over %1 GPUs.", size),
                    say("Choose one of %1.", summariseValue(plan.tensorParallelSizes)));
    if (const auto heads = integerOf(valueAt(facts, "sure_target.num_attention_heads"));
        heads > 0 && *heads % size != 0)
        return fail(Code::Usage, say("The target's %1 heads cannot be split over %2 GPUs.", *heads, size),
                    say("Choose a size that divides them."));
    std::vector<std::string>& words = plan.steps.back().arguments;
    words.insert(words.end(), {engine.tensorParallelOption, std::to_string(size)});
    return {};
}

/// Empty unless the target was read from a GGUF file that the engine's machine has.
std::string ggufOf(const Target* target)
{
    const bool isFile = target && target->configFile.isValid() && !target->configFile.traits().isHub;
    const Format* format = isFile ? formatByName(target->configFile.name()) : nullptr;
    return format && format->name == kGguf.name ? target->configFile.path() : "";
}

void replaceWord(LaunchPlan& plan, const std::string& word, const std::string& path)
{
    if (!path.empty())
        std::ranges::replace(plan.steps.back().arguments, word, path);
}

/// A drafter that is GGUF already needs no folder and no converter.
Result<LaunchPlan> planGgufLaunch(const ExportSource& source, const Engine& engine, const LaunchOptions& options)
{
    const Checkpoint& checkpoint = source.analysis.checkpoint;
    if (const auto refusal = refusalOfGguf(checkpoint, source.analysis.identity(), engine))
        return fail(*refusal);
    SW_TRY_VALUE(plan, source.analysis.model->launch(source.resolution, engine, {}));
    if (options.tensorParallelSize != 1)
        SW_TRY(splitOverGpus(plan, engine, options.tensorParallelSize, source.resolution.facts));
    plan.steps.erase(plan.steps.begin(), plan.steps.end() - 1);
    const LaunchPaths& given = options.serverPaths;
    const Location file = checkpoint.folder.withPath(checkpoint.absoluteFolder) / checkpoint.files.front().name;
    const std::string target = given.target.empty() ? ggufOf(source.context.choices.target.get()) : given.target;
    replaceWord(plan, "drafter.gguf",
                !given.drafter.empty() ? given.drafter
                : file.traits().isHub  ? file.name()
                                       : file.path());
    replaceWord(plan, "target.gguf", target);
    if (target.empty())
        plan.notes.push_back(say(engine.launchNote, "TARGET_FOLDER"));
    if (file.traits().isHub && given.drafter.empty())
        plan.notes.push_back(say("Download %1 first.", file.text()));
    if (countOf(source.resolution.findings, Severity::Error) > 0)
        plan.notes.insert(plan.notes.begin(), say("There are errors: settle them before you launch."));
    if (!source.context.choices.edits.empty())
        plan.notes.push_back(say("llama.cpp takes every other setting from the file's header, whatever you have set."));
    return std::move(plan);
}

} // namespace

Text folderObstacle(const Analysis& analysis, const Engine* engine)
{
    const Checkpoint& checkpoint = analysis.checkpoint;
    if (checkpoint.folder.traits().hasOnlyHeaders)
        return say("Only the list of tensors is here, without the weights.");
    if (!utf8::is_valid(checkpoint.absoluteFolder))
        return say("The path of the weights is not UTF-8, so a command cannot name it.");
    if (!checkpoint.others.empty())
        return say("The folder of the weights holds other weights, which the engine would load too.");
    if (engine && !engine->takesAnyFileName && !checkpoint.name.starts_with("model.") &&
        !checkpoint.name.starts_with("pytorch_model."))
        return say("%1 finds the weights only as model.safetensors.", engine->title);
    if (analysis.weights.isBesideTarget())
        return say("The drafter is saved with its target, under %1, where engines do not look.",
                   analysis.weights.prefix());
    if (checkpoint.folder.traits().isHub &&
        (!checkpoint.entry("config.json") ||
         !HubAddress::isPlainName(checkpoint.folder.withPath(checkpoint.absoluteFolder).nameForEngines())))
        return say("Engines load a model from the Hub only if the top folder of its main branch has the weights and "
                   "their config.json.");
    return whyEnginesMissIt(checkpoint);
}

Result<LaunchPlan> planLaunch(const ExportSource& source, const Engine& engine, const LaunchOptions& options)
{
    const Location& bundle = options.bundle;
    const Checkpoint& checkpoint = source.analysis.checkpoint;
    if (checkpoint.tensors.empty())
        return fail(source.analysis.findings().front());
    if (options.serverPaths.drafter.starts_with('~') || options.serverPaths.target.starts_with('~'))
        return fail(Code::Usage, say("A path on the server cannot start with ~, since the command quotes it."),
                    say("Write the path in full."));
    if (checkpoint.conversion)
        return planGgufLaunch(source, engine, options);
    std::vector<Text> notes;
    LaunchPaths paths{"DRAFTER_FOLDER", stringOf(valueAt(source.resolution.facts, "target.name"))};
    const bool hasServerPath = !options.serverPaths.drafter.empty();
    const Text obstacle = bundle.isValid() || hasServerPath ? Text() : folderObstacle(source.analysis, &engine);
    if (hasServerPath) {
        paths.drafter = options.serverPaths.drafter;
        notes.push_back(say("On the server, %1 must hold the weights and the exported config.json.", paths.drafter));
    } else if (!obstacle.empty()) {
        notes.push_back(sentences({obstacle, say("Export a bundle (a folder with config.json and the weights), and "
                                                 "replace DRAFTER_FOLDER with its path.")}));
    } else {
        paths.drafter =
            bundle.isValid() ? bundle.path() : checkpoint.folder.withPath(checkpoint.absoluteFolder).nameForEngines();
        if (!bundle.isValid() && !source.context.inputs.hasOwnConfig)
            notes.push_back(say("Export config.json into %1 first.", paths.drafter));
    }

    const bool needsRepair = std::ranges::any_of(source.resolution.findings, [](const Finding& finding) {
        return finding.severity == Severity::Error && finding.hasFix();
    });
    if (countOf(source.analysis.findings(), Severity::Error) > 0)
        notes.insert(notes.begin(), say("The weights have errors, and will not load as they are."));
    else if (source.context.configProblem() && source.context.configProblem()->severity == Severity::Error)
        return fail(*source.context.configProblem());
    else if (needsRepair)
        notes.insert(notes.begin(), say("The config has errors. Export the repaired one before you launch."));
    if (checkpoint.folder.traits().isOnAnotherHost && !hasServerPath)
        notes.push_back(
            say("Run it on the host of %1: its paths are those of that machine.", checkpoint.folder.text()));

    const Target* target = source.context.choices.target.get();
    Findings warnings;
    const auto usePlaceholder = [&](const std::string& word, const Text& remedy) {
        paths.target = word;
        notes.push_back(remedy);
        warnings.push_back(
            Finding::warning(Code::PlaceholderTarget,
                             say("The command cannot run as it is: %1 only stands for the target.", word), remedy));
    };
    if (!options.serverPaths.target.empty()) {
        paths.target = options.serverPaths.target;
    } else if (engine.needsTargetFolder && !(target && target->folder.isValid() && !target->folder.traits().isHub)) {
        usePlaceholder("TARGET_FOLDER",
                       say("Replace TARGET_FOLDER with the folder of the target's Hugging Face files."));
    } else if (paths.target.empty()) {
        usePlaceholder("TARGET", say("Replace TARGET with the target's Hub name or folder."));
    } else if (!source.resolution.isIdentified && (!target || (!target->isKnown && !target->folder.isValid()))) {
        notes.push_back(say("%1 is the target of the known drafter that this one looks like. Check that it is yours.",
                            paths.target));
    }
    const std::string targetFile = engine.readsGguf && options.serverPaths.target.empty() ? ggufOf(target) : "";
    if (!engine.launchNote.empty() && targetFile.empty())
        notes.push_back(say(engine.launchNote, shellQuote(paths.target)));
    SW_TRY_VALUE(plan, source.analysis.model->launch(source.resolution, engine, paths));
    if (options.tensorParallelSize != 1)
        SW_TRY(splitOverGpus(plan, engine, options.tensorParallelSize, source.resolution.facts));
    replaceWord(plan, "target.gguf", targetFile);
    plan.notes.insert(plan.notes.begin(), notes.begin(), notes.end());
    plan.needsBundle = !obstacle.empty();
    plan.warnings = std::move(warnings);
    return std::move(plan);
}

std::string shellQuote(std::string_view word)
{
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+=:,./-";
    if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos)
        return std::string(word);
    // Control characters are spelled out, so that showing the command cannot act on a terminal.
    const bool spellsOut = printable(word) != word;
    std::string quoted = spellsOut ? "$'" : "'";
    for (const char c : word) {
        const auto code = static_cast<unsigned char>(c);
        if (spellsOut && kPlain.find(c) == std::string_view::npos)
            quoted += {'\\', static_cast<char>('0' + code / 64), static_cast<char>('0' + code / 8 % 8),
                       static_cast<char>('0' + code % 8)};
        else
            quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return quoted + '\'';
}

std::string shellCommand(const LaunchPlan& plan, LineBreaks breaks)
{
    std::vector<std::string> lines;
    for (const LaunchStep& step : plan.steps) {
        std::vector<std::string> words;
        for (const auto& [name, value] : step.environment)
            words.push_back(name + '=' + shellQuote(value));
        for (const std::string& argument : step.arguments) {
            const bool startsLine = breaks == LineBreaks::BeforeOptions && argument.starts_with("--");
            words.push_back((startsLine ? "\\\n  " : "") + shellQuote(argument));
        }
        lines.push_back(join(words, " "));
    }
    return join(lines, " &&\n");
}

Result<void> writeScript(const LaunchPlan& plan, const Location& file, Replace replace, const Job& job)
{
    SW_TRY_VALUE(kind, file.kind(job));
    if (kind != FileKind::Missing && !file.readAll(kMaxConfigBytes, job).value_or("").starts_with("#!"))
        return fail(badDestination(file, say("%1 is not a script, so it is not replaced.", file.text()),
                                   say("Choose another name.")));
    return file.write("#!/usr/bin/env bash\n" + shellCommand(plan, LineBreaks::BeforeOptions) + " \\\n  \"$@\"\n",
                      replace, job);
}

} // namespace sw
