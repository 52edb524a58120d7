#include "core/export/configexport.h"

#include "core/analysis/opening.h"
#include "core/base/jobscope.h"
#include "core/base/strings.h"
#include "core/config/automap.h"
#include "core/safetensors/weightfolder.h"

#include <algorithm>
#include <atomic>

namespace sw {

namespace {

tl::unexpected<Finding> badDestination(const Location& destination, const Text& message)
{
    return fail(
        Finding::error("bad-destination", message, say("Export to config.json in a folder of this checkpoint's own."))
            .inFile(destination.text()));
}

bool namesWeights(const Location& destination, const Checkpoint& checkpoint, bool exists)
{
    std::atomic<bool> isWeights = isWeightsName(destination.name());
    parallelFor(exists ? checkpoint.files.size() : 0, destination.system().parallelReads(), {}, [&](std::size_t index) {
        if (destination.isSameAs(checkpoint.locationOf(checkpoint.files[index])))
            isWeights = true;
    });
    return isWeights;
}

} // namespace

Findings exportRefusals(const ExportSource& source, bool strict)
{
    if (source.analysis.checkpoint.tensors.empty())
        return source.analysis.findings();
    if (const auto config = source.analysis.model->compose(source.resolution, {}); !config)
        return {config.error()};
    Findings refusals;
    for (const Finding& finding : source.resolution.findings) {
        if (finding.stopsExport)
            refusals.emplace_back(finding).severity = Severity::Error;
    }
    std::vector<std::string> guessed;
    for (const Field* field : guessesIn(source.resolution)) {
        if (field->spec->type != FieldType::TokenIds)
            guessed.push_back(field->key());
    }
    if (strict && !guessed.empty()) {
        refusals.push_back(
            Finding::error("guess", say("--strict refuses guesses: %1.", join(guessed, ", ")),
                           say("Settle them with --as NAME or --set KEY=VALUE, or leave out --strict.")));
    }
    return refusals;
}

Result<std::string> configText(const ExportSource& source, const Json& replaced)
{
    Json existing = replaced.is_object() ? replaced : Json::object();
    if (source.choices.config)
        overlay(existing, source.choices.config->content);
    if (source.analysis.identity().isDrafter && !missingConfigCode(existing, source.analysis.checkpoint).empty())
        erasePath(existing, "auto_map.AutoConfig");
    return source.analysis.model->compose(source.resolution, existing).map(formatJsonFile);
}

Text PreparedExport::caution() const
{
    const Location snapshots = destination.parent().parent();
    if (!replacesFile || snapshots.name() != "snapshots" || !snapshots.parent().name().starts_with("models--"))
        return {};
    return say(
        "This is in the Hugging Face cache: every program that loads the model by name will get the new config.");
}

Result<void> PreparedExport::write(Replace replace) const
{
    return destination.system().write(destination.path(), text, replace);
}

Result<PreparedExport> prepareExport(const ExportSource& source, Location destination)
{
    const JobScope scope;
    if (destination.kind() == FileKind::Folder)
        destination = destination / "config.json";
    const auto info = destination.info();
    if (!info)
        return fail(info.error());
    PreparedExport prepared{.destination = destination, .replacesFile = info->kind != FileKind::Missing};
    if (info->kind == FileKind::Folder || info->kind == FileKind::Other)
        return badDestination(destination, say("%1 is not an ordinary file.", destination.text()));
    if (namesWeights(destination, source.analysis.checkpoint, prepared.replacesFile))
        return badDestination(destination,
                              say("%1 is the name of weights, which are never changed.", destination.text()));

    const Result<JsonFile> old = info->kind == FileKind::File ? readJsonFile(destination) : fail(Finding());
    const Target* target = source.choices.target.get();
    const bool isInUse = source.choices.config && destination.isSameAs(source.choices.config->location);
    if ((target && destination.isSameAs(target->configFile)) ||
        (old && !isInUse && isAnotherModelsConfig(*old, source.analysis)))
        return badDestination(destination,
                              say("%1 is the config of another model, which needs it.", destination.text()));

    auto text = configText(source, old ? old->content : Json());
    if (!text)
        return fail(text.error());
    prepared.text = std::move(*text);
    if (const auto written = parseJsonFile(prepared.text, {}); old && written)
        prepared.differences = diffConfigs(old->content, written->content);
    return scope.checked<PreparedExport>(std::move(prepared));
}

} // namespace sw
