#include "core/output/launch.h"

#include "core/base/strings.h"
#include "core/formats/safetensors/header.h"

#include <algorithm>

#include <utf8.h>

namespace sw {

namespace {

/// Why engines cannot load the checkpoint's own folder; empty if they can.
Text folderObstacle(const Checkpoint& checkpoint, const Engine& engine)
{
    if (checkpoint.folder.traits().hasOnlyHeaders)
        return say("Only the list of tensors is here, without the weights.");
    if (!utf8::is_valid(checkpoint.absoluteFolder))
        return say("The path of the weights is not UTF-8, so a command cannot name it.");
    if (!checkpoint.others.empty())
        return say("The folder of the weights holds other weights, which the engine would load too.");
    if (!engine.takesAnyFileName && !checkpoint.name.starts_with("model."))
        return say("%1 finds the weights only as model.safetensors.", engine.title);
    if (!checkpoint.files.front().name.ends_with(kSafetensors.extension))
        return say("Engines load only files whose name ends in .safetensors.");
    return {};
}

} // namespace

Result<LaunchPlan> planLaunch(const ExportSource& source, const Engine& engine, const Location& bundle)
{
    const Checkpoint& checkpoint = source.analysis.checkpoint;
    if (checkpoint.tensors.empty())
        return fail(source.analysis.findings().front());
    std::vector<Text> notes;
    LaunchPaths paths{"DRAFTER_FOLDER", stringOf(valueAt(source.resolution.facts, "target.name"))};
    const Text obstacle = bundle.isValid() ? Text() : folderObstacle(checkpoint, engine);
    if (!obstacle.empty()) {
        notes.push_back(sentences({obstacle, say("Make a bundle, and put its path for DRAFTER_FOLDER.")}));
    } else {
        paths.drafter = bundle.isValid() ? bundle.path() : checkpoint.absoluteFolder;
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
    if (checkpoint.folder.traits().isOnAnotherHost)
        notes.push_back(
            say("Run it on the host of %1: its paths are those of that machine.", checkpoint.folder.text()));

    const Target* target = source.context.choices.target.get();
    if (engine.needsTargetFolder && !(target && target->folder.isValid())) {
        paths.target = "TARGET_FOLDER";
        notes.push_back(say("Put the folder of the target's Hugging Face files for TARGET_FOLDER."));
    } else if (paths.target.empty()) {
        paths.target = "TARGET";
        notes.push_back(say("Put the target's Hub name or folder for TARGET."));
    } else if (!source.resolution.isIdentified && (!target || (!target->isKnown && !target->folder.isValid()))) {
        notes.push_back(say("%1 is the target of the known drafter that this one looks like. Check that it is yours.",
                            paths.target));
    }
    if (!engine.launchNote.empty())
        notes.push_back(say(engine.launchNote, shellQuote(paths.target)));
    return source.analysis.model->launch(source.resolution, engine, paths).map([&](LaunchPlan plan) {
        plan.notes.insert(plan.notes.begin(), notes.begin(), notes.end());
        plan.needsBundle = !obstacle.empty();
        return plan;
    });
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

std::string shellCommand(const LaunchPlan& plan)
{
    std::vector<std::string> lines;
    for (const LaunchStep& step : plan.steps) {
        std::vector<std::string> words;
        for (const auto& [name, value] : step.environment)
            words.push_back(name + '=' + shellQuote(value));
        std::ranges::transform(step.arguments, std::back_inserter(words), shellQuote);
        lines.push_back(join(words, " "));
    }
    return join(lines, " &&\n");
}

} // namespace sw
