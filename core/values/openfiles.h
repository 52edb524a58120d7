#pragma once

#include "core/safetensors/checkpoint.h"

#include <deque>
#include <map>
#include <mutex>

namespace sw {

/// The weight files that some threads are reading. Only the latest few stay open, since there may be thousands.
class OpenFiles {
public:
    explicit OpenFiles(const Checkpoint& checkpoint) : m_checkpoint(checkpoint) {}

    /// `file` is an index into `Checkpoint::files`.
    Result<void> read(std::uint32_t file, std::uint64_t offset, std::span<char> buffer);
    /// Fails if a file that was read has since been changed or removed, which reading alone need not notice.
    Result<void> checkUnchanged(std::uint32_t file) const;

private:
    Result<std::shared_ptr<const ReadableFile>> open(std::uint32_t file);

    const Checkpoint& m_checkpoint;
    std::mutex m_mutex;
    std::deque<std::pair<std::uint32_t, std::shared_ptr<const ReadableFile>>> m_open;
    std::map<std::uint32_t, std::int64_t> m_modified;
};

/// Nothing unless reading `bytes` of the checkpoint moves so much over a network that the user should know first.
std::optional<Text> transferNotice(const Checkpoint& checkpoint, std::uint64_t bytes);

} // namespace sw
