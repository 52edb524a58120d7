#include "core/formats/safetensors/writer.h"

#include "core/base/crc32.h"
#include "core/formats/safetensors/header.h"
#include "core/formats/safetensors/headerparser.h"
#include "core/formats/shardindex.h"

#include <algorithm>
#include <set>

namespace sw {

namespace {

constexpr std::uint64_t kPieceBytes = std::uint64_t{3} << 20U;

Result<Crc32> checksumOfRange(const TensorStore& store, std::uint32_t file, const Checksum& range, const Job& job)
{
    Crc32 sum;
    std::string piece;
    for (std::uint64_t at = range.begin; at < range.end; at += piece.size()) {
        piece.resize(std::min(kPieceBytes, range.end - at));
        SW_TRY(store.readFile(file, at, piece, job));
        sum.append(Crc32::of(piece));
    }
    return sum;
}

} // namespace

std::vector<std::string> standardWeightNames(std::size_t count, const std::string& stem)
{
    if (count == 1)
        return {stem + ".safetensors"};
    const std::string total = ShardName{.digits = 5}.withNumber(count);
    std::vector<std::string> names;
    for (std::size_t number = 1; number <= count; ++number)
        names.push_back(ShardName{stem + '-', "-of-" + total + ".safetensors", 5}.withNumber(number));
    return names;
}

Result<void> writeSafetensors(const WritableStorage::Append& append, const TensorStore& store,
                              std::vector<SavedTensor> tensors, const Metadata& metadata, const Job& job)
{
    // The order of a safetensors file keeps each tensor aligned to its dtype. For other sources, the widest come first.
    const Checkpoint& checkpoint = store.checkpoint();
    std::ranges::stable_sort(tensors, {}, [&](const SavedTensor& tensor) {
        const bool keepsOrder = checkpoint.files[tensor.source->file].format == kSafetensors.name;
        return std::pair(keepsOrder ? 0 : -static_cast<int>(dtypeInfo(tensor.source->dtype).blockBytes),
                         tensor.source->begin);
    });
    Json texts = Json::object();
    for (const auto& [key, value] : metadata)
        texts[key] = value.is_string() ? value : Json(dumpJson(value));
    std::string json = texts.empty() ? "" : R"("__metadata__":)" + dumpJson(texts);
    std::uint64_t total = 0;
    for (const auto& [tensor, name] : tensors) {
        if (!isSafetensorsDType(tensor->dtype)) {
            return fail(Code::UnknownDtype,
                        say("safetensors cannot hold %1, which is stored as %2.", name, dtypeName(tensor->dtype)),
                        say("Start from weights that are not quantised."));
        }
        const Json entry = {{"dtype", dtypeName(tensor->dtype)},
                            {"shape", tensor->shape},
                            {"data_offsets", {total, total + tensor->bytes()}}};
        json.append(json.empty() ? "" : ",").append(dumpJson(name)).append(":").append(dumpJson(entry));
        total += tensor->bytes();
    }
    // Padded to eight bytes, as the reference writer has it.
    json = '{' + json + '}';
    json.append((8 - json.size() % 8) % 8, ' ');
    const std::uint64_t length = json.size();
    SW_TRY(append(std::string(reinterpret_cast<const char*>(&length), sizeof length) + json));

    std::string piece;
    std::uint64_t done = 0;
    std::set<const Checksum*> checked;
    for (const auto& [tensor, name] : tensors) {
        // The copy has no checksums, so this is the last chance to notice damage.
        const Checksum* stated = checksumAround(checkpoint, *tensor);
        const bool isChecked = stated && checked.insert(stated).second;
        const bool isWhole = isChecked && tensor->strides.empty() && stated->end - stated->begin == tensor->bytes();
        SW_TRY_VALUE(sum, isChecked && !isWhole ? checksumOfRange(store, tensor->file, *stated, job) : Crc32());
        for (std::uint64_t at = 0; at < tensor->bytes(); at += piece.size()) {
            piece.resize(std::min(kPieceBytes, tensor->bytes() - at));
            SW_TRY(store.readBytes(*tensor, at, piece, job));
            if (isWhole)
                sum.append(Crc32::of(piece));
            SW_TRY(append(piece));
            job.report(done += piece.size(), total);
        }
        if (isChecked && sum.value != stated->crc)
            return fail(checksumMismatch(checkpoint, tensor->file, {tensor->name}));
    }
    return {};
}

} // namespace sw
