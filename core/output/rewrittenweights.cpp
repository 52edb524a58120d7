#include "core/output/rewrittenweights.h"

#include "core/formats/safetensors/header.h"
#include "core/formats/shardindex.h"
#include "core/output/companions.h"

#include <algorithm>

namespace sw {

bool isSafetensors(const Checkpoint& checkpoint)
{
    // A file that could not be opened has no format.
    return std::ranges::all_of(checkpoint.files, [](const WeightFile& file) {
        return file.format.empty() || file.format == kSafetensors.name;
    });
}

Result<RewrittenWeights> RewrittenWeights::plan(const Analysis& analysis)
{
    const Checkpoint& checkpoint = analysis.checkpoint;
    if (checkpoint.conversion) {
        return fail(Code::CannotConvert,
                    say("%1 is a GGUF file, and its converter may have changed its values, so Shapewright does not "
                        "turn it into safetensors.",
                        checkpoint.name),
                    say("Serve it with llama.cpp, or start from the weights that it was made from."));
    }
    for (const WeightFile& file : checkpoint.files) {
        if (const auto& cause = file.details.undecodable)
            return fail(Code::CannotConvert, cause->message, cause->remedy);
    }
    RewrittenWeights weights;
    weights.m_analysis = &analysis;
    weights.m_shards.resize(checkpoint.files.size());
    for (const Tensor& tensor : checkpoint.tensors) {
        if (analysis.weights.holds(tensor))
            weights.m_shards[tensor.file].push_back({&tensor, analysis.unwrappedName(tensor)});
    }
    std::erase_if(weights.m_shards, [](const auto& shard) { return shard.empty(); });
    weights.m_fileNames = standardWeightNames(weights.m_shards.size(), stemForLoaders(checkpoint));

    std::vector<Tensor> renamed;
    for (std::uint32_t file = 0; file < weights.m_shards.size(); ++file) {
        for (const auto& [tensor, name] : weights.m_shards[file]) {
            renamed.push_back({.name = name, .end = tensor->bytes(), .file = file});
            weights.m_byteCount += tensor->bytes();
        }
    }
    weights.m_tensorCount = renamed.size();
    std::ranges::sort(renamed, {}, &Tensor::name);
    if (const auto twin = std::ranges::adjacent_find(renamed, {}, &Tensor::name); twin != renamed.end())
        return fail(Code::CannotRepair, say("Without the wrappers, two tensors would be named %1.", twin->name),
                    say("Unwrap the model in the code that trained it, and save it again."));
    if (weights.m_shards.size() > 1)
        weights.m_indexText = indexTextFor(renamed, weights.m_fileNames);
    return weights;
}

Result<void> RewrittenWeights::fill(std::size_t file, const WritableStorage::Append& append, const Job& job) const
{
    const WeightFile& source = m_analysis->checkpoint.files[m_shards[file].front().source->file];
    const TensorStore store(m_analysis->checkpoint);
    const Metadata metadata = source.format == kSafetensors.name ? source.details.metadata : Metadata{{"format", "pt"}};
    return store.confirmed(writeSafetensors(append, store, m_shards[file], metadata, job), job);
}

Result<void> RewrittenWeights::addTo(StagedFolder& folder, const std::vector<bool>& inPlace, const Job& job) const
{
    const Checkpoint& checkpoint = m_analysis->checkpoint;
    std::uint64_t done = 0;
    for (std::size_t file = 0; file < m_shards.size(); ++file) {
        const auto make = [&](WritableStorage& storage, const std::string& path) {
            return storage.writeNew(
                path, [&](const auto& append) { return fill(file, append, job.part(done, m_byteCount)); },
                permissionsOf(checkpoint, checkpoint.files[m_shards[file].front().source->file]));
        };
        if (inPlace.empty() || !inPlace[file])
            SW_TRY(folder.add(m_fileNames[file], make, job));
        for (const SavedTensor& tensor : m_shards[file])
            done += tensor.source->bytes();
    }
    return {};
}

Result<bool> RewrittenWeights::equals(std::size_t file, const Location& existing, const Job& job) const
{
    SW_TRY_VALUE(opened, existing.open(job));
    std::uint64_t offset = 0;
    bool differs = false;
    const auto compare = [&](std::string_view ours) -> Result<void> {
        SW_TRY_VALUE(theirs, readRange(*opened, offset, ours.size(), job));
        offset += ours.size();
        differs = theirs != ours;
        return differs ? fail(cancellation()) : Result<void>();
    };
    if (const auto filled = fill(file, compare, job); !filled && !differs)
        return fail(filled.error());
    return !differs && offset == opened->size();
}

} // namespace sw
