#include "core/output/rebuiltindex.h"
#include "core/formats/shardindex.h"

#include <algorithm>

namespace sw {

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
        return isDamage(finding) && !finding.offers<action::RebuildIndex>();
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
        return fail(Code::DamagedWeights,
                    say("No index is rebuilt for weights that will not load. %1", damage->message), damage->remedy);
    if (!isNeeded(checkpoint)) {
        const auto other = std::ranges::find_if(checkpoint.findings,
                                                [](const Finding& one) { return one.offers<action::RebuildIndex>(); });
        if (other != checkpoint.findings.end())
            return fail(Code::CannotRepair,
                        say("The names of the files do not tell which of them %1 lists.", other->file),
                        say("Download the index again."));
        return fail(
            Finding::note(Code::NothingToRepair, checkpoint.indexName.empty()
                                                     ? say("%1 is a single file, and needs no index.", checkpoint.name)
                                                     : say("%1 already describes the weights.", checkpoint.indexName)));
    }

    return RebuiltIndex{checkpoint.folder / nameFor(checkpoint),
                        indexTextFor(checkpoint.tensors, checkpoint.fileNames())};
}

} // namespace sw
