#include "core/repair/unwrappedcopy.h"

#include "core/base/strings.h"
#include "core/export/bundle.h"
#include "core/repair/rebuiltindex.h"
#include "core/safetensors/weightfolder.h"

#include <algorithm>

namespace sw {

namespace {

constexpr std::uint64_t kCopyPieceBytes = std::uint64_t{4} << 20U;

/// Takes off as many whole parts of the prefix as the name has: a drafter's head stands outside its `model.`.
std::string_view unwrapped(std::string_view name, std::string_view prefix)
{
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(name, prefix).in1 - name.begin());
    return name.substr(name.substr(0, shared).rfind('.') + 1);
}

/// The length, then the JSON padded to eight bytes, as the reference writer has it.
std::string headerBytes(const Metadata& metadata, std::span<const Tensor> tensors)
{
    std::string json = metadata.empty() ? "" : R"("__metadata__":)" + dumpJson(metadata);
    for (const Tensor& tensor : tensors) {
        const Json entry = {
            {"dtype", dtypeName(tensor.dtype)}, {"shape", tensor.shape}, {"data_offsets", {tensor.begin, tensor.end}}};
        json.append(json.empty() ? "" : ",").append(dumpJson(tensor.name)).append(":").append(dumpJson(entry));
    }
    json = '{' + json + '}';
    json.append((8 - json.size() % 8) % 8, ' ');
    std::string length;
    for (std::uint64_t rest = json.size(); length.size() < 8; rest >>= 8U)
        length += static_cast<char>(rest);
    return length + json;
}

Result<void> checkIsFree(const Location& folder)
{
    const FileKind kind = folder.kind();
    if (kind == FileKind::Missing)
        return {};
    const auto entries = kind == FileKind::Folder ? folder.system().list(folder.path()) : std::vector<FileInfo>(1);
    if (!entries)
        return fail(entries.error());
    if (entries->empty())
        return {};
    return fail(Finding::error("bad-destination", say("%1 is not an empty folder.", folder.text()),
                               say("Choose a new or empty folder."))
                    .inFile(folder.text()));
}

} // namespace

Result<UnwrappedCopy> UnwrappedCopy::prepare(const Analysis& analysis, const Location& folder)
{
    if (const Finding* damage = damageOf(analysis.checkpoint))
        return fail("damaged-weights", say("No copy is made of weights that will not load. %1", damage->message),
                    damage->remedy);
    if (!isNeeded(analysis))
        return fail("cannot-repair", say("The names in %1 have no wrapper prefix to strip.", analysis.checkpoint.name),
                    say("Use the weights as they are."));
    UnwrappedCopy copy(analysis, folder);
    return checkIsFree(folder).and_then([&] { return copy.planShards(); }).map([&] { return std::move(copy); });
}

Result<void> UnwrappedCopy::planShards()
{
    const Checkpoint& checkpoint = m_analysis->checkpoint;
    m_shards.resize(checkpoint.files.size());
    for (const Tensor& tensor : checkpoint.tensors) {
        if (m_analysis->weights.holds(tensor))
            m_shards[tensor.file].tensors.push_back(&tensor);
    }
    std::erase_if(m_shards, [](const Shard& shard) { return shard.tensors.empty(); });

    const std::vector<std::string> names = standardWeightNames(m_shards.size());
    Checkpoint copy;
    for (std::uint32_t file = 0; file < m_shards.size(); ++file) {
        Shard& shard = m_shards[file];
        shard.name = names[file];
        shard.source = &checkpoint.files[shard.tensors.front()->file];
        // The writer's order keeps each tensor aligned to its dtype.
        std::ranges::stable_sort(shard.tensors, {}, &Tensor::begin);
        std::uint64_t offset = 0;
        for (const Tensor* tensor : shard.tensors) {
            copy.tensors.push_back({std::string(unwrapped(tensor->name, m_analysis->identity().wrapperPrefix)),
                                    tensor->shape, offset, offset + tensor->bytes(), file, tensor->dtype});
            offset += tensor->bytes();
        }
        shard.header = headerBytes(shard.source->metadata, std::span(copy.tensors).last(shard.tensors.size()));
        m_byteCount += offset;
    }
    m_tensorCount = copy.tensors.size();
    std::ranges::sort(copy.tensors, {}, &Tensor::name);
    if (const auto twin = std::ranges::adjacent_find(copy.tensors, {}, &Tensor::name); twin != copy.tensors.end())
        return fail("cannot-repair", say("Without the prefix, two tensors would be named %1.", twin->name),
                    say("Unwrap the model in the code that trained it, and save it again."));
    if (m_shards.size() > 1)
        m_indexText = indexTextFor(copy, names);
    return {};
}

