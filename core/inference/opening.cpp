#include "core/inference/opening.h"

#include "core/formats/format.h"
#include "core/inference/families/families.h"
#include "core/storage/fileerrors.h"
#include "core/storage/hub/hubcache.h"

#include <algorithm>

namespace sw {
namespace {

const std::string kConfigName = "config.json";

/// The config that a path means: the file itself, or the one in its folder.
Result<Location> configAt(const Location& location, const Job& job)
{
    SW_TRY_VALUE(kind, location.kind(job));
    if (kind == FileKind::Folder)
        return currentSnapshot(location, job).map([](const Location& folder) { return folder / kConfigName; });
    return isLoadedAsWeights(location.name()) || isForeignWeightsName(location.name()) ? location.parent() / kConfigName
                                                                                       : location;
}

Finding unknownTarget(const std::string& name, const Catalogue& catalogue)
{
    std::vector<std::string> names;
    for (const KnownTarget& known : catalogue.targets())
        names.push_back(known.target.name);
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& known) { return nameScore(name, known); });
    return Finding::error(Code::NoSuchPath, say("The target %1 is neither a path nor a known model.", name),
                          say("Give its config.json or its folder. Known models: %1.", someOf(names, 5)))
        .inFile(name);
}

} // namespace

bool isAnotherModelsConfig(const JsonFile& file, const Analysis& opened)
{
    const Checkpoint& own = opened.checkpoint;
    const bool describesTarget = opened.identity().isDrafter && Target::fromConfig(file.content, {});
    // Among several sets, config.json belongs to the one with the standard name, or else to one that it fits.
    if (own.others.empty() || isStandardWeightsName(own.name))
        return describesTarget && !own.others.empty();
    const Findings audit = opened.model->resolve({{.ownConfig = std::make_shared<const JsonFile>(file)}}, {}).findings;
    return describesTarget || std::ranges::any_of(own.others, isStandardWeightsName) ||
           std::ranges::count(audit, Code::ConfigMismatch, &Finding::code) > 0;
}

Opener::Opener(const Catalogue& catalogue, const Locator& locator, Job job)
    : m_catalogue(catalogue), m_locator(locator), m_job(std::move(job))
{
}

Result<Opened> Opener::open(const OpenRequest& request) const
{
    SW_TRY_VALUE(path, m_locator.locate(request.path, m_job));
    SW_TRY_VALUE(analysis, analyse(path, m_job));
    Context context{.inputs = {.hasOwnConfig = analysis->checkpoint.entry(kConfigName) != nullptr}};
    if (request.readsTokenizer && analysis->identity().kind == "llm") {
        auto vocabulary = std::make_shared<Vocabulary>();
        SW_TRY(readVocabulary(analysis->checkpoint.folder, *vocabulary, m_job));
        context.inputs.vocabulary = std::move(vocabulary);
    }
    if (!request.readsOwnConfig)
        context.choices.useConfig(ConfigSource::None);
    if (!request.config.empty() || request.readsOwnConfig)
        SW_TRY(request.config.empty() ? readOwnConfig(*analysis, context.inputs)
                                      : useConfig(request.config, *analysis, context));
    SW_TRY_VALUE(target, request.target.empty() ? nullptr : openTarget(request.target));
    SW_TRY_VALUE(templateConfig, request.templateConfig.empty() ? nullptr : openConfig(request.templateConfig));
    context.choices.target = std::move(target);
    context.choices.templateConfig = std::move(templateConfig);
    return Opened{std::move(analysis), std::move(context)};
}

Result<void> Opener::readOwnConfig(const Analysis& analysis, Inputs& inputs) const
{
    const FileInfo* entry = analysis.checkpoint.entry(kConfigName);
    if (!entry)
        return {};
    auto file = entry->kind == FileKind::DanglingLink ? fail(danglingLink(kConfigName, entry->linkTarget))
                                                      : readJsonFile(analysis.checkpoint.folder / kConfigName, m_job);
    if (file && isAnotherModelsConfig(*file, analysis)) {
        file = fail(Finding::note(
                        Code::ForeignConfig,
                        say("The config.json in this folder seems to belong to another model there, and is not used."),
                        say("Give this checkpoint a folder of its own."))
                        .offering(action::MakeBundle{}));
    }
    if (file)
        inputs.ownConfig = std::make_shared<const JsonFile>(std::move(*file));
    else if (topicOf(file.error().code) == Topic::Outage)
        return fail(file.error());
    else
        inputs.ownConfigProblem = std::make_shared<const Finding>(file.error());
    return {};
}

