#include "core/formats/weightfolder.h"

#include "core/base/strings.h"
#include "core/formats/format.h"
#include "core/formats/gguf/gguffile.h"
#include "core/formats/savedfolders.h"
#include "core/storage/fileerrors.h"
#include "core/storage/hub/hubcache.h"
#include "core/storage/jsonfile.h"

#include <algorithm>
#include <map>
#include <set>

namespace sw {

namespace {

/// Groups by the numbers in the names. A lone file is a group of one.
std::vector<WeightGroup> groupByName(const std::vector<std::string>& names, Findings& findings)
{
    std::vector<WeightGroup> groups;
    std::map<std::string, std::vector<ShardName>> sets;
    for (const std::string& name : names) {
        if (const auto shard = ShardName::parse(name))
            sets[shard->prefix + shard->suffix].push_back(*shard);
        else
            groups.push_back({name, {name}});
    }
    for (const auto& [key, shards] : sets) {
        const ShardName& first = shards.front();
        WeightGroup group{first.withNumber(first.number)};
        // Some writers count from zero, and end either at the total or one before it.
        const bool endsEarly = first.number == 0 && shards.back().number < first.total;
        const std::uint64_t last = endsEarly ? first.total - 1 : first.total;
        if (first.total > kMaxShards) {
            findings.push_back(tooManyShards(group.name));
            continue;
        }
        for (std::uint64_t number = std::min<std::uint64_t>(first.number, 1); number <= last; ++number)
            group.files.push_back(first.withNumber(number));
        groups.push_back(std::move(group));
    }
    return groups;
}

/// The format of a weight file or of its index. A name that does not tell is taken for safetensors.
const Format& formatOfEntry(std::string_view name)
{
    const Format* named = formatByName(isIndexName(name) ? name.substr(0, name.rfind(".index")) : name);
    return named ? *named : builtInFormats().front();
}

bool isWeightsOrIndex(std::string_view name)
{
    return isWeightFileName(name) || isIndexName(name);
}

/// The format that engines would load from the folder; null if it has no weights. A stray index does not count
/// against weights of another format.
const Format* preferredFormat(const std::vector<FileInfo>& entries)
{
    for (const auto counts : {isWeightFileName, isIndexName}) {
        for (const Format& format : builtInFormats()) {
            if (std::ranges::any_of(entries, [&](const FileInfo& entry) {
                    return entry.kind != FileKind::Folder && counts(entry.name) &&
                           &formatOfEntry(entry.name) == &format;
                }))
                return &format;
        }
    }
    return nullptr;
}

/// As transformers chooses: model.safetensors, then its shards, then anything else.
int preference(const WeightGroup& group)
{
    if (group.name == "model.safetensors" || group.name == "pytorch_model.bin")
        return 0;
    return (group.name.starts_with("model") || isStandardWeightsName(group.name) ? 1 : 3) + (group.index ? 0 : 1);
}

/// The sets of weights of one format in a folder.
class FolderSurvey {
public:
    FolderSurvey(const Location& folder, const std::vector<FileInfo>& entries, std::string wanted, const Format& format,
                 const Job& job)
        : m_wanted(std::move(wanted))
    {
        std::vector<ShardIndex> indexes;
        for (const FileInfo& entry : entries) {
            if (entry.kind == FileKind::Folder)
                continue;
            m_present.insert(entry.name);
            if (&formatOfEntry(entry.name) != &format)
                continue;
            if (isIndexName(entry.name) || (entry.name == m_wanted && entry.name.ends_with(kIndexSuffix)))
                readIndex(folder, entry, indexes, job);
            else if (isWeightFileName(entry.name) || entry.name == m_wanted)
                m_loose.push_back(entry.name);
        }
        std::vector<WeightGroup> named = groupByName(m_loose, m_findings);
        for (ShardIndex& index : indexes)
            adopt(std::move(index), named);
        for (WeightGroup& group : named) {
            if (std::ranges::none_of(group.files, [this](const std::string& file) { return m_listed.contains(file); }))
                groups.push_back(std::move(group));
        }
        // A file that its index omits would otherwise belong to no group.
        if (std::ranges::count(m_loose, m_wanted) > 0 &&
            std::ranges::none_of(groups, [this](const auto& group) { return isWanted(group); }))
            groups.push_back({m_wanted, {m_wanted}});
        std::ranges::stable_sort(
            groups, {}, [this](const WeightGroup& group) { return std::pair(!isWanted(group), preference(group)); });
    }

    /// The best first.
    std::vector<WeightGroup> groups;
    std::optional<Finding> outage;

    /// What concerns the first group. An index that belongs to other weights is no fault of a file opened by name.
    Findings findings() const
    {
        Findings result;
        for (const Finding& finding : m_findings) {
            const std::string stem = finding.file.substr(0, finding.file.find_first_of(".-"));
            if (m_wanted.empty() || groups.empty() || finding.file == m_wanted || groups.front().name.starts_with(stem))
                result.push_back(finding);
        }
        return result;
    }

