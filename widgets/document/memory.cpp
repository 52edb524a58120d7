#include "widgets/document/memory.h"

#include "core/base/sha256.h"
#include "core/evidence/acceptance/conclusions.h"
#include "core/output/exportcommand.h"
#include "widgets/common/words.h"
#include "widgets/document/measurements.h"

#include <QDir>
#include <QFileInfo>

namespace sw {

namespace {

Location memoryFileOf(const Checkpoint& checkpoint, const Services& services)
{
    return services.memoryFolder / (digestOf(checkpoint.absolutePath()) + ".json");
}

bool isFromNewerRelease(const Json& memory)
{
    return integerOf(valueAt(memory, "version")) > kMemoryVersion;
}

std::string absoluteText(const Location& file)
{
    return file.isValid() && file.traits().isLocal
               ? QFileInfo(QString::fromStdString(file.path())).absoluteFilePath().toStdString()
               : file.text();
}

Json repairsOf(const Choices& choices)
{
    Json repairs = Json::array();
    for (const auto& [code, field] : choices.acceptedRepairs)
        repairs.push_back({{"code", codeName(code)}, {"field", field}});
    return repairs;
}

/// Repairs are of one config's faults, so they hold only while it is the same.
void recallValues(const Json& stored, bool isSameConfig, Choices& choices)
{
    choices.edits = parsedAs<decltype(choices.edits)>(valueAt(stored, "edits")).value_or(choices.edits);
    for (const Json& repair : isSameConfig ? valueAt(stored, "repairs") : nullJson()) {
        if (const auto code = findCode(stringOf(valueAt(repair, "code"))))
            choices.acceptedRepairs.emplace(*code, stringOf(valueAt(repair, "field")));
    }
}

/// Under the damage probe's name, so that verifying again replaces it.
Observation damageIn(const Json& memory, const Json& weights)
{
    Observation damage{"damage", {{"weights", weights}}};
    for (const Json& stored : valueAt(memory, "damage")) {
        const auto text = [&](const char* key) { return stringOf(valueAt(stored, key)); };
        if (const auto code = findCode(text("code")))
            damage.findings.push_back({Severity::Error, *code, asText(text("message")), asText(text("remedy")),
                                       text("file"), text("tensor")});
    }
    return damage;
}

/// Opens again the files that the choices name. One that is gone gives a notice.
void reopenChosenFiles(Loaded& loaded, const OpenRequest& request, const Services& services, const Job& job)
{
    const Opener opener(services.catalogue, services.locator, job);
    Context& context = loaded.opened.context;
    const auto reopen = [&](const char* key, const auto& open) {
        const std::string path = stringOf(valueAt(loaded.memory, key));
        // Opening a local file must not log in anywhere.
        if (!path.empty() && !services.catalogue.findTarget(path) && services.locator.needsLogin(path)) {
            loaded.notices.push_back(Finding::note(
                {}, say("%1 was in use last time. It is on another machine, so choose it again to connect.", path)));
        } else if (const Result<void> opened = path.empty() ? Result<void>() : open(path); !opened) {
            loaded.notices.push_back(Finding::warning(
                opened.error().code,
                sentences({say("%1 was in use last time, and cannot be opened now.", path), opened.error().message}),
                {}));
        }
    };
    reopen("measuring.recording", [&](const std::string& path) {
        return services.locator.locate(path, job)
            .and_then([&](const Location& file) { return Recording::open(file, job); })
            .map([&](const auto& recording) { loaded.recording = recording; });
    });
    if (request.target.empty()) {
        reopen("target", [&](const std::string& path) {
            return opener.openTarget(path).map([&](const auto& target) { context.choices.target = target; });
        });
        // Its description stands in for a target whose files are gone, or that only a recording describes.
        const Json& values = valueAt(loaded.memory, "target_values");
        if (!context.choices.target && loaded.recording && loaded.recording->target()->values == values)
            context.choices.target = loaded.recording->target();
        else if (const std::string name = stringOf(valueAt(values, "name"));
                 !context.choices.target && values.is_object())
            context.choices.target =
                Target::fromConfig(values, name)
                    .map([](Target read) { return std::make_shared<const Target>(std::move(read)); })
                    .value_or(nullptr);
    }
    if (request.config.empty() && request.readsOwnConfig) {
        reopen("config",
               [&](const std::string& path) { return opener.useConfig(path, *loaded.opened.analysis, context); });
        if (valueAt(loaded.memory, "ignores_config") == true)
            context.choices.useConfig(ConfigSource::None);
    }
    reopen("template", [&](const std::string& path) {
        return opener.openConfig(path).map([&](const auto& file) { context.choices.templateConfig = file; });
    });
    // A bundle that has been moved to its server is no fault.
    const std::string bundle = stringOf(valueAt(loaded.memory, "bundle"));
    if (const auto config = bundle.empty() ? nullptr : opener.openConfig(bundle).value_or(nullptr))
        loaded.bundle = {config->location.parent(), config->content};
}

} // namespace

std::string digestOf(const Json& value)
{
    Sha256 hash;
    hash.add(dumpJson(value));
    return hash.finish();
}

Json memoryOf(const Document& document, const Measurements& measurements)
{
    const Choices& choices = document.choices();
    const Checkpoint& checkpoint = document.analysis().checkpoint;
    const Json circumstances = document.analysis().circumstancesOf(document.context());
    const Choices& exported = document.exportedChoices();
    const LaunchOptions& launch = document.launchOptions();
    const Target* target = choices.target.get();
    Json memory = {
        {"version", kMemoryVersion},
        {"path", checkpoint.absolutePath()},
        {"weights", digestOf(circumstances["weights"])},
        {"target", !target                                       ? ""
                   : target->isKnown || target->folder.isValid() ? targetArgument(*target)
                                                                 : absoluteText(target->configFile)},
        {"target_values", circumstances["target"]},
        {"engine", choices.engine ? choices.engine->name : ""},
        {"known_as", choices.knownAs},
        {"template", choices.templateConfig ? absoluteText(choices.templateConfig->location) : ""},
        {"config", choices.otherConfig ? absoluteText(choices.otherConfig->location) : ""},
        {"ignores_config", choices.configSource == ConfigSource::None},
        {"config_values", digestOf(circumstances["config"])},
        {"format", !choices.format                          ? ""
                   : choices.format == ConfigFormat::Native ? "native"
                                                            : "speculators"},
        {"edits", choices.edits},
        {"repairs", repairsOf(choices)},
        {"exported",
         {{"edits", exported.edits},
          {"repairs", repairsOf(exported)},
          {"measured", exported.measured == choices.measured}}},
        {"bundle", launch.bundle.text()},
        {"launch",
         {{"drafter", launch.serverPaths.drafter},
          {"target", launch.serverPaths.target},
          {"gpus", launch.tensorParallelSize}}},
        {"measuring", measurements.remembered()},
    };

    // Damage that was seen must not be forgotten overnight. It is kept in the words that were shown.
    for (const Finding& finding : document.resolution().evidence.findings()) {
        if (isDamage(finding) && topicOf(finding.code) == Topic::Values)
            memory["damage"].push_back({{"code", codeName(finding.code)},
                                        {"message", translated(finding.message).toStdString()},
                                        {"remedy", translated(finding.remedy).toStdString()},
                                        {"file", finding.file},
                                        {"tensor", finding.tensor}});
    }
    if (document.usesMeasuredValues())
        memory["measured"] = choices.measured->record;

    return memory;
}

Result<void> remember(const Document& document, const Json& memory)
{
    const Location file = memoryFileOf(document.analysis().checkpoint, *document.services());
    if (isFromNewerRelease(readOptionalJson(file, {}).value_or(Json())))
        return fail(Code::WriteFailed, say("A newer Shapewright wrote %1, so it is left as it is.", file.text()),
                    say("Export your edits, or use that release."));
    QDir().mkpath(QString::fromStdString(file.parent().path()));
    return file.write(formatJsonFile(memory), Replace::Yes, {});
}

void recall(Loaded& loaded, const OpenRequest& request, const Services& services, const Job& job)
{
    const Analysis& analysis = *loaded.opened.analysis;
    Context& context = loaded.opened.context;
    const Location file = memoryFileOf(analysis.checkpoint, services);
    if (file.kind(job).value_or(FileKind::Missing) != FileKind::File)
        return;
    const auto warn = [&](const Text& why) {
        loaded.notices.push_back(
            Finding::warning(Code::FileChanged,
                             sentences({why, say("Your earlier choices for this checkpoint were not restored.")}), {}));
    };
    const auto stored = readJsonFile(file, job);
    if (!stored)
        return warn(stored.error().message);
    if (isFromNewerRelease(stored->content))
        return warn(say("A newer Shapewright wrote %1, so it is left as it is.", file.text()));
    if (valueAt(stored->content, "weights") != digestOf(analysis.circumstancesOf(context)["weights"]))
        return warn(say("The weights have changed since you last opened them."));

    loaded.memory = stored->content;
    reopenChosenFiles(loaded, request, services, job);
    Json& memory = loaded.memory;
    Choices& choices = context.choices;
    choices.engine = findEngine(stringOf(memory["engine"]));
    if (const std::string name = stringOf(memory["known_as"]);
        name == kOwnCheckpoint || services.catalogue.findDrafter(name))
        choices.knownAs = name;
    if (const std::string format = stringOf(memory["format"]); !format.empty())
        choices.format = format == "native" ? ConfigFormat::Native : ConfigFormat::Speculators;

    if (memory.contains("damage"))
        context.evidence.record({damageIn(memory, analysis.circumstancesOf(context)["weights"])});

    const bool isSameConfig = memory["config_values"] == digestOf(context.configContent());
    recallValues(memory, isSameConfig, choices);
    recallValues(memory["exported"], isSameConfig, loaded.exported);
    if (const auto measured = parsedAs<MeasureResult>(memory["measured"]))
        choices.measured = takeUp(*measured, analysis.circumstancesOf(context));
    if (valueAt(memory, "exported.measured") == true)
        loaded.exported.measured = choices.measured;
    // An edit that was exported has done its work, and must not undo a later correction of the file.
    if (!isSameConfig && !loaded.bundle.folder.isValid()) {
        for (const auto& [key, text] : std::exchange(loaded.exported.edits, {})) {
            const auto edit = choices.edits.find(key);
            if (context.config() && edit != choices.edits.end() && edit->second == text)
                choices.edits.erase(edit);
        }
    }
}

} // namespace sw
