#include "core/storage/hub/hubcache.h"

#include "core/base/numbers.h"
#include "core/base/sha256.h"
#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/storage/jsonfile.h"
#include "core/storage/local/localstorage.h"

#include <algorithm>
#include <map>

namespace sw {
namespace {

constexpr std::string_view kModelPrefix = "models--";

using MaybeHash = Result<std::optional<std::string>>;

MaybeHash blobName(const Location& file, const Job& job)
{
    const auto hashIn = [](std::string_view path) {
        const auto parts = split(path, "/");
        return parts.size() >= 2 && parts[parts.size() - 2] == "blobs" ? parseSha256(parts.back()) : std::nullopt;
    };
    SW_TRY_VALUE(info, orIfUnusable(file.info(job)));
    if (auto linked = hashIn(info.linkTarget))
        return linked;
    return file.resolved(job).map([&](const Location& real) { return hashIn(real.path()); });
}

/// The three lines are the commit, the hash and the time. A small file's hash is Git's, which is no SHA-256.
Result<HashRecord> metadataRecord(const Location& metadata, const Location& file, const Job& job)
{
    constexpr std::uint64_t kNanoseconds = 1'000'000'000;
    SW_TRY_VALUE(text, orIfUnusable(metadata.readAll(4096, job)));
    const auto lines = split(text, "\r\n");
    HashRecord record{lines.size() >= 2 ? parseSha256(lines[1]).value_or("") : "",
                      say("the record of its download from Hugging Face")};
    if (const auto recorded =
            lines.size() >= 3 ? parseUnsigned(lines[2].substr(0, lines[2].find('.'))) : std::nullopt) {
        SW_TRY_VALUE(info, orIfUnusable(file.info(job)));
        // huggingface_hub allows a second for coarse clocks.
        record.isOutdated =
            static_cast<std::uint64_t>(info.stamp.modified) / kNanoseconds > saturatingSum(*recorded, 1);
    }
    return record;
}

/// As Python's `expandvars`: `$NAME` and `${NAME}` become their values, if they are set.
std::string withVariablesExpanded(std::string text)
{
    for (std::size_t at = 0; (at = text.find('$', at)) != std::string::npos;) {
        const bool isBraced = text.substr(at + 1, 1) == "{";
        const std::size_t start = at + 1 + isBraced;
        std::size_t end = start;
        while (end < text.size() && (std::isalnum(static_cast<unsigned char>(text[end])) != 0 || text[end] == '_'))
            ++end;
        const std::string value = environmentValue(text.substr(start, end - start).c_str());
        if (!value.empty())
            text.replace(at, end + isBraced - at, value);
        at += std::max<std::size_t>(value.size(), 1);
    }
    return text;
}

/// The path in the first variable that is set, with what follows it. The orders are those of huggingface_hub.
std::optional<Location> pathFromEnvironment(std::initializer_list<std::pair<const char*, const char*>> settings)
{
    for (const auto& [variable, below] : settings) {
        if (const std::string value = environmentValue(variable); !value.empty())
            return localFile(withVariablesExpanded(withHomeExpanded(value)) + below);
    }
    return std::nullopt;
}

Location hubHomeFolder()
{
    return pathFromEnvironment({{"HF_HOME", ""}, {"XDG_CACHE_HOME", "/huggingface"}})
        .value_or(localFile(homeFolder() + "/.cache/huggingface"));
}

/// The listing of the revision that a folder holds; null unless it is certain which revision that is.
Result<Json> revisionTree(const Location& root, const Job& job)
{
    if (root.parent().name() == "snapshots")
        return readOptionalJson(root.parent().parent() / "trees" / (root.name() + ".json"), job);
    const Location trees = root / ".cache/huggingface/trees";
    SW_TRY_VALUE(entries, orIfUnusable(trees.list(job)));
    return entries.size() == 1 ? readOptionalJson(trees / entries.front().name, job) : Json();
}

} // namespace

Location hubTokenFile()
{
    return pathFromEnvironment({{"HF_TOKEN_PATH", ""}}).value_or(hubHomeFolder() / "token");
}

Location hubCacheFolder()
{
    return pathFromEnvironment({{"HF_HUB_CACHE", ""}, {"HUGGINGFACE_HUB_CACHE", ""}}).value_or(hubHomeFolder() / "hub");
}

Result<Location> currentSnapshot(const Location& folder, const Job& job, bool (*isWanted)(std::string_view))
{
    const Location snapshots = folder.name() == "snapshots" ? folder : folder / "snapshots";
    SW_TRY_VALUE(entries, orIfUnusable(snapshots.list(job)));
    std::erase_if(entries, [](const FileInfo& entry) {
        return entry.kind != FileKind::Folder || entry.name.find_first_not_of("0123456789abcdef") != std::string::npos;
    });
    if (entries.empty())
        return folder;
    SW_TRY_VALUE(main, orIfUnusable((snapshots.parent() / "refs/main").readAll(1024, job)));
    const auto rank = [&](const FileInfo& entry) {
        return std::pair(entry.name == trimmed(main), entry.stamp.modified);
    };
    std::ranges::sort(entries, std::greater(), rank);
    for (const FileInfo& entry : isWanted&& entries.size() > 1 ? entries : std::vector<FileInfo>()) {
        SW_TRY_VALUE(files, orIfUnusable((snapshots / entry.name).list(job)));
        if (std::ranges::any_of(files, isWanted, &FileInfo::name))
            return snapshots / entry.name;
    }
    return snapshots / entries.front().name;
}

std::optional<Location> findInHubCache(const HubAddress& address, const Job& job)
{
    std::string folderName = std::string(kModelPrefix) + address.repository;
    folderName.replace(folderName.find('/'), 1, "--");
    Location folder = hubCacheFolder() / folderName;
    if (!address.revision.empty() || !address.path.empty()) {
        const std::string commit =
            (folder / "refs" / address.revisionOrMain()).readAll(1024, job).value_or(address.revisionOrMain());
        folder = folder / "snapshots" / trimmed(commit) / address.path;
    }
    return folder.kind(job).value_or(FileKind::Missing) == FileKind::Missing ? std::nullopt : std::optional(folder);
}

bool isCacheSnapshot(const Location& folder)
{
    return folder.parent().name() == "snapshots" && folder.parent().parent().name().starts_with(kModelPrefix);
}

std::string modelFolderName(const Location& absolute)
{
    if (absolute.traits().isHub)
        return absolute.nameForEngines();
    std::string name = (absolute.parent().name() == "snapshots" ? absolute.parent().parent() : absolute).name();
    if (!isCacheSnapshot(absolute))
        return name;
    name.erase(0, kModelPrefix.size());
    if (const std::size_t dashes = name.find("--"); dashes != std::string::npos)
        name.replace(dashes, 2, "/");
    return name;
}

std::vector<CachedModel> cachedModels(const Location& cache, bool (*isWeightFile)(std::string_view name),
                                      const Job& job)
{
    std::vector<CachedModel> models;
    for (const FileInfo& repository : cache.list(job).value_or(std::vector<FileInfo>())) {
        if (job.cancelled() || repository.kind != FileKind::Folder || !repository.name.starts_with(kModelPrefix))
            continue;
        CachedModel model{.folder = cache / repository.name};
        const Location snapshot = currentSnapshot(model.folder, job, isWeightFile).value_or(model.folder);
        model.name = modelFolderName(snapshot);
        // A model may be there in several formats, of which one is opened.
        std::map<std::string, std::uint64_t> bytesByExtension;
        for (const FileInfo& file : snapshot.list(job).value_or(std::vector<FileInfo>())) {
            if (file.kind == FileKind::File && isWeightFile(file.name)) {
                std::uint64_t& bytes = bytesByExtension[file.name.substr(file.name.rfind('.') + 1)];
                bytes = saturatingSum(bytes, file.stamp.size);
                model.bytes = std::max(model.bytes, bytes);
                model.modified = std::max(model.modified, file.stamp.modified);
            }
        }
        if (model.bytes > 0)
            models.push_back(std::move(model));
    }
    std::ranges::sort(models, [](const CachedModel& left, const CachedModel& right) {
        return std::tie(right.modified, left.name) < std::tie(left.modified, right.name);
    });
    return models;
}

Result<std::vector<HashRecord>> downloadRecords(const Location& folder, const std::vector<std::string>& names,
                                                const Job& job)
{
    std::vector<HashRecord> records(names.size());
    const auto consult = [&](const Text& source, const auto& hashOf) -> Result<void> {
        for (std::size_t file = 0; file < names.size(); ++file) {
            SW_TRY_VALUE(hash, records[file].sha256.empty() ? hashOf(names[file]) : std::nullopt);
            if (hash)
                records[file] = {*hash, source};
        }
        return {};
    };
    if (folder.traits().isHub) {
        SW_TRY(consult(say("Hugging Face's list of this revision's files"), [&](const std::string& name) {
            return (folder / name).info(job).map([](const FileInfo& info) { return parseSha256(info.sha256); });
        }));
        return records;
    }
    SW_TRY(consult(say("the name of its blob in the Hugging Face cache"),
                   [&](const std::string& name) { return blobName(folder / name, job); }));

    // The records are at the root of the repository, which keeps its weights at most a few folders deep.
    constexpr int kDeepest = 4;
    SW_TRY_VALUE(root, folder.resolved(job));
    std::string down;
    for (int depth = 0; depth < kDeepest; ++depth, root = root.parent()) {
        const Location notes = root / ".cache/huggingface/download";
        SW_TRY_VALUE(kind, notes.kind(job));
        for (std::size_t file = 0; kind == FileKind::Folder && file < names.size(); ++file) {
            SW_TRY_VALUE(record,
                         records[file].sha256.empty()
                             ? metadataRecord(notes / (down + names[file] + ".metadata"), folder / names[file], job)
                             : records[file]);
            records[file] = std::move(record);
        }
        SW_TRY_VALUE(tree, revisionTree(root, job));
        const Json& files = valueAt(tree, "files");
        SW_TRY(consult(say("Hugging Face's list of this revision's files"), [&](const std::string& name) -> MaybeHash {
            const auto entry = files.find(down + name);
            return entry == files.end() ? std::nullopt : parseSha256(stringOf(valueAt(*entry, "lfs_sha256")));
        }));
        down.insert(0, root.name() + '/');
    }
    return records;
}

} // namespace sw