    bool isWanted(const WeightGroup& group) const
    {
        return group.name == m_wanted || std::ranges::find(group.files, m_wanted) != group.files.end();
    }

private:
    void readIndex(const Location& folder, const FileInfo& entry, std::vector<ShardIndex>& indexes, const Job& job)
    {
        auto index = entry.kind == FileKind::DanglingLink ? fail(danglingLink(entry.name, entry.linkTarget))
                                                          : readShardIndex(folder / entry.name, job);
        if (index)
            indexes.push_back(std::move(*index));
        else if (topicOf(index.error().code) == Topic::Outage)
            outage = index.error();
        else
            m_findings.push_back(std::move(index.error()).inFile(entry.name).offering(action::RebuildIndex{}));
    }

    bool isWhole(const std::vector<std::string>& files) const
    {
        return std::ranges::all_of(files, [this](const std::string& file) { return m_present.contains(file); });
    }

    /// An index whose files are absent is stale, not incomplete, when a whole set of its name stands beside it.
    void adopt(ShardIndex index, const std::vector<WeightGroup>& named)
    {
        const std::string stem = index.name.substr(0, index.name.find('.'));
        const bool listsAnyPresent =
            std::ranges::any_of(index.files, [this](const std::string& file) { return m_present.contains(file); });
        const auto successor = std::ranges::find_if(named, [&](const WeightGroup& group) {
            return group.name.starts_with(stem) && isWhole(group.files) &&
                   (group.files.size() > 1 || group.name == index.name.substr(0, index.name.rfind(".index")));
        });
        if (!listsAnyPresent && successor != named.end()) {
            m_findings.push_back(
                Finding::error(Code::StaleIndex,
                               say("%1 describes another build: it lists %2, but the folder holds %3. The weights are "
                                   "complete, and loaders that follow the index will not find them.",
                                   index.name, someOf(index.files, 2), someOf(successor->files, 2)),
                               say("Downloading again will not help. Rebuild the index."))
                    .inFile(index.name)
                    .offering(action::RebuildIndex{}));
            return;
        }
        WeightGroup group{index.name, index.files};
        m_listed.insert(index.files.begin(), index.files.end());
        // Shards that the numbering requires belong to the checkpoint even where the index omits them.
        const std::set<std::string> own(index.files.begin(), index.files.end());
        for (const WeightGroup& numbered : named) {
            if (std::ranges::none_of(numbered.files, [&](const std::string& file) { return own.contains(file); }))
                continue;
            std::ranges::copy_if(numbered.files, std::back_inserter(group.files), [&](const std::string& file) {
                return !own.contains(file) && m_present.contains(file);
            });
        }
        std::ranges::sort(group.files, naturalLess);
        group.index = std::move(index);
        groups.push_back(std::move(group));
    }