Result<std::shared_ptr<const JsonFile>> Opener::openConfig(const std::string& path) const
{
    SW_TRY_VALUE(named, m_locator.locate(path, m_job));
    SW_TRY_VALUE(location, configAt(named, m_job));
    SW_TRY_VALUE(file, readJsonFile(location, m_job));
    return std::make_shared<const JsonFile>(std::move(file));
}

Result<void> Opener::useConfig(const std::string& path, const Analysis& analysis, Context& context) const
{
    SW_TRY_VALUE(file, openConfig(path));
    SW_TRY_VALUE(isOwn, file->location.isSameAs(analysis.checkpoint.folder / kConfigName, m_job));
    if (isOwn)
        context.inputs = {.hasOwnConfig = true, .ownConfig = file, .vocabulary = context.inputs.vocabulary};
    context.choices.useConfig(isOwn ? ConfigSource::Own : ConfigSource::Other, isOwn ? nullptr : file);
    return {};
}

Result<std::shared_ptr<const Target>> Opener::openTarget(const std::string& name) const
{
    // Ollama's qwen3:8b looks like host:path, and must not start a login.
    std::string dashed = name;
    std::ranges::replace(dashed, ':', '-');
    if (const KnownTarget* known = m_locator.traitsOf(name).usesNetwork ? m_catalogue.findTarget(dashed) : nullptr)
        return std::make_shared<const Target>(known->target);
    SW_TRY_VALUE(location, m_locator.locate(name, m_job));
    SW_TRY_VALUE(info, location.info(m_job));
    if (info.kind != FileKind::Missing)
        return readTarget(location, name).map([](Target read) {
            return std::make_shared<const Target>(std::move(read));
        });
    if (const KnownTarget* known = m_catalogue.findTarget(name))
        return std::make_shared<const Target>(known->target);
    return fail(unknownTarget(name, m_catalogue));
}

Result<Target> Opener::readTargetWeights(const Location& location, const std::string& name) const
{
    const auto analysis = analyse(location, m_job);
    if (!analysis && topicOf(analysis.error().code) == Topic::Outage)
        return fail(analysis.error());
    if (!analysis) {
        return fail(
            Finding::error(Code::BadTarget,
                           sentences({say("The target %1 has no config.json.", name), analysis.error().message}),
                           say("Download its config.json, or give the name of a known model."))
                .inFile(name));
    }
    SW_TRY_VALUE(target, targetFromWeights(*(*analysis)->model, m_catalogue, name));
    const Checkpoint& checkpoint = (*analysis)->checkpoint;
    target.folder = checkpoint.folder.withPath(checkpoint.absoluteFolder);
    target.configFile = checkpoint.folder / kConfigName;
    target.pathNames = checkpoint.pathNames;
    SW_TRY(readVocabulary(checkpoint.folder, target.vocabulary, m_job));
    return std::move(target);
}

Result<Target> Opener::readTarget(const Location& location, const std::string& name) const
{
    SW_TRY_VALUE(configFile, configAt(location, m_job));
    SW_TRY_VALUE(kind, configFile.kind(m_job));
    if (kind == FileKind::Missing)
        return readTargetWeights(location, name);
    SW_TRY_VALUE(file, readJsonFile(configFile, m_job));
    SW_TRY_VALUE(target, Target::fromConfig(file.content, name));
    target.configFile = configFile;
    target.pathNames = {configFile.name(), stringOf(valueAt(file.content, "_name_or_path"))};
    // Files beside a config under another name may belong to any model.
    if (configFile.name() == kConfigName) {
        SW_TRY_VALUE(folder, configFile.parent().resolved(m_job));
        target.folder = folder;
        target.pathNames.push_back(modelFolderName(folder));
        SW_TRY(readVocabulary(folder, target.vocabulary, m_job));
    }
    return std::move(target);
}

} // namespace sw
