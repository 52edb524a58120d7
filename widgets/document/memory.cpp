#include "widgets/document/memory.h"

#include "core/base/sha256.h"
#include "core/evidence/acceptance/conclusions.h"
#include "core/output/exportcommand.h"
#include "widgets/document/loader.h"
#include "widgets/document/measurements.h"

#include <QDir>
#include <QFileInfo>

namespace sw {

namespace {

Location memoryFileOf(const Checkpoint& checkpoint, const Services& services)
{
    return services.memoryFolder / (digestOf(reopenedBy(checkpoint)) + ".json");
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

/// Opens again the files that the choices name. One that is gone gives a notice.
void reopenChosenFiles(Loaded& loaded, const OpenRequest& request, const Services& services, const Job& job)
{
    const Opener opener(services.catalogue, services.locator, job);
    Context& context = loaded.opened.context;
    const auto reopen = [&](const char* key, const auto& open) {
        const std::string path = stringOf(valueAt(loaded.memory, key));
        if (const Result<void> opened = path.empty() ? Result<void>() : open(path); !opened) {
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
        if (loaded.recording && valueAt(loaded.memory, "target_is_recorded") == true)
            context.choices.target = loaded.recording->target();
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

std::string reopenedBy(const Checkpoint& checkpoint)
{
    return (checkpoint.folder.traits().hasOnlyHeaders
                ? checkpoint.source
                : checkpoint.folder.withPath(checkpoint.absoluteFolder) / checkpoint.name)
        .text();
}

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
    const LaunchOptions& launch = document.launchOptions();
    const bool targetIsRecorded = measurements.recording() && choices.target == measurements.recording()->target();
    const Target* target = targetIsRecorded ? nullptr : choices.target.get();
    Json memory = {
        {"version", kMemoryVersion},
        {"path", reopenedBy(checkpoint)},
        {"weights", digestOf(circumstances["weights"])},
        {"target", !target                                       ? ""
                   : target->isKnown || target->folder.isValid() ? targetArgument(*target)
                                                                 : absoluteText(target->configFile)},
        {"target_is_recorded", targetIsRecorded},
        {"target_values", digestOf(circumstances["target"])},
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
        {"repairs", Json::array()},
        {"exported", !document.isModified()},
        {"bundle", launch.bundle.text()},
        {"launch",
         {{"drafter", launch.serverPaths.drafter},
          {"target", launch.serverPaths.target},
          {"gpus", launch.tensorParallelSize}}},
        {"measuring", measurements.remembered()},
    };
    for (const auto& [code, field] : choices.acceptedRepairs)
        memory["repairs"].push_back({{"code", codeName(code)}, {"field", field}});
    if (choices.measured && choices.measured->holdsIn(circumstances))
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
    choices.edits = parsedAs<decltype(choices.edits)>(memory["edits"]).value_or(choices.edits);

    const Json circumstances = analysis.circumstancesOf(context);
    for (const Json& repair :
         memory["config_values"] == digestOf(circumstances["config"]) ? memory["repairs"] : Json()) {
        if (const auto code = findCode(stringOf(valueAt(repair, "code"))))
            choices.acceptedRepairs.emplace(*code, stringOf(valueAt(repair, "field")));
    }
    if (memory["target_values"] != digestOf(circumstances["target"]))
        erasePath(memory, "measuring.search");
    else if (const auto measured = parsedAs<MeasureResult>(memory["measured"]))
        choices.measured = takeUp(*measured, circumstances);
}

} // namespace sw
