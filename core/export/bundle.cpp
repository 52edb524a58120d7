#include "core/export/bundle.h"

#include "core/config/automap.h"
#include "core/files/examplefiles.h"
#include "core/files/fileerrors.h"
#include "core/safetensors/weightfolder.h"
#include "core/values/verification.h"

#include <algorithm>

namespace sw {

namespace {

const std::string kBundleIndex = "model.safetensors.index.json";
/// Engines read these from a drafter's folder when they are there.
constexpr std::array kCompanionFiles = {"mask_embedding.pt", "hf_quant_config.json"};

std::set<std::string> companionsOf(const ExportSource& source)
{
    std::set<std::string> names;
    if (source.analysis.checkpoint.others.empty())
        names.insert(kCompanionFiles.begin(), kCompanionFiles.end());
    for (const FileInfo& entry : source.analysis.checkpoint.entries) {
        // A drafter borrows its target's tokenizer, and often lies among unrelated downloads.
        if (!source.analysis.identity().isDrafter && isCompanion(entry) && entry.name != "config.json")
            names.insert(entry.name);
    }
    if (source.choices.config) {
        for (const std::string& reference : stringsOf(valueAt(source.choices.config->content, "auto_map")))
            names.insert(pythonFileOf(reference));
    }
    return names;
}

Location partialOf(const Location& file)
{
    return file.parent() / (".shapewright-" + file.name() + ".partial");
}

tl::unexpected<Finding> badFolder(const Location& folder, const Text& message)
{
    return fail(Finding::error("bad-destination", message, say("Choose a new or empty folder.")).inFile(folder.text()));
}

} // namespace

std::vector<std::string> standardWeightNames(std::size_t count)
{
    if (count == 1)
        return {"model.safetensors"};
    const std::string total = ShardName{.digits = 5}.withNumber(count);
    std::vector<std::string> names;
    for (std::size_t number = 1; number <= count; ++number)
        names.push_back(ShardName{"model-", "-of-" + total + ".safetensors", 5}.withNumber(number));
    return names;
}

Result<void> makeFolders(const Location& folder, std::vector<Location>& made)
{
    if (folder.kind() != FileKind::Missing || folder.parent().path() == folder.path())
        return {};
    return makeFolders(folder.parent(), made)
        .and_then([&] { return folder.system().makeFolder(folder.path()); })
        .map([&] { made.push_back(folder); });
}

bool damagesWeights(const Finding& finding)
{
    return finding.severity == Severity::Error && finding.code != "stale-index" && finding.code != "bad-index";
}

bool isCompanion(const FileInfo& entry)
{
    constexpr std::array kEndings = {".json", ".txt", ".model", ".tiktoken", ".jinja", ".py", "mask_embedding.pt"};
    return entry.kind == FileKind::File && entry.size <= kMaxCompanionBytes && !entry.name.ends_with(kIndexSuffix) &&
           !isWeightsName(entry.name) &&
           std::ranges::any_of(kEndings, [&](const char* ending) { return entry.name.ends_with(ending); });
}

Result<void> copyCompanion(const Location& from, const Location& to)
{
    return from.readAll(kMaxCompanionBytes).and_then([&](const std::string& content) {
        return to.system().write(to.path(), content, Replace::No);
    });
}

Result<Bundle> Bundle::prepare(const ExportSource& source, const Location& folder, const Job& job)
{
    const Checkpoint& checkpoint = source.analysis.checkpoint;
    if (isExample(checkpoint.folder))
        return noWeights();
    if (const auto damage = std::ranges::find_if(source.analysis.findings(), damagesWeights);
        damage != source.analysis.findings().end())
        return fail("damaged-weights", say("No bundle is made of weights that will not load. %1", damage->message),
                    damage->remedy);
    if (const auto damage = std::ranges::find_if(source.resolution.findings, isValueDamage);
        damage != source.resolution.findings.end())
        return fail("damaged-weights", say("No bundle is made of damaged weights. %1", damage->message),
                    damage->remedy);
    if (!folder.sharesSystemWith(checkpoint.folder)) {
        return fail(
            "bad-destination",
            say("A bundle is made beside the weights, and %1 is somewhere else than %2.", folder.text(),
                checkpoint.folder.text()),
            say("Choose a folder on the machine that holds the weights, such as %1, or export config.json alone.",
                checkpoint.folder.system().describe(folder.path())));
    }
    const FileKind kind = folder.kind();
    if (kind != FileKind::Missing && kind != FileKind::Folder)
        return badFolder(folder, say("%1 is not a folder.", folder.text()));
    if (const Target* target = source.choices.target.get(); target && folder.isSameAs(target->folder))
        return badFolder(folder, say("%1 is the target's folder, and its config.json would be lost.", folder.text()));

    if (const auto old = readJsonFile(folder / "config.json"); old && source.analysis.identity().isDrafter &&
                                                               !folder.isSameAs(checkpoint.folder) &&
                                                               Target::isDescribedBy(old->content))
        return badFolder(folder,
                         say("%1 is a language model's folder, and its config.json would be lost.", folder.text()));

    Bundle bundle;
    bundle.m_folder = folder;
    const std::vector<std::string> names = standardWeightNames(checkpoint.files.size());
    for (std::size_t index = 0; index < names.size(); ++index)
        bundle.m_transfers.push_back(
            {checkpoint.locationOf(checkpoint.files[index]), folder / names[index], checkpoint.files[index].size});
    if (names.size() > 1)
        bundle.m_indexText = indexTextFor(checkpoint, names);
    if (kind == FileKind::Folder) {
        const auto checked = folder.system().list(folder.path()).and_then([&](const auto& entries) {
            return bundle.skipWeightsInPlace(entries, job);
        });
        if (!checked)
            return fail(checked.error());
    }
    for (const std::string& name : companionsOf(source)) {
        const FileInfo* entry = checkpoint.entry(name);
        if (entry && entry->kind == FileKind::File && (folder / name).kind() == FileKind::Missing)
            bundle.m_transfers.push_back({checkpoint.folder / name, folder / name, entry->size, true});
    }
    return prepareExport(source, folder / "config.json").map([&](PreparedExport config) {
        bundle.m_config = std::move(config);
        return std::move(bundle);
    });
}

Result<void> Bundle::skipWeightsInPlace(const std::vector<FileInfo>& entries, const Job& job)
{
    for (const FileInfo& entry : entries) {
        const bool isWeights = isWeightsName(entry.name) || entry.name.starts_with("pytorch_model");
        if (!isWeights || (entry.name == kBundleIndex && !m_indexText.empty()))
            continue;
        const auto transfer =
            std::ranges::find(m_transfers, entry.name, [](const Transfer& one) { return one.to.name(); });
        const Result<bool> isOurs =
            transfer != m_transfers.end() && entry.size == transfer->size
                ? m_folder.system().sameContents(transfer->from.path(), transfer->to.path(), job)
                : false;
        if (!isOurs)
            return fail(isOurs.error());
        if (!*isOurs)
            return badFolder(m_folder, say("%1 already holds %2, and engines would load it with the bundle.",
                                           m_folder.text(), entry.name));
        m_transfers.erase(transfer);
    }
    return {};
}

Result<std::optional<CloneMethod>> Bundle::stage(const Job& job) const
{
    std::uint64_t total = 0;
    for (const Transfer& transfer : m_transfers)
        total += transfer.size;
    std::uint64_t before = 0;
    std::optional<CloneMethod> costliest;
    const Job part{job.stop, [&](std::uint64_t done, std::uint64_t) { job.report(before + done, total); }};
    for (const Transfer& transfer : m_transfers) {
        (void)m_folder.system().remove(partialOf(transfer.to).path()); // left by a run that was killed
        if (transfer.isCompanion && transfer.size <= kMaxCompanionBytes) {
            if (const auto copied = copyCompanion(transfer.from, partialOf(transfer.to)); !copied)
                return fail(copied.error());
            continue;
        }
        const auto method = job.cancelled()
                                ? fail(cancellation())
                                : m_folder.system().clone(transfer.from.path(), partialOf(transfer.to).path(), part);
        if (!method)
            return fail(method.error());
        costliest = std::max(costliest, std::optional(*method));
        before += transfer.size;
    }
    return costliest;
}

Result<std::optional<CloneMethod>> Bundle::write(Replace replace, const Job& job) const
{
    if (m_config.replacesFile && replace == Replace::No)
        return fail(fileExists(m_config.destination.text()));
    FileSystem& system = m_folder.system();
    std::vector<Location> made;
    auto method = makeFolders(m_folder, made).and_then([&] { return stage(job); });
    Result<void> done = method.map([](const auto&) {});
    for (const Transfer& transfer : m_transfers) {
        if (done)
            done = system.rename(partialOf(transfer.to).path(), transfer.to.path()).map([&] {
                made.push_back(transfer.to);
            });
        else
            (void)system.remove(partialOf(transfer.to).path());
    }
    if (done && !m_indexText.empty()) {
        const Location index = m_folder / kBundleIndex;
        if (index.kind() == FileKind::Missing)
            made.push_back(index);
        done = system.write(index.path(), m_indexText, Replace::Yes);
    }
    if (done)
        done = m_config.write(replace);
    if (done)
        return method;
    std::for_each(made.rbegin(), made.rend(), [&](const Location& one) { (void)system.remove(one.path()); });
    return fail(done.error());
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

} // namespace sw
