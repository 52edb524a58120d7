#include "core/output/companions.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/formats/format.h"
#include "core/inference/fields/spellings.h"
#include "core/output/stagedfolder.h"
#include "core/storage/fileerrors.h"

#include <algorithm>

namespace sw {
namespace {

void addNamedCode(const Json& settings, std::vector<std::string>& files)
{
    // A tokenizer's entry is a list of its slow and its fast class.
    for (const Json& entry : valueAt(settings, "auto_map")) {
        std::ranges::transform(stringsOf(entry.is_array() ? entry : Json::array({entry})), std::back_inserter(files),
                               pythonFileOf);
    }
}

/// transformers loads a model's relative imports along with it.
void addImports(std::string_view code, std::vector<std::string>& files)
{
    for (const std::string_view line : split(code, "\r\n")) {
        const std::vector<std::string_view> words = split(line, " \t,()");
        if (words.size() < 4 || words[0] != "from" || !words[1].starts_with('.'))
            continue;
        for (const std::string_view module :
             words[1] == "." ? std::span(words).subspan(3) : std::span(words).subspan(1, 1))
            files.push_back(std::string(module.substr(module.starts_with('.'))) + ".py");
    }
}

} // namespace

std::string stemForLoaders(const Checkpoint& checkpoint)
{
    const std::string stem = checkpoint.name.substr(0, checkpoint.name.find_first_of(".-"));
    return parseResource("companions.json")["ownNames"].contains(stem) ? stem : "model";
}

bool isCompanionName(const std::string& name)
{
    const Json table = parseResource("companions.json");
    const auto fits = [&](const std::string& wildcard) { return matchesWildcard(wildcard, name); };
    return std::ranges::any_of(stringsOf(table["weights"]), fits) ||
           std::ranges::any_of(stringsOf(table["tokenizer"]), fits);
}

Result<std::vector<std::string>> companionFiles(const Analysis& analysis, const Json& config, const Job& job)
{
    const Checkpoint& checkpoint = analysis.checkpoint;
    const Json table = parseResource("companions.json");
    std::vector<std::string> wildcards = stringsOf(table["weights"]);
    if (!analysis.identity().isDrafter)
        std::ranges::copy(stringsOf(table["tokenizer"]), std::back_inserter(wildcards));
    std::vector<std::string> wanted = stringsOf(valueAt(table["ownNames"], stemForLoaders(checkpoint)));
    for (const FileInfo& entry : checkpoint.entries) {
        const auto fits = [&](const std::string& wildcard) { return matchesWildcard(wildcard, entry.name); };
        if ((ownsItsFolder(checkpoint) || entry.name == "mask_embedding.pt") && std::ranges::any_of(wildcards, fits))
            wanted.push_back(entry.name);
    }
    addNamedCode(config, wanted);

    std::vector<std::string> names;
    for (std::size_t next = 0; next < wanted.size(); ++next) {
        const std::string name = wanted[next];
        const FileInfo* entry = checkpoint.entry(name);
        if (entry && entry->kind == FileKind::DanglingLink)
            return fail(danglingLink((checkpoint.folder / name).text(), entry->linkTarget));
        if (!entry || entry->kind != FileKind::File || isAmong(name, names))
            continue;
        if (entry->stamp.size > StagedFolder::kMaxCopiedBytes) {
            return fail(Code::TooLarge,
                        say("%1 belongs to the model, but Shapewright copies such files only up to %2.",
                            (checkpoint.folder / name).text(), formatBytes(StagedFolder::kMaxCopiedBytes)),
                        say("Move it out of the folder, try again, and then copy it yourself."));
        }
        names.push_back(name);
        if (name.ends_with("_config.json")) {
            SW_TRY_VALUE(settings, readOptionalJson(checkpoint.folder / name, job));
            addNamedCode(settings, wanted);
        } else if (name.ends_with(".py")) {
            SW_TRY_VALUE(code, (checkpoint.folder / name).readAll(StagedFolder::kMaxCopiedBytes, job));
            addImports(code, wanted);
        }
    }
    return names;
}

} // namespace sw
