#include "core/evidence/statistics/scanplan.h"

#include "core/checkpoint/tensorstore.h"
#include "core/inference/packing/moduletensors.h"

#include <algorithm>
#include <numeric>

namespace sw {

namespace {

using Stretches = std::vector<ScanStretch>;

/// `piece` has the slot and the dtype of the tensor in these bytes. Without one, they are only hashed.
void addToStretches(Stretches& stretches, std::uint32_t file, ByteRange bytes, std::optional<ScanPiece> piece)
{
    const auto roomIn = [&](const ScanStretch& stretch) {
        return wholeBlocksIn(kStretchBytes - stretch.bytes.size(), piece ? piece->dtype : DType::U8);
    };
    while (bytes.begin < bytes.end) {
        if (stretches.empty() || stretches.back().bytes.end != bytes.begin || roomIn(stretches.back()) == 0)
            stretches.push_back({file, {bytes.begin, bytes.begin}});
        ScanStretch& stretch = stretches.back();
        stretch.bytes.end += std::min(bytes.size(), roomIn(stretch));
        if (piece)
            stretch.pieces.push_back({piece->slot, piece->dtype, {bytes.begin, stretch.bytes.end}});
        bytes.begin = stretch.bytes.end;
    }
}

} // namespace

std::uint64_t wholeBlocksIn(std::uint64_t room, DType dtype)
{
    return room - room % std::lcm(dtypeInfo(dtype).blockBytes, 8);
}

ScanPlan planScan(const Checkpoint& checkpoint, const ScanRequest& request, unsigned threads)
{
    ScanPlan plan{.isReadable = std::vector<bool>(request.tensors.size()),
                  .isHashed = std::vector<bool>(checkpoint.files.size())};
    for (const std::uint32_t file : request.hashedFiles)
        plan.isHashed[file] = true;
    for (const WeightFile& file : checkpoint.files)
        plan.isChecksummed.push_back(request.wantsChecksums && !file.details.checksums.empty());

    const auto tensorAt = [&](std::size_t slot) -> const Tensor& { return checkpoint.tensors[request.tensors[slot]]; };
    std::vector<std::size_t> slots(request.tensors.size());
    std::iota(slots.begin(), slots.end(), 0);
    std::ranges::sort(slots, {}, [&](std::size_t slot) { return std::pair(tensorAt(slot).begin, slot); });

    std::vector<Stretches> byFile(checkpoint.files.size());
    std::vector<std::uint64_t> reached(checkpoint.files.size());
    const auto skipTo = [&](std::uint32_t file, std::uint64_t offset) {
        if (plan.isHashed[file] || plan.isChecksummed[file])
            addToStretches(byFile[file], file, {reached[file], offset}, std::nullopt);
    };
    for (const std::size_t slot : slots) {
        const Tensor& tensor = tensorAt(slot);
        const ByteRange bytes{tensor.begin, tensor.end};
        const ScanPiece piece{slot, valueDType(checkpoint, tensor)};
        const bool isTaken = bytes.begin < reached[tensor.file];
        if (const auto readable = checkReadable(checkpoint, tensor); !readable) {
            plan.findings.push_back(readable.error());
        } else if (tensor.bytes() == 0 || !tensor.strides.empty() || (isTaken && tensor.sharesStorage)) {
            plan.isReadable[slot] = true;
            Stretches own;
            addToStretches(own, tensor.file, {0, tensor.bytes()}, piece);
            for (ScanStretch& stretch : own)
                plan.stretches.emplace_back(std::move(stretch)).view = &tensor;
        } else if (isTaken) {
            plan.findings.push_back(Finding::error(Code::ValuesMissing,
                                                   say("%1 shares its bytes with another tensor.", tensor.name),
                                                   say("Download or save the file again."))
                                        .onTensor(tensor.name));
        } else {
            plan.isReadable[slot] = true;
            skipTo(tensor.file, bytes.begin);
            addToStretches(byFile[tensor.file], tensor.file, bytes, piece);
            reached[tensor.file] = bytes.end;
        }
    }
    for (std::uint32_t file = 0; file < byFile.size(); ++file)
        skipTo(file, checkpoint.files[file].stamp.size);

    const std::size_t together = request.hashedFiles.empty() ? 1 : threads;
    for (std::size_t first = 0; first < byFile.size(); first += together) {
        const auto group = std::span(byFile).subspan(first, std::min(together, byFile.size() - first));
        const std::size_t turns = std::ranges::max_element(group, {}, &Stretches::size)->size();
        for (std::size_t turn = 0; turn < turns; ++turn) {
            for (Stretches& stretches : group) {
                if (turn < stretches.size())
                    plan.stretches.push_back(std::move(stretches[turn]));
            }
        }
    }
    return plan;
}

} // namespace sw
