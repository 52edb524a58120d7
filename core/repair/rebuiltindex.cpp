#include "core/repair/rebuiltindex.h"

#include "core/base/strings.h"
#include "core/safetensors/weightfolder.h"

#include <algorithm>

namespace sw {

namespace {

bool concernsAnIndex(const Finding& finding)
{
    return isWeightsName(finding.file) && finding.file.ends_with(".json");
}

} // namespace

std::string RebuiltIndex::nameFor(const Checkpoint& checkpoint)
{
    if (!checkpoint.indexName.empty())
        return checkpoint.indexName;
    const auto shard = ShardName::parse(checkpoint.name);
    if (!shard)
        return checkpoint.name + std::string(kIndexSuffix);
    const std::string stem = shard->prefix.substr(0, shard->prefix.find_last_not_of("-_.") + 1);
    return (stem.ends_with(".safetensors") ? stem : stem + ".safetensors") + std::string(kIndexSuffix);
}

const Finding* damageOf(const Checkpoint& checkpoint)
{
    const auto damage = std::ranges::find_if(checkpoint.findings, [](const Finding& finding) {
        return finding.severity == Severity::Error && !concernsAnIndex(finding);
    });
    return damage == checkpoint.findings.end() ? nullptr : &*damage;
}

bool RebuiltIndex::isNeeded(const Checkpoint& checkpoint)
{
    return (checkpoint.indexName.empty() && checkpoint.files.size() > 1) ||
           std::ranges::count(checkpoint.findings, nameFor(checkpoint), &Finding::file) > 0;
}

Result<RebuiltIndex> RebuiltIndex::prepare(const Checkpoint& checkpoint)
{
    if (const Finding* damage = damageOf(checkpoint))
        return fail("damaged-weights", say("No index is rebuilt for weights that will not load. %1", damage->message),
                    damage->remedy);
    if (!isNeeded(checkpoint)) {
        const auto other = std::ranges::find_if(checkpoint.findings, concernsAnIndex);
        if (other != checkpoint.findings.end())
            return fail("cannot-repair", say("The names of the files do not tell which of them %1 lists.", other->file),
                        say("Download the index again."));
        return fail(
            Finding::note("nothing-to-repair", checkpoint.indexName.empty()
                                                   ? say("%1 is a single file, and needs no index.", checkpoint.name)
                                                   : say("%1 already describes the weights.", checkpoint.indexName)));
    }
    std::vector<std::string> fileNames;
    for (const WeightFile& file : checkpoint.files)
        fileNames.push_back(file.name);
    return RebuiltIndex{checkpoint.folder / nameFor(checkpoint), indexTextFor(checkpoint, fileNames)};
}

Result<void> RebuiltIndex::write(Replace replace) const
{
    return destination.system().write(destination.path(), text, replace);
}

} // namespace sw
