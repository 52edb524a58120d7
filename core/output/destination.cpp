#include "core/output/destination.h"

#include "core/base/system/system.h"
#include "core/formats/format.h"
#include "core/inference/fields/spellings.h"
#include "core/inference/opening.h"
#include "core/output/companions.h"
#include "core/output/stagedfolder.h"
#include "core/storage/fileerrors.h"
#include "core/storage/hub/hubcache.h"
#include "core/storage/local/localstorage.h"

#include <algorithm>

namespace sw {
namespace {

tl::unexpected<Finding> refuse(const Location& destination, const Text& message)
{
    return fail(
        badDestination(destination, message, say("Export to config.json in a folder of this checkpoint's own.")));
}

/// A link that leads nowhere counts as an empty file.
Result<std::optional<std::string>> bytesAt(const Location& file, const Job& job)
{
    SW_TRY_VALUE(kind, file.kind(job));
    if (kind == FileKind::Missing)
        return std::nullopt;
    if (kind == FileKind::Folder || kind == FileKind::Other)
        return refuse(file, say("%1 is not an ordinary file.", file.text()));
    auto bytes = kind == FileKind::DanglingLink ? std::string() : file.readAll(kMaxConfigBytes, job);
    if (!bytes && topicOf(bytes.error().code) != Topic::Outage)
        return refuse(file, say("%1 Its contents would be lost, so it is not replaced.", bytes.error().message));
    return bytes;
}

/// A tokenizer's or a generation config shares only special tokens and a few such keys with a model's.
bool isModelConfig(const Json& content, const Fields& fields)
{
    const auto isStated = [&](const Field& field) {
        return field.spec->matters() && !spellingsIn(content, *field.spec).empty();
    };
    const auto has = [&](const char* key) { return content.contains(key); };
    if (has("tokenizer_class") && !has("architectures"))
        return false;
    return content.empty() || std::ranges::any_of(fields, isStated) ||
           std::ranges::any_of(std::array{"architectures", "model_type", "text_config", "transformer_layer_config"},
                               has);
}

enum class Likeness { Shapes, Bytes };

/// Whether engines would take a config.json in this other folder for weights that are not these.
Result<bool> holdsOtherWeights(const Location& folder, const Analysis& analysis, Likeness likeness, const Job& job)
{
    const Checkpoint& own = analysis.checkpoint;
    SW_TRY_VALUE(entries, orIfUnusable(folder.list(job)));
    if (std::ranges::none_of(entries, isLoadedAsWeights, &FileInfo::name))
        return false;
    SW_TRY_VALUE(there, orIfUnusable(openCheckpoint(folder, job)));
    // A bundle holds the tensors under the names that loaders expect.
    const auto isThere = [&](const Tensor& tensor) {
        const Tensor* same = there.find(tensor.name);
        same = same ? same : there.find(analysis.unwrappedName(tensor));
        return same && same->shape == tensor.shape;
    };
    const auto alike = static_cast<std::size_t>(std::ranges::count_if(own.tensors, isThere));
    const auto wanted =
        std::ranges::count_if(own.tensors, [&](const Tensor& tensor) { return analysis.weights.holds(tensor); });
    if (alike < there.tensors.size() || std::cmp_less(alike, wanted))
        return true;
    if (likeness == Likeness::Shapes)
        return false;
    if (!folder.sharesStorageWith(own.folder) || there.files.size() != own.files.size())
        return true;
    SW_TRY_VALUE(storage, folder.writable());
    for (std::size_t file = 0; file < own.files.size(); ++file) {
        SW_TRY_VALUE(isCopy, storage->sameContents(own.locationOf(own.files[file]).path(),
                                                   there.locationOf(there.files[file]).path(), job));
        if (!isCopy)
            return true;
    }
    return false;
}

Result<bool> belongsToOthers(const ExportSource& source, const JsonFile& old, const Job& job)
{
    const Checkpoint& own = source.analysis.checkpoint;
    const Target* target = source.context.choices.target.get();
    const JsonFile* config = source.context.config();
    SW_TRY_VALUE(isTargets, old.location.isSameAs(target ? target->configFile : Location(), job));
    SW_TRY_VALUE(isOwnFolder, old.location.parent().isSameAs(own.folder, job));
    SW_TRY_VALUE(isInUse, old.location.isSameAs(config ? config->location : Location(), job));
    if (isTargets ||
        (source.analysis.identity().isDrafter && !isOwnFolder && !isInUse && Target::isDescribedBy(old.content)))
        return true;
    if (old.location.name() != "config.json")
        return false;
    if (!isOwnFolder)
        return holdsOtherWeights(old.location.parent(), source.analysis, Likeness::Shapes, job);
    // llama.cpp reads no config, so one beside a GGUF belongs to other weights.
    if (own.conversion)
        return !old.content.is_null() || std::ranges::any_of(own.entries, isLoadedAsWeights, &FileInfo::name);
    if (source.analysis.weights.isBesideTarget() && Target::isDescribedBy(old.content))
        return true;
    if (old.content.is_null())
        return !isStandardWeightsName(own.name) && std::ranges::any_of(own.others, isStandardWeightsName);
    return !isInUse && isAnotherModelsConfig(old, source.analysis);
}

} // namespace

Finding badDestination(const Location& destination, const Text& message, const Text& remedy)
{
    return Finding::error(Code::BadDestination, message, remedy).inFile(destination.text());
}

Result<void> checkIsFree(const Location& folder, const Job& job)
{
    SW_TRY_VALUE(kind, folder.kind(job));
    SW_TRY_VALUE(entries, kind == FileKind::Folder ? folder.list(job) : std::vector<FileInfo>());
    if (kind == FileKind::Missing ||
        (kind == FileKind::Folder && std::ranges::all_of(entries, StagedFolder::isLeftover)))
        return {};
    return fail(badDestination(folder, say("%1 is not an empty folder.", folder.text())));
}

Location suggestedFolder(const Checkpoint& checkpoint, const std::string& suffix, bool isRewritten)
{
    const Location folder = checkpoint.folder.withPath(checkpoint.absoluteFolder);
    const std::string title = checkpoint.title();
    const std::string stem =
        title == checkpoint.name ? title.substr(0, title.rfind('.')) : title.substr(title.rfind('/') + 1);
    const StorageTraits place = folder.traits();
    if (place.isHub || (place.usesNetwork && isRewritten) || (place.isLocal && isCacheSnapshot(folder)))
        return localFile(homeFolder()) / stem;
    // On another host, a relative path starts in the home folder.
    if (isCacheSnapshot(folder))
        return folder.withPath(stem);
    return title == checkpoint.name ? folder / (stem + suffix) : folder.withPath(folder.path() + suffix);
}

Text PreparedExport::caution() const
{
    if (!replacesFile() || !isCacheSnapshot(destination.parent()))
        return {};
    return say(
        "This is in the Hugging Face cache: every program that loads the model by name will get the new config.");
}

Result<void> PreparedExport::checkMayWrite(Replace replace, const Job& job) const
{
    if (replacesFile() && replace == Replace::No)
        return fail(fileExists(destination.text()));
    SW_TRY_VALUE(now, bytesAt(destination, job));
    if (now == replaced || now == text)
        return {};
    return fail(Finding::error(
                    Code::FileChanged,
                    say("%1 has changed since it was read for this export, so it is not replaced.", destination.text()),
                    say("Export again, to see the new differences."))
                    .inFile(destination.text()));
}

Result<Location> PreparedExport::backUp(const Job& job) const
{
    if (!replacesFile() || replaced->empty())
        return Location();
    for (int number = 1;; ++number) {
        const Location backup =
            destination.withPath(destination.path() + (number == 1 ? "" : '.' + std::to_string(number)) + ".bak");
        SW_TRY_VALUE(info, backup.info(job));
        if (info.kind == FileKind::Missing)
            SW_TRY(backup.write(*replaced, Replace::No, job));
        if (info.kind == FileKind::Missing ||
            (info.stamp.size == replaced->size() && backup.readAll(kMaxConfigBytes, job) == *replaced))
            return backup;
    }
}

Result<PreparedExport> prepareExport(const ExportSource& source, Location destination, const Job& job,
                                     WeightsThere weights)
{
    if (destination.traits().isHub)
        SW_TRY(destination.writable());
    SW_TRY_VALUE(named, destination.kind(job));
    if (named == FileKind::Folder)
        destination = destination / "config.json";
    if (const std::string name = destination.name(); isLoadedAsWeights(name) || isTensorFileName(name))
        return refuse(destination, say("%1 is the name of weights, which are never changed.", destination.text()));
    SW_TRY_VALUE(bytes, bytesAt(destination, job));
    auto old = bytes && !bytes->empty() ? parseJsonFile(*bytes, destination.text()) : JsonFile();
    if (!old) {
        return fail(badDestination(destination,
                                   say("%1 Its contents would be lost, so it is not replaced.", old.error().message),
                                   sentences({old.error().remedy, say("Or move it away.")})));
    }
    old->location = destination;
    if (!isModelConfig(old->content, source.resolution.fields) || (bytes && isCompanionName(destination.name())))
        return refuse(destination, say("%1 is not a model's config, so it is not replaced.", destination.text()));
    SW_TRY_VALUE(isForeign, belongsToOthers(source, *old, job));
    if (isForeign) {
        return refuse(destination, bytes ? say("%1 is the config of another model, which needs it.", destination.text())
                                         : say("%1 holds other weights, and engines would take this config for theirs.",
                                               destination.parent().text()));
    }

    SW_TRY_VALUE(text, auditedConfigText(source, old->content));
    PreparedExport prepared{destination, std::move(text), std::move(bytes)};
    SW_TRY_VALUE(isOwnFolder, destination.parent().isSameAs(source.analysis.checkpoint.folder, job));
    if (prepared.replacesFile() && !old->content.empty() && !isOwnFolder && destination.name() == "config.json" &&
        weights == WeightsThere::Unchecked) {
        // Weights with the same shapes may have been trained with other values, which only their config records.
        SW_TRY_VALUE(isAnothers, holdsOtherWeights(destination.parent(), source.analysis, Likeness::Bytes, job));
        if (isAnothers)
            return refuse(destination, say("%1 is the config of another model, which needs it.", destination.text()));
    }
    if (const auto written = parseJsonFile(prepared.text, {}); written && !old->content.is_null())
        prepared.differences = diffConfigs(old->content, written->content);
    return prepared;
}

} // namespace sw
