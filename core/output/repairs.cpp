#include "core/output/repairs.h"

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
    UnwrappedCopy copy(analysis, folder);
    return checkIsFree(folder, job).and_then([&] { return copy.planShards(); }).map([&] { return std::move(copy); });
}

Result<void> UnwrappedCopy::planShards()
{
    const Checkpoint& checkpoint = m_analysis->checkpoint;
    m_shards.resize(checkpoint.files.size());
    for (const Tensor& tensor : checkpoint.tensors) {
        if (m_analysis->weights.holds(tensor))
            m_shards[tensor.file].push_back({&tensor, m_analysis->unwrappedName(tensor)});
    }
    std::erase_if(m_shards, [](const auto& shard) { return shard.empty(); });

    std::vector<Tensor> renamed;
    for (std::uint32_t file = 0; file < m_shards.size(); ++file) {
        for (const auto& [tensor, name] : m_shards[file]) {
            renamed.push_back({.name = name, .end = tensor->bytes(), .file = file});
            m_byteCount += tensor->bytes();
        }
    }
    m_tensorCount = renamed.size();
    std::ranges::sort(renamed, {}, &Tensor::name);
    if (const auto twin = std::ranges::adjacent_find(renamed, {}, &Tensor::name); twin != renamed.end())
        return fail(Code::CannotRepair, say("Without the wrappers, two tensors would be named %1.", twin->name),
                    say("Unwrap the model in the code that trained it, and save it again."));
    if (m_shards.size() > 1)
        m_indexText = indexTextFor(renamed, standardWeightNames(m_shards.size()));
    return {};
}

Result<void> UnwrappedCopy::write(const Job& job) const
{
    const Checkpoint& checkpoint = m_analysis->checkpoint;
    StagedFolder staged(m_folder);
    // Beside a target or another set of weights, the config and the tokenizer may belong to that.
    if (!leavesTensorsOut() && checkpoint.others.empty()) {
        SW_TRY_VALUE(settings, readOptionalJson(checkpoint.folder / "config.json", job));
        SW_TRY_VALUE(companions, companionFiles(*m_analysis, settings, job));
        if (const FileInfo* config = checkpoint.entry("config.json"); config && config->kind == FileKind::File)
            companions.push_back(config->name);
        for (const std::string& name : companions)
            SW_TRY(staged.addCopy(checkpoint.folder / name, job));
    }
    if (!m_indexText.empty())
        staged.addText(kStandardIndexName, m_indexText, Replace::No);

    // The weights come last, so that the folder looks complete only once it is.
    const TensorStore store(checkpoint);
    const std::vector<std::string> names = standardWeightNames(m_shards.size());
    std::uint64_t done = 0;
    for (std::size_t file = 0; file < names.size(); ++file) {
        const std::vector<SavedTensor>& tensors = m_shards[file];
        const auto fill = [&](const auto& append) {
            return writeSafetensors(append, store, tensors, checkpoint.files[tensors.front().source->file].metadata,
                                    job.part(done, m_byteCount));
        };
        SW_TRY(staged.add(
            names[file],
            [&](WritableStorage& to, const auto& path) {
                return to.writeNew(path, fill,
                                   permissionsOf(checkpoint, checkpoint.files[tensors.front().source->file]));
            },
            job));
        for (const SavedTensor& tensor : tensors)
            done += tensor.source->bytes();
    }
    return store.confirmed<void>({}, job).and_then([&] { return staged.commit(); });
}

Text UnwrappedCopy::describe() const
{
    const std::size_t leftOut = m_analysis->checkpoint.tensors.size() - m_tensorCount;
    return sentences({say("%1 holds %2 tensors (%3), under the names that loaders expect.", m_folder.text(),
                          formatExact(m_tensorCount), formatBytes(m_byteCount)),
                      leftOut > 0 ? say("Tensors of the target, left out: %1.", formatExact(leftOut)) : Text()});
}

} // namespace sw
