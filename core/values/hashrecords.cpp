#include "core/values/hashrecords.h"

#include "core/base/strings.h"
#include "core/json/jsonfile.h"
#include "core/values/sha256.h"

namespace sw {

namespace {

/// A folder above the weights, and the path from it down to theirs, which is empty or ends with a slash.
struct Ancestor {
    Location folder;
    std::string down;
};

std::vector<Ancestor> ancestorsOf(const Location& folder)
{
    // Repositories keep weights at most a few folders deep.
    constexpr std::size_t kDeepest = 4;
    std::vector<Ancestor> ancestors = {{folder.canonical().value_or(folder), {}}};
    while (ancestors.size() < kDeepest && ancestors.back().folder.path() != "/")
        ancestors.push_back(
            {ancestors.back().folder.parent(), ancestors.back().folder.name() + '/' + ancestors.back().down});
    return ancestors;
}

std::optional<std::string> blobName(const Location& file)
{
    const auto ofPath = [](std::string_view path) -> std::optional<std::string> {
        const auto parts = split(path, "/");
        return parts.size() >= 2 && parts[parts.size() - 2] == "blobs" ? parseSha256(parts.back()) : std::nullopt;
    };
    if (auto linked = ofPath(file.info().value_or(FileInfo()).linkTarget))
        return linked;
    return ofPath(file.canonical().value_or(file).path());
}

/// The three lines are the commit, the hash and the time. A small file's hash is Git's, which is no SHA-256.
std::optional<std::string> metadataHash(const Location& metadata)
{
    const std::string text = metadata.readAll(4096).value_or("");
    const auto lines = split(text, "\r\n");
    return lines.size() >= 2 ? parseSha256(lines[1]) : std::nullopt;
}

/// The `files` of the revision that a folder holds, if it is certain which that is.
Json revisionFiles(const Location& root)
{
    Location tree = root.parent().parent() / "trees" / (root.name() + ".json");
    if (root.parent().name() != "snapshots") {
        const Location trees = root / ".cache/huggingface/trees";
        const auto entries = trees.system().list(trees.path());
        if (!entries || entries->size() != 1)
            return {};
        tree = trees / entries->front().name;
    }
    const auto file = readJsonFile(tree);
    return file ? valueAt(file->content, "files") : Json();
}

} // namespace

std::vector<HashRecord> downloadRecords(const Checkpoint& checkpoint)
{
    std::vector<std::optional<HashRecord>> found(checkpoint.files.size());
    const auto note = [&](const auto& hashOf, const Text& source) {
        for (std::uint32_t file = 0; file < found.size(); ++file) {
            if (const auto hash = found[file] ? std::nullopt : hashOf(checkpoint.files[file].name))
                found[file] = {file, *hash, source};
        }
    };
    note([&](const std::string& name) { return blobName(checkpoint.folder / name); },
         say("the name of its blob in the Hugging Face cache"));
    for (const Ancestor& root : ancestorsOf(checkpoint.folder)) {
        if (const Location notes = root.folder / ".cache/huggingface/download"; notes.kind() == FileKind::Folder) {
            note([&](const std::string& name) { return metadataHash(notes / (root.down + name + ".metadata")); },
                 say("the record of its download from Hugging Face"));
        }
        const Json files = revisionFiles(root.folder);
        note(
            [&](const std::string& name) {
                const auto entry = files.find(root.down + name);
                return entry == files.end() ? std::nullopt : parseSha256(stringOf(valueAt(*entry, "lfs_sha256")));
            },
            say("Hugging Face's list of this revision's files"));
    }
    std::vector<HashRecord> records;
    for (std::optional<HashRecord>& record : found) {
        if (record)
            records.push_back(std::move(*record));
    }
    return records;
}

} // namespace sw
