#include "core/formats/indexcheck.h"

#include <algorithm>
#include <unordered_map>

namespace sw {

void checkAgainstIndex(Checkpoint& checkpoint, const ShardIndex& index, const std::vector<bool>& wasRead)
{
    std::unordered_map<std::string_view, std::uint32_t> fileNumbers;
    for (const WeightFile& file : checkpoint.files)
        fileNumbers.emplace(file.name, static_cast<std::uint32_t>(fileNumbers.size()));
    std::vector<std::uint32_t> fileOf;
    for (const std::string& name : index.files)
        fileOf.push_back(fileNumbers.at(name));

    const Tensor* const first = checkpoint.tensors.data();
    const Tensor* const end = first + checkpoint.tensors.size();
    std::vector<bool> isListed(checkpoint.tensors.size());
    std::vector<std::string> absent;
    std::vector<std::string> misplaced;
    const Tensor* next = first;
    for (const ShardIndex::Entry& entry : index.entries) {
        // An index is nearly in our order, so the next tensor is usually the one.
        const Tensor* tensor = next != end && next->name == entry.tensor ? next : checkpoint.find(entry.tensor);
        if (!tensor) {
            checkpoint.lost.emplace_back(entry.tensor);
            if (wasRead[fileOf[entry.file]])
                absent.emplace_back(entry.tensor);
            continue;
        }
        next = tensor + 1;
        isListed[tensor - first] = true;
        if (tensor->file != fileOf[entry.file])
            misplaced.emplace_back(entry.tensor);
    }
    std::uint64_t bytes = 0;
    for (const Tensor& tensor : checkpoint.tensors) {
        bytes = saturatingSum(bytes, tensor.bytes());
        if (!isListed[&tensor - first])
            misplaced.push_back(tensor.name);
    }

    if (!absent.empty()) {
        checkpoint.findings.push_back(
            Finding::error(Code::MissingTensor,
                           say("%1 lists tensors that no shard holds: %2.", index.name, someOf(absent)),
                           say("Download the shards and the index again. If the tensors were removed on purpose, "
                               "rebuild the index."))
                .inFile(index.name)
                .offering(action::RebuildIndex{}));
    }
    if (!misplaced.empty()) {
        checkpoint.findings.push_back(
            Finding::error(
                Code::StaleIndex,
                say("%1 omits tensors or puts them in the wrong shard: %2. Loaders that follow it may miss them.",
                    index.name, someOf(misplaced)),
                say("Rebuild the index."))
                .offering(action::RebuildIndex{})
                .inFile(index.name)
                .onTensor(misplaced.front()));
    } else if (checkpoint.lost.empty() && index.totalSize && *index.totalSize != bytes) {
        checkpoint.findings.push_back(
            Finding::note(Code::IndexSize,
                          say("%1 gives a total_size of %2 bytes, and the tensors have %3. Loaders ignore it.",
                              index.name, formatExact(*index.totalSize), formatExact(bytes)))
                .inFile(index.name));
    }
}

} // namespace sw
