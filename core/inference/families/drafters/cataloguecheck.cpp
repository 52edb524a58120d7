#include "core/inference/families/drafters/cataloguecheck.h"

#include "core/base/resources.h"
#include "core/inference/families/drafters/family.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>
#include <mutex>

namespace sw {

namespace {

/// Null if there is no such family. Kept, since every edit asks again.
const std::vector<FieldSpec>* fieldsOfFamily(const std::string& name)
{
    static std::mutex mutex;
    static std::map<std::string, std::vector<FieldSpec>> loaded;
    if (name == "drafter" || std::ranges::count(resources(), "families/" + name + ".json", &Resource::name) == 0)
        return nullptr;
    const std::lock_guard lock(mutex);
    if (!loaded.contains(name))
        loaded[name] = Family::load(name).fields;
    return &loaded[name];
}

} // namespace

Findings checkCatalogueEntry(const KnownDrafter& entry, const Catalogue& catalogue)
{
    Findings findings;
    const auto report = [&](const Text& problem) {
        findings.push_back(
            Finding::note(Code::CatalogueEntry,
                          sentences({say("Part of your catalogue's entry %1 is of no use.", entry.name), problem}),
                          say("Correct it in %1.", entry.userFile))
                .inFile(entry.userFile));
    };
    if (!entry.target.empty() && !catalogue.findTarget(entry.target))
        report(say("No catalogue has the target %1.", entry.target));
    const std::vector<FieldSpec>* fields = fieldsOfFamily(entry.family);
    if (!fields) {
        report(say("There is no family “%1”.", entry.family));
        return findings;
    }
    std::vector<std::string> unknownKeys;
    for (auto value = entry.values.begin(); value != entry.values.end(); ++value) {
        const FieldSpec* spec = findSpec(*fields, value.key());
        if (!spec)
            unknownKeys.push_back(value.key());
        else if (const Text problem = valueProblem(*spec, *value); !problem.empty())
            report(problem);
    }
    if (!unknownKeys.empty())
        report(say("Its family has no field %1.", someOf(unknownKeys)));
    return findings;
}

} // namespace sw
