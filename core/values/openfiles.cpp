#include "core/values/openfiles.h"

#include "core/values/tensorreader.h"

namespace sw {

Result<std::shared_ptr<const ReadableFile>> OpenFiles::open(std::uint32_t file)
{
    constexpr std::size_t kMostOpen = 64;
    const std::lock_guard lock(m_mutex);
    for (const auto& [index, opened] : m_open) {
        if (index == file)
            return opened;
    }
    const WeightFile& weights = m_checkpoint.files[file];
    return openWeightFile(m_checkpoint, weights).map([&](std::shared_ptr<const ReadableFile> opened) {
        m_modified.try_emplace(file, m_checkpoint.locationOf(weights).info().value_or(FileInfo()).modified);
        m_open.emplace_front(file, opened);
        m_open.resize(std::min(m_open.size(), kMostOpen));
        return opened;
    });
}

Result<void> OpenFiles::read(std::uint32_t file, std::uint64_t offset, std::span<char> buffer)
{
    return open(file).and_then([&](const auto& opened) { return opened->read(offset, buffer); });
}

Result<void> OpenFiles::checkUnchanged(std::uint32_t file) const
{
    const auto seen = m_modified.find(file);
    if (seen == m_modified.end())
        return {};
    const WeightFile& weights = m_checkpoint.files[file];
    return m_checkpoint.locationOf(weights).info().and_then([&](const FileInfo& now) -> Result<void> {
        if (now.kind != FileKind::File || now.size != weights.size || now.modified != seen->second)
            return fail(fileChanged(weights.name));
        return {};
    });
}

std::optional<Text> transferNotice(const Checkpoint& checkpoint, std::uint64_t bytes)
{
    constexpr std::uint64_t kNoticeable = std::uint64_t{8} << 20;
    if (bytes < kNoticeable || !checkpoint.folder.system().readsUseNetwork())
        return std::nullopt;
    return say("This moves up to %1 over the network from %2.", formatBytes(bytes), checkpoint.folder.text());
}

} // namespace sw