    std::string m_wanted;
    std::set<std::string> m_present;
    std::set<std::string> m_listed;
    std::vector<std::string> m_loose;
    Findings m_findings;
};

Finding noWeightFiles(const WeightFolder& found)
{
    std::vector<std::string> foreign;
    std::vector<std::string> folders;
    for (const FileInfo& entry : found.entries) {
        if (entry.kind == FileKind::Folder && !entry.name.starts_with('.'))
            folders.push_back(entry.name);
        if (isTensorFileName(entry.name))
            foreign.push_back(entry.name);
    }
    Text remedy = say("Open a safetensors, PyTorch or GGUF file, or the folder that holds one.");
    if (!foreign.empty() && folders.empty())
        remedy = say("It holds %1, which is a trainer's state or of another format. Download the safetensors files.",
                     someOf(foreign));
    else if (!folders.empty())
        remedy = say("Open the folder of one model. This one holds %1.", someOf(folders));
    return Finding::error(Code::NoTensors, say("%1 holds no weights that Shapewright reads.", found.folder.text()),
                          remedy)
        .inFile(found.folder.text());
}

Finding severalCheckpoints(const WeightFolder& found, bool wasChosenByUser)
{
    // llama.cpp is given a file, and a model's quantisations usually share a folder.
    if (formatOfEntry(found.chosen.name).name == kGguf.name) {
        return Finding::note(Code::SharedFolder,
                             say("%1 is open; beside it: %2.", found.chosen.name, someOf(found.others)),
                             say("Name a file to open another set."));
    }
    const Text message = say("The folder holds more than one set of weights. %1 is open; beside it: %2. Engines that "
                             "load every file of a folder would mix them.",
                             found.chosen.name, someOf(found.others));
    const Text remedy = say("Name a file to open another set. To serve one, give it a folder of its own.");
    return wasChosenByUser
               ? Finding::note(Code::SharedFolder, message, remedy)
               : Finding::warning(Code::SeveralCheckpoints, message, remedy).offering(action::OpenOtherWeights{});
}

/// transformers loads the set that config.json names, if it names one.
Result<void> preferNamedInConfig(const Location& folder, std::vector<WeightGroup>& groups, const Job& job)
{
    SW_TRY_VALUE(config, groups.size() > 1 ? readOptionalJson(folder / "config.json", job) : Json());
    const std::string named = stringOf(valueAt(config, "transformers_weights"));
    std::stable_partition(groups.begin(), groups.end(), [&](const WeightGroup& group) { return group.name == named; });
    return {};
}

/// A file can be readable in a folder that cannot be listed. The files that loaders look for are then asked for by
/// name.
Result<std::vector<FileInfo>> entriesAround(const Location& folder, const FileInfo& wanted, const Job& job)
{
    SW_TRY_VALUE(entries, orIfUnusable(folder.list(job)));
    if (!entries.empty())
        return std::move(entries);
    entries = {wanted};
    for (const char* name : {"config.json", "model.safetensors.index.json"}) {
        SW_TRY_VALUE(entry, orIfUnusable((folder / name).info(job)));
        if (entry.kind != FileKind::Missing && name != wanted.name)
            entries.push_back(std::move(entry));
    }
    return std::move(entries);
}

/// Follows a trainer's folders down to the weights.
Result<void> descendToWeights(WeightFolder& found, const Job& job)
{
    constexpr int kDeepest = 4;
    std::vector<std::string> steps;
    for (int depth = 0; depth < kDeepest; ++depth) {
        const std::string below =
            subfolderWithWeights(found.folder, found.entries, preferredFormat(found.entries) != nullptr);
        if (below.empty())
            break;
        found.folder = found.folder / below;
        // The name of a link such as `checkpoint_best` does not say which checkpoint it is.
        const std::string real = found.folder.resolved(job).value_or(found.folder).name();
        steps.push_back(below);
        if (real != below)
            steps.back().append(" (").append(real).append(")");
        SW_TRY_VALUE(entries, found.folder.list(job));
        found.entries = std::move(entries);
    }
    if (!steps.empty())
        found.findings.push_back(Finding::note(Code::TrainingFolder,
                                               say("The weights in the subfolder %1 are open.", join(steps, "/")),
                                               say("To open others, give their own folder.")));
    return {};
}

/// A set with a name of its own is not the one that the folder's config.json describes, if engines find another there.
void addOthersOfOtherFormats(WeightFolder& found)
{
    if (isStandardWeightsName(found.chosen.name))
        return;
    for (const FileInfo& entry : found.entries) {
        const auto shard = ShardName::parse(entry.name);
        if (isWeightFileName(entry.name) && isLoadedAsWeights(entry.name) && (!shard || shard->number == 1) &&
            &formatOfEntry(entry.name) != &formatOfEntry(found.chosen.name))
            found.others.push_back(entry.name);
    }
}

} // namespace

Result<WeightFolder> findWeights(const Location& path, const Job& job)
{
    SW_TRY_VALUE(info, path.info(job));
    if (info.kind == FileKind::Missing)
        return fail(noSuchPath(path.text()));

    const bool isFolder = info.kind == FileKind::Folder;
    const std::string wanted = isFolder || path.name() == "config.json" ? "" : path.name();
    SW_TRY_VALUE(folder, isFolder ? currentSnapshot(path, job, isWeightsOrIndex) : path.parent());
    SW_TRY_VALUE(entries, wanted.empty() ? folder.list(job) : entriesAround(folder, info, job));
    WeightFolder found{folder, std::move(entries)};
    if (isFolder)
        SW_TRY(descendToWeights(found, job));
    std::ranges::sort(found.entries, naturalLess, &FileInfo::name);

    const Format* format = wanted.empty() ? preferredFormat(found.entries) : &formatOfEntry(wanted);
    if (!format || wanted == ".metadata" || wanted.ends_with(".distcp"))
        return fail(distributedCheckpoint(found.folder, found.entries).value_or(noWeightFiles(found)));
    FolderSurvey survey(found.folder, found.entries, wanted, *format, job);
    if (survey.outage)
        return fail(*survey.outage);
    const Findings ofIndexes = survey.findings();
    append(found.findings, ofIndexes);
    const bool wantsIndex = isIndexName(wanted) || wanted.ends_with(kIndexSuffix);
    if (survey.groups.empty() || (!wanted.empty() && !wantsIndex && !survey.isWanted(survey.groups.front())))
        return fail(ofIndexes.empty() ? noWeightFiles(found) : ofIndexes.front());
    if (wanted.empty())
        SW_TRY(preferNamedInConfig(found.folder, survey.groups, job));
    SW_TRY_VALUE(current, isFolder && folder.path() != path.path() ? currentSnapshot(path, job) : folder);
    if (current.path() != folder.path()) {
        found.findings.push_back(Finding::note(
            Code::OtherSnapshot,
            say("The current snapshot of this model, %1, has no weights. The snapshot %2 is open instead.",
                current.name(), folder.name()),
            say("Download the model again to get the current weights.")));
    }
    found.chosen = std::move(survey.groups.front());
    for (std::size_t other = 1; other < survey.groups.size(); ++other)
        found.others.push_back(survey.groups[other].name);
    addOthersOfOtherFormats(found);
    if (!found.others.empty())
        found.findings.push_back(severalCheckpoints(found, !wanted.empty()));
    return found;
}

} // namespace sw
