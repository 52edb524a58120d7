#include "core/output/repairs.h"

#include "core/base/strings.h"
#include "core/formats/format.h"
#include "core/formats/shardindex.h"
#include "core/output/companions.h"
#include "core/output/destination.h"
#include "core/output/stagedfolder.h"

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
    const std::string extension = lowerCase(checkpoint.name.substr(checkpoint.name.rfind('.')));
    return (stem.ends_with(extension) ? stem : stem + extension) + std::string(kIndexSuffix);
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
    return (checkpoint.indexName.empty() && checkpoint.files.size() > 1 && !checkpoint.conversion) ||
           std::ranges::count(checkpoint.findings, nameFor(checkpoint), &Finding::file) > 0;
}

Result<RebuiltIndex> RebuiltIndex::prepare(const Checkpoint& checkpoint)
{
    if (const Finding* damage = damageOf(checkpoint))
        return fail(Code::DamagedWeights,
                    say("No index is rebuilt for weights that will not load. %1", damage->message), damage->remedy);
    if (checkpoint.conversion)
        return fail(
            Finding::note(Code::NothingToRepair, say("%1 is a GGUF file, and needs no index.", checkpoint.name)));
    if (!isNeeded(checkpoint)) {
        const auto other = std::ranges::find_if(checkpoint.findings,
                                                [](const Finding& one) { return one.offers<action::RebuildIndex>(); });
        if (other != checkpoint.findings.end())
            return fail(Code::CannotRepair, say("The file names do not show which shards %1 should list.", other->file),
                        say("Download the index again."));
        return fail(
            Finding::note(Code::NothingToRepair, checkpoint.indexName.empty()
                                                     ? say("%1 is a single file, and needs no index.", checkpoint.name)
                                                     : say("%1 already describes the weights.", checkpoint.indexName)));
    }

    return RebuiltIndex{checkpoint.folder / nameFor(checkpoint),
                        indexTextFor(checkpoint.tensors, checkpoint.fileNames())};
}

bool UnwrappedCopy::isNeeded(const Analysis& analysis)
{
    const Checkpoint& checkpoint = analysis.checkpoint;
    return (!isSafetensors(checkpoint) && !checkpoint.conversion) || analysis.weights.isBesideTarget() ||
           std::ranges::any_of(analysis.findings(),
                               [](const Finding& one) { return one.offers<action::StripPrefix>(); });
}

bool UnwrappedCopy::standsInForBundle(const Analysis& analysis, const Resolution& resolution)
{
    return resolution.fields.empty() && !isSafetensors(analysis.checkpoint) && !analysis.checkpoint.conversion;
}

Result<UnwrappedCopy> UnwrappedCopy::prepare(const Analysis& analysis, const Location& folder, const Job& job)
{
    if (const Finding* damage = damageOf(analysis.checkpoint))
        return fail(Code::DamagedWeights, say("No copy is made of weights that will not load. %1", damage->message),
                    damage->remedy);
    if (const auto adapter = std::ranges::find(analysis.findings(), Code::UnmergedAdapter, &Finding::code);
        adapter != analysis.findings().end())
        return fail(Code::CannotRepair, adapter->message, adapter->remedy);
    if (!isNeeded(analysis))
        return fail(Code::CannotRepair, say("The names in %1 have no wrapper to strip.", analysis.checkpoint.name),
                    say("Use the weights as they are."));
    SW_TRY(checkIsFree(folder, job));
    SW_TRY_VALUE(weights, RewrittenWeights::plan(analysis));
    return UnwrappedCopy(analysis, folder, std::move(weights));
}

Result<void> UnwrappedCopy::write(const Job& job) const
{
    const Checkpoint& checkpoint = m_analysis->checkpoint;
    StagedFolder staged(m_folder);
    // Beside a target or another set of weights, the config and the tokenizer may belong to that.
    if (m_weights.tensorsLeftOut() == 0 && ownsItsFolder(checkpoint)) {
        SW_TRY_VALUE(settings, readOptionalJson(checkpoint.folder / "config.json", job));
        SW_TRY_VALUE(companions, companionFiles(*m_analysis, settings, job));
        if (const FileInfo* config = checkpoint.entry("config.json"); config && config->kind == FileKind::File)
            companions.push_back(config->name);
        for (const std::string& name : companions)
            SW_TRY(staged.addCopy(checkpoint.folder / name, job));
    }
    if (!m_weights.indexText().empty())
        staged.addText(stemForLoaders(checkpoint) + ".safetensors" + std::string(kIndexSuffix), m_weights.indexText(),
                       Replace::No);
    // The weights come last, so that the folder looks complete only once it is.
    SW_TRY(m_weights.addTo(staged, {}, job));
    return staged.commit();
}

Text UnwrappedCopy::describe() const
{
    const std::size_t leftOut = m_weights.tensorsLeftOut();
    return sentences({say("%1 holds the weights under the names that loaders expect. Tensors: %2 (%3).",
                          m_folder.text(), formatExact(m_weights.tensorCount()), formatBytes(m_weights.byteCount())),
                      leftOut > 0 ? say("Tensors of the target, left out: %1.", formatExact(leftOut)) : Text()});
}

} // namespace sw
