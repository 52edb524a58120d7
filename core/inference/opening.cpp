#include "core/inference/opening.h"

#include "core/base/strings.h"
#include "core/formats/format.h"
#include "core/formats/gguf/gguffile.h"
#include "core/inference/families/families.h"
#include "core/storage/fileerrors.h"
#include "core/storage/hub/hubaddress.h"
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
    return isLoadedAsWeights(location.name()) || isTensorFileName(location.name()) ? location.parent() / kConfigName
                                                                                   : location;
}

/// Engines must be given the name of a quantised variant, and not that of its model.
std::shared_ptr<const Target> knownTargetAs(const KnownTarget& known, const std::string& typed)
{
    auto target = std::make_shared<Target>(known.target);
    if (!lowerCase(target->name).ends_with(lowerCase(typed)))
        target->values["name"] = typed;
    return target;
}

Finding unknownTarget(const std::string& name, const Catalogue& catalogue)
{
    std::vector<std::string> names;
    for (const KnownTarget& known : catalogue.targets())
        names.push_back(known.target.name);
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& known) { return nameScore(name, known); });
    return Finding::error(
               Code::NoSuchPath, say("The target %1 is neither a path nor a known model.", name),
               sentences({HubAddress::ofBareName(name) ? say("To read it from the Hub, write hf://%1.", name) : Text(),
                          say("Give its config.json or its folder. Known models: %1.", someOf(names, 5))}))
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

Result<Location> Opener::locate(const std::string& path) const
{
    SW_TRY_VALUE(location, m_locator.locate(path, m_job));
    const auto address = location.traits().isLocal ? HubAddress::ofBareName(path) : std::nullopt;
    if (!address || location.kind(m_job) != FileKind::Missing)
        return location;
    if (auto cached = findInHubCache(*address, m_job))
        return *cached;
    // Where the first part is a folder here, a path was probably meant.
    if (location.parent().kind(m_job) == FileKind::Folder && !m_catalogue.findDrafter(path))
        return location;
    const bool isKnown = m_catalogue.findDrafter(path) || m_catalogue.findTarget(path);
    return fail(
        Finding::error(
            Code::NoSuchPath,
            isKnown ? say("%1 is a known model, but its files are neither here nor in the Hugging Face cache.", path)
                    : say("%1 does not exist, and is not in the Hugging Face cache.", path),
            say("To read it from the Hub, write hf://%1.", path))
            .inFile(path));
}

Result<Opened> Opener::open(const OpenRequest& request) const
{
    SW_TRY_VALUE(path, locate(request.path));
    SW_TRY_VALUE(analysis, analyse(path, m_job));
    // llama.cpp reads no file beside a GGUF, so those that are there describe other weights.
    const bool isConverted = analysis->checkpoint.conversion.has_value();
    Context context{.inputs = {.hasOwnConfig = !isConverted && analysis->checkpoint.entry(kConfigName) != nullptr}};
    if (request.readsTokenizer && analysis->identity().kind == "llm" && !isConverted) {
        auto vocabulary = std::make_shared<Vocabulary>();
        SW_TRY(readVocabulary(analysis->checkpoint.folder, *vocabulary, m_job));
        context.inputs.vocabulary = std::move(vocabulary);
    }
    if (!request.readsOwnConfig)
        context.choices.useConfig(ConfigSource::None);
    else if (request.config.empty() && !isConverted)
        SW_TRY(readOwnConfig(*analysis, context.inputs));
    SW_TRY(takeOwnConfigAsTarget(*analysis, context));
    if (!request.config.empty())
        SW_TRY(useConfig(request.config, *analysis, context));
    SW_TRY_VALUE(target, request.target.empty() ? context.choices.target : openTarget(request.target));
    SW_TRY_VALUE(templateConfig, request.templateConfig.empty() ? nullptr : openConfig(request.templateConfig));
    context.choices.target = std::move(target);
    context.choices.templateConfig = std::move(templateConfig);
    return Opened{std::move(analysis), std::move(context)};
}

/// A trainer that saves the drafter inside its target saves the target's config with them.
Result<void> Opener::takeOwnConfigAsTarget(const Analysis& analysis, Context& context) const
{
    const JsonFile* config = context.inputs.ownConfig.get();
    if (!config || !analysis.record().isOfTrainer || !analysis.weights.isBesideTarget() ||
        !Target::isDescribedBy(config->content))
        return {};
    SW_TRY_VALUE(file, config->location.parent().resolved(m_job).map(
                           [](const Location& folder) { return folder / kConfigName; }));
    SW_TRY_VALUE(target, readTarget(file, file.text()));
    // With the drafter in them, these weights are no target that an engine loads.
    target.folder = {};
    context.choices.target = std::make_shared<const Target>(std::move(target));
    context.inputs = {};
    return {};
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
    SW_TRY_VALUE(named, locate(path));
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
    const StorageTraits place = m_locator.traitsOf(name);
    if (const KnownTarget* known =
            place.isOnAnotherHost && !contains(name, "/") ? m_catalogue.findTarget(dashed) : nullptr)
        return knownTargetAs(*known, dashed);
    SW_TRY_VALUE(location, m_locator.locate(name, m_job));
    SW_TRY_VALUE(info, location.info(m_job));
    if (info.kind != FileKind::Missing)
        return readTarget(location, name).map([](Target read) {
            return std::make_shared<const Target>(std::move(read));
        });
    if (place.isHub || (isTensorFileName(name) && !HubAddress::ofBareName(name)))
        return fail(noSuchPath(location.text()));
    if (const KnownTarget* known = m_catalogue.findTarget(name))
        return knownTargetAs(*known, name);
    auto cached = openTargetFiles(name);
    return cached || cached.error().code != Code::NoSuchPath ? cached : fail(unknownTarget(name, m_catalogue));
}

Result<std::shared_ptr<const Target>> Opener::openTargetFiles(const std::string& name) const
{
    const auto location = locate(name);
    SW_TRY_VALUE(kind, location                                    ? location->kind(m_job)
                       : location.error().code == Code::NoSuchPath ? Result<FileKind>(FileKind::Missing)
                                                                   : fail(location.error()));
    if (kind == FileKind::Missing) {
        return fail(Code::NoSuchPath, say("%1 does not exist.", name),
                    say("Recording runs the target, so give the folder that holds its weights, or its name if it is in "
                        "the Hugging Face cache."));
    }
    return readTarget(*location, name).map([](Target read) { return std::make_shared<const Target>(std::move(read)); });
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
    const Checkpoint& checkpoint = (*analysis)->checkpoint;
    if (checkpoint.conversion && (*analysis)->identity().kind == "llm")
        return targetFromGguf(checkpoint, (*analysis)->record(), name, m_job);
    if (const auto error = std::ranges::find(checkpoint.findings, Severity::Error, &Finding::severity);
        checkpoint.tensors.empty() && error != checkpoint.findings.end())
        return fail(*error);
    SW_TRY_VALUE(target, targetFromWeights(*(*analysis)->model, m_catalogue, name));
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
    const Format* format = formatByName(location.name());
    if (kind == FileKind::Missing || (format && format->name == kGguf.name))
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
