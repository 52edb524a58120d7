#include "core/analysis/opening.h"

#include "core/base/jobscope.h"
#include "core/catalogue/namewords.h"
#include "core/files/fileerrors.h"
#include "core/llm/llmmodel.h"
#include "core/safetensors/weightfolder.h"

#include <algorithm>

namespace sw {

namespace {

const std::string kConfigName = "config.json";

/// The config that a path means: the file itself, or the one in its folder.
Location configAt(const Location& location)
{
    if (location.kind() == FileKind::Folder)
        return currentSnapshot(location) / kConfigName;
    return isWeightsName(location.name()) ? location.parent() / kConfigName : location;
}

void useOwnConfig(const Analysis& analysis, Choices& choices)
{
    const FileInfo* entry = analysis.checkpoint.entry(kConfigName);
    if (!entry)
        return;
    auto file = entry->kind == FileKind::DanglingLink ? fail(danglingLink(kConfigName, entry->linkTarget))
                                                      : readJsonFile(analysis.checkpoint.folder / kConfigName);
    if (file && isAnotherModelsConfig(*file, analysis)) {
        file = fail(Finding::note(
            "foreign-config",
            say("The config.json in this folder seems to belong to another model there, and is not used."),
            say("Give this checkpoint a folder of its own (export --bundle DIR).")));
    }
    choices.configIsOwn = true;
    if (file)
        choices.config = std::make_shared<const JsonFile>(std::move(*file));
    else
        choices.configProblem = std::make_shared<const Finding>(file.error());
}

Finding unknownTarget(const std::string& name, const Catalogue& catalogue)
{
    std::vector<std::string> names;
    for (const KnownTarget& known : catalogue.targets())
        names.push_back(known.target.name);
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& known) { return nameScore(name, known); });
    return Finding::error("no-such-path", say("The target %1 is neither a path nor a known model.", name),
                          say("Give its config.json or its folder. Known models: %1.", someOf(names, 5)))
        .inFile(name);
}

bool holdsWeights(const Location& folder, const std::function<bool(const FileInfo&)>& counts)
{
    const auto entries = folder.system().list(folder.path());
    return entries && std::ranges::any_of(*entries, [&](const FileInfo& entry) {
               return (isWeightsName(entry.name) || entry.name.starts_with("pytorch_model")) && counts(entry);
           });
}

} // namespace

bool isAnotherModelsConfig(const JsonFile& file, const Analysis& opened)
{
    const Checkpoint& own = opened.checkpoint;
    const Location folder = file.location.parent();
    const bool describesTarget = opened.identity().isDrafter && Target::fromConfig(file.content, {});
    if (folder.isSameAs(own.folder)) {
        // Among several sets, config.json belongs to the one with the standard name, or else to one that it fits.
        if (own.others.empty() || isStandardWeightsName(own.name))
            return describesTarget && !own.others.empty();
        const Findings audit = opened.model->resolve({.config = std::make_shared<const JsonFile>(file)}, {}).findings;
        return describesTarget || std::ranges::any_of(own.others, isStandardWeightsName) ||
               std::ranges::count(audit, "config-mismatch", &Finding::code) > 0;
    }
    if (!describesTarget)
        return false;
    return holdsWeights(folder, [&](const FileInfo& entry) {
        return entry.name != own.indexName && std::ranges::count(own.files, entry.size, &WeightFile::size) == 0;
    });
}

Opener::Opener(const Catalogue& catalogue, const Locator& locator, Job job)
    : m_catalogue(catalogue), m_locator(locator), m_job(std::move(job))
{
}

