#include "core/safetensors/checkpoint.h"

#include "core/base/strings.h"
#include "core/files/fileerrors.h"
#include "core/json/jsonfile.h"
#include "core/safetensors/header.h"
#include "core/safetensors/indexcheck.h"
#include "core/safetensors/tensororder.h"
#include "core/safetensors/weightfolder.h"

#include <algorithm>
#include <atomic>

namespace sw {

namespace {

struct ReadShard {
    Header header;
    std::uint64_t size = 0;
    bool isMissing = false;
};

ReadShard readShard(const Checkpoint& checkpoint, const std::string& name)
{
    const FileInfo* entry = checkpoint.entry(name);
    if (entry && entry->kind == FileKind::DanglingLink)
        return {{.findings = {danglingLink(name, entry->linkTarget)}}};
    const Location location = checkpoint.folder / name;
    const auto file = location.system().open(location.path());
    if (!file && file.error().code == "no-such-path")
        return {.isMissing = true};
    if (!file)
        return {{.findings = {file.error()}}};
    return {readHeader(**file, name), (*file)->size()};
}

void collectTensors(Checkpoint& checkpoint, std::vector<ReadShard>& shards)
{
    std::vector<std::vector<Tensor>> parts;
    for (ReadShard& shard : shards) {
        for (Tensor& tensor : shard.header.tensors)
            tensor.file = static_cast<std::uint32_t>(parts.size());
        parts.push_back(std::move(shard.header.tensors));
    }
    checkpoint.tensors = parts.size() == 1 ? std::move(parts.front()) : inNaturalOrder(parts);
}

void dropTensorsStoredTwice(Checkpoint& checkpoint)
{
    std::vector<Tensor>& tensors = checkpoint.tensors;
    const auto sameName = [](const Tensor& left, const Tensor& right) { return left.name == right.name; };
    const auto first = std::adjacent_find(tensors.begin(), tensors.end(), sameName);
    if (first == tensors.end())
        return;
    const Tensor one = first[0];
    const Tensor other = first[1];
    const auto end = std::unique(first, tensors.end(), sameName);
    checkpoint.findings.push_back(
        Finding::error("duplicate-tensor",
                       say("%1 is stored in both %2 and %3, and loaders take whichever they read last. Repeated "
                           "tensors: %4.",
                           one.name, checkpoint.files[one.file].name, checkpoint.files[other.file].name,
                           tensors.end() - end),
                       say("The shards may come from two builds. Download the whole set again."))
            .onTensor(one.name));
    tensors.erase(end, tensors.end());
}

Finding missingShards(const Checkpoint& checkpoint, const std::vector<std::string>& missing)
{
    const Text lost = checkpoint.lost.empty() ? Text() : say("Lost with them: %1.", someOf(checkpoint.lost));
    return Finding::error("missing-shard",
                          sentences({say("Shards are missing (%1 of %2): %3.", missing.size(), checkpoint.files.size(),
                                         someOf(missing)),
                                     lost, say("Some engines start all the same, and generate nonsense.")}),
                          say("Download the missing files into %1.", checkpoint.folder.text()))
        .inFile(missing.front());
}

Finding noTensors(const std::string& name)
{
    return Finding::error("no-tensors", say("%1 holds no weights: saving it must have failed.", name),
                          say("Save the model again. Under DeepSpeed or FSDP, gather the weights first."))
        .inFile(name);
}

} // namespace

const Tensor* Checkpoint::find(std::string_view tensorName) const
{
    const auto found = std::partition_point(tensors.begin(), tensors.end(),
                                            [&](const Tensor& tensor) { return naturalLess(tensor.name, tensorName); });
    return found != tensors.end() && found->name == tensorName ? &*found : nullptr;
}

const FileInfo* Checkpoint::entry(std::string_view fileName) const
{
    const auto found = std::partition_point(entries.begin(), entries.end(),
                                            [&](const FileInfo& info) { return naturalLess(info.name, fileName); });
    return found != entries.end() && found->name == fileName ? &*found : nullptr;
}

std::string Checkpoint::title() const
{
    return isStandardWeightsName(name) && !pathNames.back().empty() ? pathNames.back() : name;
}

std::string modelFolderName(const Location& absolute)
{
    std::string repository = absolute.parent().parent().name();
    constexpr std::string_view kCachePrefix = "models--";
    if (absolute.parent().name() != "snapshots")
        return absolute.name();
    if (!repository.starts_with(kCachePrefix))
        return repository;
    std::string name = repository.substr(kCachePrefix.size());
    if (const std::size_t dashes = name.find("--"); dashes != std::string::npos)
        name.replace(dashes, 2, "/");
    return name;
}

Result<Checkpoint> openCheckpoint(const Location& path, const Job& job)
{
    auto found = findWeights(path);
    if (!found)
        return fail(found.error());
    const WeightGroup& group = found->chosen;
    const Location absolute = found->folder.canonical().value_or(found->folder);
    Checkpoint checkpoint{.source = path,
                          .folder = found->folder,
                          .absoluteFolder = absolute.path(),
                          .pathNames = {group.name, modelFolderName(absolute)},
                          .entries = std::move(found->entries),
                          .name = group.name,
                          .others = std::move(found->others),
                          .indexName = group.index ? group.index->name : "",
                          .findings = std::move(found->findings)};

    std::vector<ReadShard> shards(group.files.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(shards.size(), path.system().parallelReads(), job, [&](std::size_t index) {
        shards[index] = readShard(checkpoint, group.files[index]);
        job.report(++done, shards.size());
    });
    if (job.cancelled())
        return fail(cancellation());

    std::vector<std::string> missing;
    std::vector<bool> wasRead;
    for (std::size_t index = 0; index < shards.size(); ++index) {
        Header& header = shards[index].header;
        checkpoint.files.push_back(
            {group.files[index], shards[index].size, header.dataStart, std::move(header.metadata)});
        checkpoint.lost.insert(checkpoint.lost.end(), header.malformed.begin(), header.malformed.end());
        append(checkpoint.findings, header.findings);
        wasRead.push_back(header.isComplete);
        if (shards[index].isMissing)
            missing.push_back(group.files[index]);
    }
    collectTensors(checkpoint, shards);
    dropTensorsStoredTwice(checkpoint);
    if (group.index)
        checkAgainstIndex(checkpoint, *group.index, wasRead);
    else
        checkpoint.namesAreComplete = std::ranges::find(wasRead, false) == wasRead.end();
    std::erase_if(checkpoint.lost, [&](const std::string& name) { return checkpoint.find(name) != nullptr; });
    std::ranges::sort(checkpoint.lost, naturalLess);
    checkpoint.lost.erase(std::unique(checkpoint.lost.begin(), checkpoint.lost.end()), checkpoint.lost.end());

    if (!missing.empty())
        checkpoint.findings.push_back(missingShards(checkpoint, missing));
    const bool holdsData =
        std::ranges::any_of(checkpoint.tensors, [](const Tensor& tensor) { return tensor.bytes() > 0; });
    if (!holdsData && countOf(checkpoint.findings, Severity::Error) == 0)
        checkpoint.findings.push_back(noTensors(group.name));
    return checkpoint;
}

std::string indexTextFor(const Checkpoint& checkpoint, const std::vector<std::string>& fileNames)
{
    Json map = Json::object();
    std::uint64_t total = 0;
    for (const Tensor& tensor : checkpoint.tensors) {
        map[tensor.name] = fileNames[tensor.file];
        total = saturatingSum(total, tensor.bytes());
    }
    return formatJsonFile({{"metadata", {{"total_size", total}}}, {"weight_map", std::move(map)}});
}

} // namespace sw
