#include "core/storage/hub/downloadrecords.h"

#include "core/base/sha256.h"
#include "core/base/strings.h"
#include "core/storage/jsonfile.h"

namespace sw {
namespace {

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
MaybeHash metadataHash(const Location& metadata, const Job& job)
{
    SW_TRY_VALUE(text, orIfUnusable(metadata.readAll(4096, job)));
    const auto lines = split(text, "\r\n");
    return lines.size() >= 2 ? parseSha256(lines[1]) : std::nullopt;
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
    SW_TRY(consult(say("the name of its blob in the Hugging Face cache"),
                   [&](const std::string& name) { return blobName(folder / name, job); }));

    // The records are at the root of the repository, which keeps its weights at most a few folders deep.
    constexpr int kDeepest = 4;
    SW_TRY_VALUE(root, folder.resolved(job));
    std::string down;
    for (int depth = 0; depth < kDeepest; ++depth, root = root.parent()) {
        const Location notes = root / ".cache/huggingface/download";
        SW_TRY_VALUE(kind, notes.kind(job));
        if (kind == FileKind::Folder) {
            SW_TRY(consult(say("the record of its download from Hugging Face"), [&](const std::string& name) {
                return metadataHash(notes / (down + name + ".metadata"), job);
            }));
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