Result<void> UnwrappedCopy::writeShard(const Shard& shard, const std::string& path, std::uint64_t& done,
                                       const Job& job) const
{
    const Location from = m_analysis->checkpoint.locationOf(*shard.source);
    const auto source = from.system().open(from.path());
    if (!source)
        return fail(source.error());
    if ((*source)->size() != shard.source->size)
        return fail("cannot-repair", say("%1 has changed since it was opened.", from.text()), say("Open it again."));

    return m_folder.system().writeNew(path, [&](const FileSystem::Append& append) {
        std::string piece;
        Result<void> written = append(shard.header);
        for (const Tensor* tensor : shard.tensors) {
            for (std::uint64_t at = tensor->begin; written && at < tensor->end; at += piece.size()) {
                piece.resize(std::min(kCopyPieceBytes, tensor->end - at));
                written =
                    job.cancelled()
                        ? fail(cancellation())
                        : (*source)->read(shard.source->dataStart + at, piece).and_then([&] { return append(piece); });
                job.report(done += piece.size(), m_byteCount);
            }
        }
        return written;
    });
}

Result<void> UnwrappedCopy::writeFiles(std::vector<Location>& made, const Job& job) const
{
    const Checkpoint& checkpoint = m_analysis->checkpoint;
    FileSystem& system = m_folder.system();
    Result<void> result = makeFolders(m_folder, made);
    std::uint64_t done = 0;
    for (const Shard& shard : m_shards) {
        const Location partial = m_folder / (shard.name + ".partial");
        if (result)
            result = writeShard(shard, partial.path(), done, job).map([&] { made.push_back(partial); });
    }
    // Beside a target or another set of weights, these files may belong to that.
    const bool ownsFolder = !leavesTensorsOut() && checkpoint.others.empty();
    for (const FileInfo& entry : checkpoint.entries) {
        if (const Location copy = m_folder / entry.name; result && ownsFolder && isCompanion(entry))
            result = copyCompanion(checkpoint.folder / entry.name, copy).map([&] { made.push_back(copy); });
    }
    const Location index = m_folder / ("model.safetensors" + std::string(kIndexSuffix));
    if (result && !m_indexText.empty())
        result = system.write(index.path(), m_indexText, Replace::No).map([&] { made.push_back(index); });
    // The weights get their names last, so that the folder looks complete only once it is.
    for (const Shard& shard : m_shards) {
        const Location whole = m_folder / shard.name;
        if (result)
            result = system.rename(whole.path() + ".partial", whole.path()).map([&] { made.push_back(whole); });
    }
    return result;
}

Result<void> UnwrappedCopy::write(const Job& job) const
{
    std::vector<Location> made;
    Result<void> result = writeFiles(made, job);
    for (; !result && !made.empty(); made.pop_back())
        (void)m_folder.system().remove(made.back().path());
    return result;
}

Text UnwrappedCopy::describe() const
{
    const std::size_t leftOut = m_analysis->checkpoint.tensors.size() - m_tensorCount;
    return sentences({say("%1 holds %2 tensors (%3) without the prefix “%4”.", m_folder.text(),
                          formatExact(m_tensorCount), formatBytes(m_byteCount), m_analysis->identity().wrapperPrefix),
                      leftOut > 0 ? say("Tensors of the target, left out: %1.", formatExact(leftOut)) : Text()});
}

} // namespace sw
