#include "core/inference/catalogue/catalogue.h"

#include "core/base/resources.h"
#include "core/base/strings.h"
#include "core/storage/hub/hubaddress.h"
#include "core/storage/jsonfile.h"

#include <algorithm>

namespace sw {
namespace {

/// Puts the entry in place of the one of its name, or else after the others.
template <typename Entry>
void store(Entry entry, const std::string& name, std::vector<Entry>& entries,
           std::multimap<std::string, std::size_t>& names, const std::string& (*nameOf)(const Entry&))
{
    const std::string full = lowerCase(name);
    for (auto [same, end] = names.equal_range(full); same != end; ++same) {
        if (nameOf(entries[same->second]) == name) {
            entries[same->second] = std::move(entry);
            return;
        }
    }
    const std::string bare = full.substr(0, full.find('@'));
    for (const std::string& key :
         std::set{full, bare, full.substr(full.find('/') + 1), bare.substr(bare.find('/') + 1)})
        names.emplace(key, entries.size());
    entries.push_back(std::move(entry));
}

/// The two halves of `owner/model`, in lower case.
struct HubName {
    std::string owner;
    std::string model;

    explicit HubName(std::string_view name)
    {
        const std::size_t slash = name.rfind('/');
        owner = slash == std::string_view::npos ? "" : lowerCase(name.substr(0, slash));
        model = lowerCase(name.substr(slash + 1));
    }
};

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
        store<KnownTarget>({std::move(*target), stringsOf(valueAt(entry, "telling_keys"))}, name, m_targets,
                           m_targetNames,
                           [](const KnownTarget& known) -> const std::string& { return known.target.name; });
    }
    for (const Json& entry : valueAt(file, "drafters")) {
        KnownDrafter drafter{stringOf(valueAt(entry, "name")),
                             stringOf(valueAt(entry, "family")),
                             stringOf(valueAt(entry, "target")),
                             lowerCase(stringOf(valueAt(entry, "sha256"))),
                             valueAt(entry, "values"),
                             valueAt(entry, "variant_keys"),
                             fileName};
        if (drafter.name.empty() || drafter.family.empty() || !drafter.values.is_object()) {
            m_findings.push_back(
                badCatalogue(fileName, say("A drafter in %1 was skipped: “%2” needs a name, a family and values.",
                                           fileName, drafter.name)));
            continue;
        }
        const std::string name = drafter.name;
        store<KnownDrafter>(std::move(drafter), name, m_drafters, m_drafterNames,
                            [](const KnownDrafter& known) -> const std::string& { return known.name; });
    }
}

const KnownDrafter* Catalogue::findDrafter(std::string_view name) const
{
    const KnownDrafter* newest = nullptr;
    for (auto [same, end] = m_drafterNames.equal_range(lowerCase(name)); same != end; ++same) {
        const KnownDrafter& drafter = m_drafters[same->second];
        if (lowerCase(drafter.name).ends_with(same->first))
            return &drafter;
        if (!newest || newest->name < drafter.name)
            newest = &drafter;
    }
    return newest;
}

const KnownTarget* Catalogue::findTarget(std::string_view name) const
{
    const auto [first, end] = m_targetNames.equal_range(lowerCase(name));
    return first == end ? findInOtherPrecision(name) : &m_targets[first->second];
}

const KnownTarget* Catalogue::findInOtherPrecision(std::string_view name) const
{
    const HubName given(name);
    const std::string_view stem = withoutQuantisation(given.model);
    // Anyone may publish a quantised copy. Under another owner, the bare name may be another model.
    const bool fitsAnyOwner = !contains(name, "/") || (stem != given.model && HubAddress::ofBareName(name));
    const KnownTarget* found = nullptr;
    for (const KnownTarget& known : m_targets) {
        const HubName entry(known.target.name);
        if (stem.empty() || !entry.model.starts_with(stem) || withoutQuantisation(entry.model) != stem)
            continue;
        if (!entry.owner.empty() && entry.owner == given.owner)
            return &known;
        if (fitsAnyOwner && !found)
            found = &known;
    }
    return found;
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
    fill(kTargetWidth.drafterKey, valueAt(drafter.values, "hidden_size"));
    return values;
}

} // namespace sw
