#include "core/formats/savedfolders.h"

#include "core/base/json/json.h"
#include "core/base/strings.h"
#include "core/base/system/system.h"

#include <algorithm>

namespace sw {
namespace {

std::vector<std::string> savedNames(const char* list)
{
    return stringsOf(parseResource("saved-folders.json").at(list).at("names"));
}

bool fitsAny(const std::vector<std::string>& wildcards, const std::string& name)
{
    return std::ranges::any_of(wildcards, [&](const std::string& one) { return matchesWildcard(one, name); });
}

/// The last of the checkpoints that one run has numbered; empty if there are none, or those of several runs.
std::string latestCheckpoint(const std::vector<FileInfo>& entries)
{
    for (const std::string& wildcard : savedNames("numbered")) {
        std::vector<std::string> names;
        for (const FileInfo& entry : entries) {
            // A name such as `checkpoint-500-bundle` is of something that was made from a checkpoint.
            if (entry.kind == FileKind::Folder && matchesWildcard(wildcard, entry.name) &&
                matchesWildcard("*[0-9]", entry.name))
                names.push_back(entry.name);
        }
        const auto runOf = [&](const std::string& name) {
            return name.substr(0, wildcard.starts_with('*') ? name.find_last_not_of("0123456789") : 0);
        };
        if (!names.empty())
            return std::ranges::adjacent_find(names, std::not_equal_to(), runOf) == names.end()
                       ? std::ranges::max(names, naturalLess)
                       : "";
    }
    return {};
}

} // namespace

bool isSavedBesideWeights(std::string_view name)
{
    static const std::vector<std::string> wildcards = savedNames("beside");
    return fitsAny(wildcards, std::string(name));
}

const std::vector<std::string>& keysOfNestedWeights()
{
    static const std::vector<std::string> keys = savedNames("nestedUnder");
    return keys;
}

bool isKeyOfTrainingState(const std::string& key)
{
    static const std::vector<std::string> wildcards = savedNames("state");
    return fitsAny(wildcards, lowerCase(key));
}

std::string subfolderWithWeights(const Location& folder, const std::vector<FileInfo>& entries, bool hasWeights)
{
    static const std::vector<std::string> pieces = savedNames("pieces");
    const auto isPiece = [prefix = folder.name() + '/'](const FileInfo& entry) {
        return fitsAny(pieces, prefix + entry.name);
    };
    if (hasWeights && std::ranges::none_of(entries, isPiece))
        return {};
    for (const std::string& wildcard : savedNames("below")) {
        const auto fits = [&](const FileInfo& entry) {
            return entry.kind == FileKind::Folder && matchesWildcard(wildcard, entry.name);
        };
        // Of several runs in one folder, the user must choose.
        if (const auto count = std::ranges::count_if(entries, fits); count > 0)
            return count == 1 ? std::ranges::find_if(entries, fits)->name : "";
    }
    return latestCheckpoint(entries);
}

std::optional<Finding> distributedCheckpoint(const Location& folder, const std::vector<FileInfo>& entries)
{
    if (std::ranges::none_of(entries, [](const FileInfo& entry) { return entry.name.ends_with(".distcp"); }))
        return std::nullopt;
    return Finding::error(Code::UnsupportedFormat,
                          say("%1 is a distributed checkpoint of PyTorch, whose tensors are in pieces. Shapewright "
                              "does not read that format.",
                              folder.text()),
                          say("Join it with “python -m torch.distributed.checkpoint.format_utils dcp_to_torch FOLDER "
                              "model.pt”, and open model.pt."))
        .inFile(folder.text());
}

} // namespace sw
