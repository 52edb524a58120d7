#include "core/values/scanplan.h"

#include "core/values/tensorreader.h"

#include <algorithm>
#include <numeric>

namespace sw {

namespace {

using Stretches = std::vector<ScanStretch>;

void addToStretches(Stretches& stretches, std::uint32_t file, ByteRange bytes, std::optional<std::size_t> slot)
{
    constexpr std::uint64_t kWidestElement = 8;
    while (bytes.begin < bytes.end) {
        if (stretches.empty() || stretches.back().bytes.end != bytes.begin ||
            stretches.back().bytes.size() + kWidestElement > kStretchBytes)
            stretches.push_back({file, {bytes.begin, bytes.begin}});
        ScanStretch& stretch = stretches.back();
        const std::uint64_t room = (kStretchBytes - stretch.bytes.size()) / kWidestElement * kWidestElement;
        stretch.bytes.end += std::min(bytes.size(), room);
        if (slot)
            stretch.pieces.push_back({*slot, {bytes.begin, stretch.bytes.end}});
        bytes.begin = stretch.bytes.end;
    }
}

} // namespace

ScanPlan planScan(const Checkpoint& checkpoint, const ScanRequest& request, unsigned threads)
{
    ScanPlan plan{.isReadable = std::vector<bool>(request.tensors.size()),
                  .isHashed = std::vector<bool>(checkpoint.files.size())};
    for (const std::uint32_t file : request.hashedFiles)
        plan.isHashed[file] = true;

    const auto tensorAt = [&](std::size_t slot) -> const Tensor& {
        return checkpoint.tensors[request.tensors[slot].index];
    };
    std::vector<std::size_t> slots(request.tensors.size());
    std::iota(slots.begin(), slots.end(), 0);
    std::ranges::sort(slots, {}, [&](std::size_t slot) { return std::pair(tensorAt(slot).begin, slot); });

    std::vector<Stretches> byFile(checkpoint.files.size());
    std::vector<std::uint64_t> reached(checkpoint.files.size());
    const auto skipTo = [&](std::uint32_t file, std::uint64_t offset) {
        if (plan.isHashed[file])
            addToStretches(byFile[file], file, {reached[file], offset}, std::nullopt);
    };
    for (const std::size_t slot : slots) {
        const Tensor& tensor = tensorAt(slot);
        const std::uint64_t dataStart = checkpoint.files[tensor.file].dataStart;
        const ByteRange bytes{dataStart + tensor.begin, dataStart + tensor.end};
        if (const auto readable = checkReadable(checkpoint, tensor); !readable) {
            plan.findings.push_back(readable.error());
        } else if (bytes.size() == 0) {
            plan.isReadable[slot] = true;
        } else if (bytes.begin < reached[tensor.file]) {
            plan.findings.push_back(Finding::error("values-missing",
                                                   say("%1 shares its bytes with another tensor.", tensor.name),
                                                   say("Download or save the file again."))
                                        .onTensor(tensor.name));
        } else {
            plan.isReadable[slot] = true;
            skipTo(tensor.file, bytes.begin);
            addToStretches(byFile[tensor.file], tensor.file, bytes, slot);
            reached[tensor.file] = bytes.end;
        }
    }
    for (std::uint32_t file = 0; file < byFile.size(); ++file)
        skipTo(file, checkpoint.files[file].size);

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
