#include "core/formats/format.h"

#include "core/base/strings.h"
#include "core/formats/gguf/gguffile.h"
#include "core/formats/pytorch/torchfile.h"
#include "core/formats/safetensors/header.h"
#include "core/formats/savedfolders.h"
#include "core/formats/weightfolder.h"
#include "core/storage/fileerrors.h"
#include "core/storage/hub/hubcache.h"

#include <algorithm>
#include <array>
#include <atomic>

namespace sw {
namespace {

struct ReadShard {
    Header header;
    WeightFile file;
    bool isMissing = false;
};

Result<Header> readHeaderOf(const Checkpoint& checkpoint, WeightFile& file, std::span<const Format> formats,
                            const Job& job)
{
    if (const FileInfo* entry = checkpoint.entry(file.name); entry && entry->kind == FileKind::DanglingLink)
        return fail(danglingLink(file.name, entry->linkTarget));
    SW_TRY_VALUE(opened, checkpoint.locationOf(file).open(job));
    SW_TRY_VALUE(format, formatOf(*opened, file.name, formats, job));
    file.stamp = opened->stamp();
    file.format = format->name;
    return format->readHeader(*opened, file.name, job);
}

/// A faulty file is a finding, and the other shards still open.
Result<ReadShard> readShard(const Checkpoint& checkpoint, const std::string& name, std::span<const Format> formats,
                            const Job& job)
{
    ReadShard shard{.file = {name}};
    auto header = readHeaderOf(checkpoint, shard.file, formats, job);
    if (header)
        shard.header = std::move(*header);
    else if (topicOf(header.error().code) == Topic::Outage)
        return fail(header.error());
    else if (header.error().code == Code::NoSuchPath)
        shard.isMissing = true;
    else
        shard.header.findings = {header.error()};
    shard.file.details = std::move(shard.header.details);
    for (Finding& finding : shard.header.findings)
        finding.file = name;
    return shard;
}

Result<std::vector<ReadShard>> readShards(const Checkpoint& checkpoint, const std::vector<std::string>& names,
                                          std::span<const Format> formats, const Job& job)
{
    std::vector<ReadShard> shards(names.size());
    const auto read = [&](std::size_t index) {
        return readShard(checkpoint, names[index], formats, job).map([&](ReadShard shard) {
            shards[index] = std::move(shard);
        });
    };
    std::atomic<std::size_t> done = 0;
    SW_TRY(
        tryInParallel(shards.size(), checkpoint.folder.traits().parallelReads, job, [&](std::size_t index, unsigned) {
            return read(index).map([&] { job.report(++done, shards.size()); });
        }));
    // An SFTP server does not say why it cannot open a file, and the cause may be that too many are open.
    for (std::size_t index = 0; index < shards.size() && shards.size() > 1; ++index) {
        const Findings& findings = shards[index].header.findings;
        if (!findings.empty() && findings.front().code == Code::Unreadable)
            SW_TRY(read(index));
    }
    return shards;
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
        Finding::error(Code::DuplicateTensor,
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
    return Finding::error(Code::MissingShard,
                          sentences({say("Shards are missing (%1 of %2): %3.", missing.size(), checkpoint.files.size(),
                                         someOf(missing)),
                                     lost, say("Some engines start all the same, and generate nonsense.")}),
                          say("Download the missing files into %1.", checkpoint.folder.text()))
        .inFile(missing.front());
}

Finding noTensors(const Checkpoint& checkpoint)
{
    const std::string& name = checkpoint.name;
    if (checkpoint.conversion)
        return Finding::error(Code::NoTensors, say("%1 holds only settings or a vocabulary, and no weights.", name),
                              say("Give the GGUF file of the whole model."))
            .inFile(name);
    return Finding::error(Code::NoTensors, say("%1 holds no weights: saving it must have failed.", name),
                          say("Save the model again. Under DeepSpeed or FSDP, gather the weights first."))
        .inFile(name);
}

} // namespace

std::span<const Format> builtInFormats()
{
    static constexpr std::array kFormats = {kSafetensors, kPyTorch, kGguf};
    return kFormats;
}

const Format* formatByName(std::string_view fileName, std::span<const Format> formats)
{
    const std::string name = lowerCase(fileName);
    const std::string_view extension = std::string_view(name).substr(std::min(name.rfind('.'), name.size()));
    const auto found = std::ranges::find_if(
        formats, [&](const Format& one) { return std::ranges::count(split(one.extensions, " "), extension) > 0; });
    return found == formats.end() ? nullptr : &*found;
}

Result<const Format*> formatOf(const ReadableFile& file, std::string_view fileName, std::span<const Format> formats,
                               const Job& job)
{
    constexpr std::uint64_t kTellingBytes = 64;
    const Format* named = formatByName(fileName, formats);
    if (named == &formats.front())
        return named;
    std::string start(std::min(kTellingBytes, file.size()), '\0');
    SW_TRY(file.read(0, start, job));
    // The first format has no magic number, so the others are asked first.
    for (const Format& format : formats.subspan(1)) {
        if (format.recognises(start))
            return &format;
    }
    return named && !formats.front().recognises(start) ? named : &formats.front();
}

bool isWeightFileName(std::string_view name)
{
    // macOS leaves "._name" files of resource data on foreign disks.
    const Format* format = formatByName(name);
    return format && !name.starts_with("._") && (format->name == kSafetensors.name || !isSavedBesideWeights(name));
}

bool isTensorFileName(std::string_view name)
{
    return formatByName(name) || name.ends_with(".onnx") || name.ends_with(".h5");
}

bool isIndexName(std::string_view name)
{
    const std::size_t index = name.rfind(".index");
    return index != std::string_view::npos && name.ends_with(".json") && isWeightFileName(name.substr(0, index));
}

bool isLoadedAsWeights(std::string_view name)
{
    const std::string_view weights = isIndexName(name) ? name.substr(0, name.rfind(".index")) : name;
    return name.starts_with("pytorch_model") ||
           (isWeightFileName(weights) && formatByName(weights)->name == kSafetensors.name);
}

bool ownsItsFolder(const Checkpoint& checkpoint)
{
    return checkpoint.others.empty() || isStandardWeightsName(checkpoint.name);
}

Text whyEnginesMissIt(const Checkpoint& checkpoint)
{
    const WeightFile& file = checkpoint.files.front();
    if (!file.details.nestedUnder.empty())
        return say("No engine finds the weights in %1, since they are saved under %2.", file.name,
                   file.details.nestedUnder);
    if (file.format == kPyTorch.name && !(file.name.starts_with("pytorch_model") && file.name.ends_with(".bin")))
        return say("Not every engine finds %1: a PyTorch file should be named pytorch_model.bin.", file.name);
    if (file.format == kSafetensors.name && !file.name.ends_with(kSafetensors.extensions))
        return say("No engine finds %1: they load only files whose name ends in .safetensors, in lower case.",
                   file.name);
    return {};
}

Result<Checkpoint> openCheckpoint(const Location& path, const Job& job, std::span<const Format> formats)
{
    SW_TRY_VALUE(found, findWeights(path, job));
    const WeightGroup& group = found.chosen;
    SW_TRY_VALUE(absolute, found.folder.resolved(job));
    Checkpoint checkpoint{.source = path,
                          .folder = found.folder,
                          .absoluteFolder = absolute.path(),
                          .pathNames = {group.name, modelFolderName(absolute)},
                          .entries = std::move(found.entries),
                          .name = group.name,
                          .others = std::move(found.others),
                          .indexName = group.index ? group.index->name : "",
                          .findings = std::move(found.findings)};

    SW_TRY_VALUE(shards, readShards(checkpoint, group.files, formats, job));
    std::vector<std::string> missing;
    std::vector<bool> wasRead;
    for (std::size_t index = 0; index < shards.size(); ++index) {
        Header& header = shards[index].header;
        checkpoint.files.push_back(std::move(shards[index].file));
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
    if (const auto format = std::ranges::find(formats, checkpoint.files.front().format, &Format::name);
        format != formats.end() && format->finish)
        format->finish(checkpoint);
    const bool holdsData =
        std::ranges::any_of(checkpoint.tensors, [](const Tensor& tensor) { return tensor.bytes() > 0; });
    if (!holdsData && countOf(checkpoint.findings, Severity::Error) == 0)
        checkpoint.findings.push_back(noTensors(checkpoint));
    return checkpoint;
}

} // namespace sw
