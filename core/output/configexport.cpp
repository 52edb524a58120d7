#include "core/output/configexport.h"

#include "core/formats/format.h"
#include "core/inference/fields/spellings.h"
#include "core/inference/opening.h"
#include "core/storage/hub/hubcache.h"

#include <atomic>

namespace sw {

namespace {

tl::unexpected<Finding> badDestination(const Location& destination, const Text& message)
{
    return fail(Finding::error(Code::BadDestination, message,
                               say("Export to config.json in a folder of this checkpoint's own."))
                    .inFile(destination.text()));
}

/// nlohmann's `update` would throw where an object is laid on another kind of value.
void overlay(Json& base, const Json& over)
{
    if (!base.is_object() || !over.is_object()) {
        base = over;
        return;
    }
    for (const auto& [key, value] : over.items())
        overlay(base[key], value);
}

Result<bool> namesWeights(const Location& destination, const Checkpoint& checkpoint, bool exists, const Job& job)
{
    std::atomic<bool> isWeights = isWeightFileName(destination.name()) || isIndexName(destination.name());
    SW_TRY(tryInParallel(
        exists ? checkpoint.files.size() : 0, destination.traits().parallelReads, job,
        [&](std::size_t index, unsigned) {
            return destination.isSameAs(checkpoint.locationOf(checkpoint.files[index]), job).map([&](bool isSame) {
                if (isSame)
                    isWeights = true;
            });
        }));
    return isWeights.load();
}

} // namespace

Findings exportRefusals(const ExportSource& source)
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
    return refusals;
}

Result<std::string> configText(const ExportSource& source, const Json& replaced)
{
    Json existing = replaced.is_object() ? replaced : Json::object();
    if (const JsonFile* config = source.context.config())
        overlay(existing, config->content);
    if (source.analysis.identity().isDrafter && !missingConfigCode(existing, source.analysis.checkpoint).empty())
        erasePath(existing, "auto_map.AutoConfig");
    return source.analysis.model->compose(source.resolution, existing).map(formatJsonFile);
}

Text PreparedExport::caution() const
{
    if (!replacesFile || !isCacheSnapshot(destination.parent()))
        return {};
    return say(
        "This is in the Hugging Face cache: every program that loads the model by name will get the new config.");
}

Result<PreparedExport> prepareExport(const ExportSource& source, Location destination, const Job& job)
{
    SW_TRY_VALUE(named, destination.kind(job));
    if (named == FileKind::Folder)
        destination = destination / "config.json";
    SW_TRY_VALUE(info, destination.info(job));
    PreparedExport prepared{.destination = destination, .replacesFile = info.kind != FileKind::Missing};
    if (info.kind == FileKind::Folder || info.kind == FileKind::Other)
        return badDestination(destination, say("%1 is not an ordinary file.", destination.text()));
    SW_TRY_VALUE(isWeights, namesWeights(destination, source.analysis.checkpoint, prepared.replacesFile, job));
    if (isWeights)
        return badDestination(destination,
                              say("%1 is the name of weights, which are never changed.", destination.text()));

    const auto replaced =
        info.kind == FileKind::File && info.stamp.size > 0 ? readJsonFile(destination, job) : JsonFile();
    if (!replaced && replaced.error().code == Code::BadConfig)
        return fail(
            Finding::error(Code::BadDestination,
                           say("%1 Its contents would be lost, so it is not replaced.", replaced.error().message),
                           sentences({replaced.error().remedy, say("Or move it away.")}))
                .inFile(destination.text()));
    SW_TRY_VALUE(old, orIfUnusable(replaced.map(&JsonFile::content)));
    const Target* target = source.context.choices.target.get();
    const JsonFile* config = source.context.config();
    SW_TRY_VALUE(isTargets, destination.isSameAs(target ? target->configFile : Location(), job));
    SW_TRY_VALUE(isInUse, destination.isSameAs(config ? config->location : Location(), job));
    SW_TRY_VALUE(isForeign,
                 old.is_null() || isInUse ? false : isAnotherModelsConfig({destination, old}, source.analysis, job));
    if (isTargets || isForeign)
        return badDestination(destination,
                              say("%1 is the config of another model, which needs it.", destination.text()));

    SW_TRY_VALUE(text, configText(source, old));
    prepared.text = std::move(text);
    if (const auto written = parseJsonFile(prepared.text, {}); written && !old.is_null())
        prepared.differences = diffConfigs(old, written->content);
    return prepared;
}

} // namespace sw