Result<Opened> Opener::open(const OpenRequest& request) const
{
    const JobScope scope(m_job);
    auto analysis = scope.checked(
        m_locator.locate(request.path, m_job).and_then([this](const Location& path) { return analyse(path, m_job); }));
    if (!analysis)
        return fail(analysis.error());
    Opened opened{std::move(*analysis)};
    Choices& choices = opened.choices;
    if (request.readsTokenizer && opened.analysis->identity().kind == "llm") {
        auto vocabulary = std::make_shared<Vocabulary>();
        readVocabulary(opened.analysis->checkpoint.folder, *vocabulary);
        choices.vocabulary = std::move(vocabulary);
    }

    Result<void> done;
    if (!request.config.empty())
        done = useConfig(request.config, *opened.analysis, choices);
    else if (request.readsOwnConfig)
        useOwnConfig(*opened.analysis, choices);
    done = scope.checked(done);
    if (done && !request.target.empty())
        done = openTarget(request.target).map([&](auto target) { choices.target = std::move(target); });
    if (done && !request.templateConfig.empty())
        done = openConfig(request.templateConfig).map([&](auto file) { choices.templateConfig = std::move(file); });
    if (!done)
        return fail(done.error());
    return opened;
}

Result<std::shared_ptr<const JsonFile>> Opener::openConfig(const std::string& path) const
{
    const JobScope scope(m_job);
    auto file = scope.checked(m_locator.locate(path, m_job).map(configAt).and_then(readJsonFile));
    if (!file)
        return fail(file.error());
    return std::make_shared<const JsonFile>(std::move(*file));
}

Result<void> Opener::useConfig(const std::string& path, const Analysis& analysis, Choices& choices) const
{
    return openConfig(path).map([&](const std::shared_ptr<const JsonFile>& file) {
        choices.useConfig(file, file->location.isSameAs(analysis.checkpoint.folder / kConfigName));
    });
}

Result<std::shared_ptr<const Target>> Opener::openTarget(const std::string& name) const
{
    const JobScope scope(m_job);
    const auto location = m_locator.locate(name, m_job);
    const auto info = location.and_then([](const Location& found) { return found.info(); });
    if (!info)
        return fail(info.error());
    if (info->kind != FileKind::Missing)
        return scope.checked(readTarget(*location, name));
    if (const KnownTarget* known = m_catalogue.findTarget(name))
        return std::make_shared<const Target>(known->target);
    return fail(unknownTarget(name, m_catalogue));
}

Result<std::shared_ptr<const Target>> Opener::readTargetWeights(const Location& location, const std::string& name) const
{
    const auto analysis = analyse(location, m_job);
    if (!analysis) {
        return fail(
            Finding::error("bad-target",
                           sentences({say("The target %1 has no config.json.", name), analysis.error().message}),
                           say("Download its config.json, or give the name of a known model."))
                .inFile(name));
    }
    auto target = targetFromWeights(*(*analysis)->model, m_catalogue, name);
    if (!target)
        return fail(target.error());
    const Checkpoint& checkpoint = (*analysis)->checkpoint;
    target->folder = checkpoint.folder.canonical().value_or(checkpoint.folder);
    target->configFile = checkpoint.folder / kConfigName;
    target->pathNames = checkpoint.pathNames;
    readVocabulary(checkpoint.folder, target->vocabulary);
    return std::make_shared<const Target>(std::move(*target));
}

Result<std::shared_ptr<const Target>> Opener::readTarget(const Location& location, const std::string& name) const
{
    const Location configFile = configAt(location);
    const Location folder = configFile.parent();
    if (configFile.kind() == FileKind::Missing)
        return readTargetWeights(location, name);
    const auto file = readJsonFile(configFile);
    auto target = file.and_then([&](const JsonFile& read) { return Target::fromConfig(read.content, name); });
    if (!target)
        return fail(target.error());
    target->configFile = configFile;
    target->pathNames = {configFile.name(), stringOf(valueAt(file->content, "_name_or_path"))};
    // Files beside a config under another name may belong to any model.
    if (configFile.name() == kConfigName) {
        target->folder = folder.canonical().value_or(folder);
        target->pathNames.push_back(modelFolderName(target->folder));
        readVocabulary(folder, target->vocabulary);
    }
    return std::make_shared<const Target>(std::move(*target));
}

} // namespace sw
