#include "core/output/bundle.h"

#include "core/base/sha256.h"
#include "core/base/strings.h"
#include "core/formats/format.h"
#include "core/formats/shardindex.h"
#include "core/output/companions.h"
#include "core/output/stagedfolder.h"
#include "core/storage/fileerrors.h"

#include <algorithm>

namespace sw {
namespace {

bool needsRewriting(const Analysis& analysis)
{
    return !isSafetensors(analysis.checkpoint) || (analysis.record().isOfTrainer && !analysis.weights.prefix().empty());
}

Result<void> checkUndamaged(const ExportSource& source)
{
    if (source.analysis.checkpoint.folder.traits().hasOnlyHeaders)
        return fail(noWeights());
    Findings known = source.analysis.findings();
    append(known, source.resolution.evidence.findings());
    if (needsRewriting(source.analysis))
        std::erase_if(known, [](const Finding& one) { return one.offers<action::StripPrefix>() != nullptr; });
    const auto damage = std::ranges::find_if(known, isDamage);
    if (damage == known.end())
        return {};
    return fail(Finding::error(Code::DamagedWeights,
                               say("No bundle is made of weights that will not load. %1", damage->message),
                               damage->remedy)
                    .offering(damage->action));
}

Result<void> checkFolder(const ExportSource& source, const Location& folder, const Job& job)
{
    const Location& own = source.analysis.checkpoint.folder;
    // Weights that pass through this program can go to a folder of this machine, wherever they are.
    const bool isStreamed = needsRewriting(source.analysis) || own.traits().isHub;
    if (isStreamed && folder.traits().usesNetwork) {
        return fail(Code::BadDestination, say("Shapewright cannot write weights to %1.", folder.text()),
                    say("Choose a folder on this machine, or run shapewright-cli on that one."));
    }
    if (!isStreamed && !folder.sharesStorageWith(own)) {
        return fail(
            Code::BadDestination,
            say("The new folder must be on the same machine as the weights, but %1 is not on the machine of %2.",
                folder.text(), own.text()),
            say("Choose a folder on the machine that holds the weights, such as %1, or export config.json alone.",
                own.withPath(folder.path()).text()));
    }
    SW_TRY_VALUE(kind, folder.kind(job));
    if (kind != FileKind::Missing && kind != FileKind::Folder)
        return fail(badDestination(folder, say("%1 is not a folder.", folder.text())));
    const Target* target = source.context.choices.target.get();
    SW_TRY_VALUE(isTargets, folder.isSameAs(target ? target->folder : Location(), job));
    if (isTargets)
        return fail(badDestination(
            folder, say("%1 is the target's folder, and its config.json would be lost.", folder.text())));
    return {};
}

Result<std::string> sha256Of(const Location& file, const Job& job)
{
    Sha256 hash;
    const auto add = [&](std::string_view bytes) {
        hash.add(bytes);
        return Result<void>();
    };
    return file.stream(add, job).map([&] { return hash.finish(); });
}

/// Copies a file from another storage, and compares it with the SHA-256 that is listed for it there.
Result<CloneMethod> download(const Location& source, const FileInfo* listed, WritableStorage& storage,
                             const std::string& path, const Job& job)
{
    const auto fill = [&](const WritableStorage::Append& append) -> Result<void> {
        Sha256 hash;
        const auto take = [&](std::string_view bytes) {
            hash.add(bytes);
            return append(bytes);
        };
        SW_TRY(source.stream(take, job));
        if (listed && !listed->sha256.empty() && hash.finish() != listed->sha256)
            return fail(Code::HashMismatch,
                        say("What arrived of %1 does not have the SHA-256 that the Hub lists.", source.text()),
                        say("Check HF_ENDPOINT and the proxy."));
        return {};
    };
    return storage.writeNew(path, fill, kUsualPermissions).map([] { return CloneMethod::Copy; });
}

Text describeCloneMethod(std::optional<CloneMethod> method)
{
    if (!method)
        return say("The weights were already there.");
    if (*method == CloneMethod::Copy)
        return say("The weights were copied.");
    return *method == CloneMethod::Reflink ? say("The weights are reflinked, and take no more space.")
                                           : say("The weights are hard-linked, and take no more space.");
}

} // namespace

Result<Bundle> Bundle::prepare(const ExportSource& source, const Location& folder, const Job& job)
{
    SW_TRY(checkUndamaged(source));
    SW_TRY(checkFolder(source, folder, job));
    Bundle bundle;
    bundle.m_checkpoint = &source.analysis.checkpoint;
    bundle.m_folder = folder;
    if (needsRewriting(source.analysis)) {
        SW_TRY_VALUE(rewritten, RewrittenWeights::plan(source.analysis));
        bundle.m_rewritten = std::move(rewritten);
    }
    bundle.m_names =
        bundle.m_rewritten ? bundle.m_rewritten->fileNames() : standardWeightNames(bundle.m_checkpoint->files.size());
    SW_TRY(bundle.findWeightsInPlace(job));
    SW_TRY_VALUE(config, prepareExport(source, folder / "config.json", job, WeightsThere::Ours));
    bundle.m_config = std::move(config);
    SW_TRY_VALUE(written, parseJsonFile(bundle.m_config.text, {}));
    SW_TRY_VALUE(companions, companionFiles(source.analysis, written.content, job));
    // Beside a target, the files of the folder are the target's.
    if (!source.analysis.weights.isBesideTarget())
        bundle.m_companions = std::move(companions);
    SW_TRY(bundle.findCompanionsInPlace(job));
    return bundle;
}

Result<void> Bundle::findCompanionsInPlace(const Job& job)
{
    for (const std::string& name : m_companions) {
        SW_TRY_VALUE(kind, (m_folder / name).kind(job));
        if (kind == FileKind::Missing) {
            m_newCompanions.push_back(name);
            continue;
        }
        SW_TRY_VALUE(ours, (m_checkpoint->folder / name).readAll(StagedFolder::kMaxCopiedBytes, job));
        SW_TRY_VALUE(theirs, (m_folder / name).readAll(StagedFolder::kMaxCopiedBytes, job));
        if (ours != theirs)
            return fail(badDestination(m_folder, say("%1 already holds %2, and engines would load it with the bundle.",
                                                     m_folder.text(), name)));
    }
    return {};
}

Result<void> Bundle::findWeightsInPlace(const Job& job)
{
    m_isInPlace.resize(m_names.size());
    SW_TRY_VALUE(kind, m_folder.kind(job));
    SW_TRY_VALUE(entries, kind == FileKind::Folder ? m_folder.list(job) : std::vector<FileInfo>());
    SW_TRY(m_folder.writable());
    for (const FileInfo& entry : entries) {
        if (!isLoadedAsWeights(entry.name) || (entry.name == kStandardIndexName && m_names.size() > 1))
            continue;
        const auto file = static_cast<std::size_t>(std::ranges::find(m_names, entry.name) - m_names.begin());
        SW_TRY_VALUE(isOurs,
                     file < m_names.size() && entry.kind == FileKind::File ? isInPlace(file, entry, job) : false);
        if (!isOurs)
            return fail(badDestination(m_folder, say("%1 already holds %2, and engines would load it with the bundle.",
                                                     m_folder.text(), entry.name)));
        m_isInPlace[file] = true;
    }
    return {};
}

Result<bool> Bundle::isInPlace(std::size_t file, const FileInfo& entry, const Job& job) const
{
    const Location there = m_folder / entry.name;
    if (m_rewritten)
        return m_rewritten->equals(file, there, job);
    const WeightFile& ours = m_checkpoint->files[file];
    if (entry.stamp.size != ours.stamp.size)
        return false;
    if (!m_folder.sharesStorageWith(m_checkpoint->folder))
        return sha256Of(there, job).map([&](const std::string& hash) {
            const FileInfo* listed = m_checkpoint->entry(ours.name);
            return listed && hash == listed->sha256;
        });
    SW_TRY_VALUE(storage, m_folder.writable());
    return storage->sameContents(m_checkpoint->locationOf(ours).path(), there.path(), job);
}

Result<Text> Bundle::addWeights(StagedFolder& staged, const Job& job) const
{
    if (m_rewritten) {
        SW_TRY(m_rewritten->addTo(staged, m_isInPlace, job));
        if (std::ranges::count(m_isInPlace, false) == 0)
            return describeCloneMethod(std::nullopt);
        const std::size_t leftOut = m_rewritten->tensorsLeftOut();
        return sentences({say("The weights were written as safetensors (%1).", formatBytes(m_rewritten->byteCount())),
                          leftOut > 0 ? say("Tensors of the target, left out: %1.", formatExact(leftOut)) : Text()});
    }
    std::uint64_t total = 0;
    for (const WeightFile& file : m_checkpoint->files)
        total += file.stamp.size;
    std::optional<CloneMethod> costliest;
    std::uint64_t done = 0;
    for (std::uint32_t file = 0; file < m_names.size(); done += m_checkpoint->files[file++].stamp.size) {
        const auto make = [&](WritableStorage& storage, const std::string& path) -> Result<void> {
            SW_TRY(checkUnchanged(*m_checkpoint, file, job));
            const Location source = m_checkpoint->locationOf(m_checkpoint->files[file]);
            SW_TRY_VALUE(method, source.sharesStorageWith(m_folder)
                                     ? storage.clone(source.path(), path, job.part(done, total))
                                     : download(source, m_checkpoint->entry(source.name()), storage, path,
                                                job.part(done, total)));
            costliest = std::max(costliest, std::optional(method));
            return {};
        };
        if (!m_isInPlace[file])
            SW_TRY(staged.add(m_names[file], make, job));
    }
    return describeCloneMethod(costliest);
}

Result<Text> Bundle::write(Replace replace, const Job& job) const
{
    SW_TRY(m_config.checkMayWrite(replace, job));
    StagedFolder staged(m_folder);
    SW_TRY_VALUE(weights, addWeights(staged, job));
    for (const std::string& name : m_newCompanions)
        SW_TRY(staged.addCopy(m_checkpoint->folder / name, job));

    for (std::uint32_t file = 0; file < m_checkpoint->files.size(); ++file)
        SW_TRY(checkUnchanged(*m_checkpoint, file, job));
    if (m_names.size() > 1)
        staged.addText(kStandardIndexName,
                       m_rewritten ? m_rewritten->indexText() : indexTextFor(m_checkpoint->tensors, m_names),
                       Replace::Yes);
    // A copy can take minutes.
    SW_TRY(m_config.checkMayWrite(replace, job));
    if (m_config.replaced != m_config.text)
        staged.addText("config.json", m_config.text, m_config.replaced ? replace : Replace::No);
    SW_TRY(staged.commit());
    return sentences({weights, describeCompanions()});
}

Text Bundle::describeWeights() const
{
    if (m_rewritten)
        return say("The weights are written anew as safetensors (%1).", formatBytes(m_rewritten->byteCount()));
    return m_checkpoint->folder.sharesStorageWith(m_folder)
               ? say("The weights are linked where the disk allows it, and copied otherwise.")
               : say("The weights are copied from %1.", m_checkpoint->folder.text());
}

Text Bundle::describeCompanions() const
{
    return m_companions.empty() ? Text() : say("The bundle also takes %1.", join(m_companions, ", "));
}

Result<ExportPlan> ExportPlan::prepare(const ExportSource& source, const Locator& locator, const std::string& path,
                                       ExportKind kind, const Job& job)
{
    // A location forgets a final slash, which says that a folder is meant.
    SW_TRY_VALUE(destination,
                 locator.locate(kind == ExportKind::File && path.ends_with('/') ? path + "config.json" : path, job));
    SW_TRY_VALUE(plan, kind == ExportKind::Bundle
                           ? Bundle::prepare(source, destination, job).map([](const Bundle& made) {
                                 return ExportPlan{made.config(), made};
                             })
                           : prepareExport(source, destination, job).map([](const PreparedExport& made) {
                                 return ExportPlan{made};
                             }));
    const Location& file = plan.config.destination;
    SW_TRY_VALUE(isOwnFolder, file.parent().isSameAs(source.analysis.checkpoint.folder, job));
    plan.isOwnConfig = isOwnFolder && file.name() == "config.json";
    return std::move(plan);
}

Result<ExportPlan::Outcome> ExportPlan::write(Replace replace, const Job& job) const
{
    SW_TRY(config.checkMayWrite(replace, job));
    SW_TRY_VALUE(backup, keepsBackup ? config.backUp(job) : Location());
    if (!bundle && config.replaced != config.text)
        SW_TRY(config.destination.write(config.text, config.replaced ? replace : Replace::No, job));
    SW_TRY_VALUE(weights, bundle ? bundle->write(replace, job) : Text());
    Outcome outcome{.weights = weights, .backup = backup};
    if (bundle)
        outcome.bundle = bundle->folder().resolved(job).value_or(bundle->folder());
    if (auto written = parseJsonFile(config.text, {}); written && isOwnConfig) {
        written->location = config.destination;
        outcome.ownConfig = std::make_shared<const JsonFile>(std::move(*written));
    }
    return outcome;
}

} // namespace sw
