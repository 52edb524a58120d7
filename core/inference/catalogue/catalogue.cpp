#include "core/inference/catalogue/catalogue.h"

#include "core/base/resources.h"
#include "core/base/strings.h"
#include "core/storage/jsonfile.h"

#include <algorithm>

namespace sw {

namespace {

bool goesBy(std::string_view fullName, std::string_view given)
{
    const std::string full = lowerCase(fullName);
    const std::string wanted = lowerCase(given);
    return full == wanted || full.ends_with('/' + wanted);
}

Finding badCatalogue(const std::string& file, const Text& message)
{
    return Finding::warning(Code::BadCatalogue, message, say("Correct %1, or move it out of the folder.", file))
        .inFile(file);
}

} // namespace

Catalogue Catalogue::builtIn()
{
    Catalogue catalogue;
    for (const Resource& file : resources()) {
        if (file.name.starts_with("catalogue/"))
            catalogue.add(parseResource(file.name), std::string(file.name));
    }
    for (KnownDrafter& drafter : catalogue.m_drafters)
        drafter.userFile.clear();
    return catalogue;
}

Catalogue Catalogue::withUserEntries(const Location& configFolder)
{
    Catalogue catalogue = builtIn();
    const Location folder = configFolder / "catalogue";
    auto entries = folder.list({}).value_or(std::vector<FileInfo>());
    std::ranges::sort(entries, naturalLess, &FileInfo::name);
    for (const FileInfo& entry : entries) {
        if (!entry.name.ends_with(".json"))
            continue;
        const Location location = folder / entry.name;
        if (const auto file = readJsonFile(location, {}))
            catalogue.add(file->content, location.text());
        else
            catalogue.m_findings.push_back(badCatalogue(location.text(), file.error().message));
    }
    return catalogue;
}

void Catalogue::add(const Json& file, const std::string& fileName)
{
    if (valueAt(file, "version") != kCatalogueVersion) {
        m_findings.push_back(
            badCatalogue(fileName, say("The catalogue %1 was skipped: this release reads \"version\": %2.", fileName,
                                       kCatalogueVersion)));
        return;
    }
    for (const Json& entry : valueAt(file, "targets")) {
        const std::string name = stringOf(valueAt(entry, "name"));
        auto target = Target::fromConfig(valueAt(entry, "config"), name);
        if (name.empty() || !target) {
            m_findings.push_back(badCatalogue(
                fileName,
                say("A target in %1 was skipped: “%2” needs a name, and a config with its sizes.", fileName, name)));
            continue;
        }
        target->isKnown = true;
        std::erase_if(m_targets, [&](const KnownTarget& other) { return other.target.name == name; });
        m_targets.push_back({std::move(*target), stringsOf(valueAt(entry, "telling_keys"))});
    }
    for (const Json& entry : valueAt(file, "drafters")) {
        KnownDrafter drafter{stringOf(valueAt(entry, "name")),   stringOf(valueAt(entry, "family")),
                             stringOf(valueAt(entry, "target")), lowerCase(stringOf(valueAt(entry, "sha256"))),
                             valueAt(entry, "values"),           fileName};
        if (drafter.name.empty() || drafter.family.empty() || !drafter.values.is_object()) {
            m_findings.push_back(
                badCatalogue(fileName, say("A drafter in %1 was skipped: “%2” needs a name, a family and values.",
                                           fileName, drafter.name)));
            continue;
        }
        std::erase_if(m_drafters, [&](const KnownDrafter& other) { return other.name == drafter.name; });
        m_drafters.push_back(std::move(drafter));
    }
}

const KnownDrafter* Catalogue::findDrafter(std::string_view name) const
{
    const KnownDrafter* newest = nullptr;
    for (const KnownDrafter& drafter : m_drafters) {
        if (goesBy(drafter.name, name))
            return &drafter;
        if (goesBy(drafter.bareName(), name) && (!newest || newest->name < drafter.name))
            newest = &drafter;
    }
    return newest;
}

const KnownTarget* Catalogue::findTarget(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(m_targets, [&](const KnownTarget& known) { return goesBy(known.target.name, name); });
    return found == m_targets.end() ? nullptr : &*found;
}

const KnownDrafter* Catalogue::findBySha256(std::string_view sha256) const
{
    const auto found = std::ranges::find(m_drafters, lowerCase(sha256), &KnownDrafter::sha256);
    return sha256.empty() || found == m_drafters.end() ? nullptr : &*found;
}

Json Catalogue::valuesOf(const KnownDrafter& drafter) const
{
    Json values = drafter.values;
    const auto fill = [&](const char* key, const Json& value) {
        if (!values.contains(key) && !value.is_null())
            values[key] = value;
    };
    if (const Json& ids = valueAt(drafter.values, "target_layer_ids"); ids.is_array())
        fill("tap_count", ids.size());
    if (const KnownTarget* known = findTarget(drafter.target)) {
        for (const auto& [key, targetKey] : kSharedSizes)
            fill(key, valueAt(known->target.values, targetKey));
    }
    return values;
}

} // namespace sw
