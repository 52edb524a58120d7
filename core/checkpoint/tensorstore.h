#pragma once

#include "core/checkpoint/checkpoint.h"

#include <deque>
#include <mutex>
#include <set>

namespace sw {

/// Fails unless the tensor's dtype is decodable and its bytes fit its shape and lie inside its file.
Result<void> checkReadable(const Checkpoint& checkpoint, const Tensor& tensor);
/// The checksum that covers the tensor's values, and perhaps more; null if there is none.
const Checksum* checksumAround(const Checkpoint& checkpoint, const Tensor& tensor);
Finding checksumMismatch(const Checkpoint& checkpoint, std::uint32_t file, const std::vector<std::string>& tensors);
/// Fails with `file-changed` unless the file is as it was when its header was read.
Result<void> checkUnchanged(const Checkpoint& checkpoint, std::uint32_t file, const Job& job);

/// The one reader of a checkpoint's data, for one piece of work on any number of threads. The checkpoint must outlive
/// it. It refuses a file that has changed since its header was read; `confirmed` also notices a change while reading.
class TensorStore {
public:
    explicit TensorStore(const Checkpoint& checkpoint) : m_checkpoint(checkpoint) {}

    const Checkpoint& checkpoint() const { return m_checkpoint; }
    unsigned parallelReads() const { return std::clamp(m_checkpoint.folder.traits().parallelReads, 1U, 16U); }

    /// `file` is an index into `Checkpoint::files`.
    Result<void> readFile(std::uint32_t file, std::uint64_t offset, std::span<char> buffer, const Job& job) const;
    /// Whole blocks from `offset` on, counted as if the values lay row after row.
    Result<void> readBytes(const Tensor& tensor, std::uint64_t offset, std::span<char> buffer, const Job& job) const;
    /// Reads the blocks that hold `count` elements, and returns the index of element `first` within `bytes`.
    Result<std::size_t> readElements(const Tensor& tensor, std::uint64_t first, std::uint64_t count,
                                     std::vector<char>& bytes, const Job& job) const;
    Result<std::vector<float>> readFloats(const Tensor& tensor, std::uint64_t first, std::uint64_t count,
                                          const Job& job) const;

    /// The result of the work, unless a file that it read has changed meanwhile.
    template <typename Value>
    Result<Value> confirmed(Result<Value> result, const Job& job) const
    {
        for (const std::uint32_t file : result ? filesRead() : std::set<std::uint32_t>())
            SW_TRY(checkUnchanged(m_checkpoint, file, job));
        return result;
    }
    std::set<std::uint32_t> filesRead() const;

private:
    Result<std::shared_ptr<const ReadableFile>> open(std::uint32_t file, const Job& job) const;
    Result<void> gather(const Tensor& tensor, std::uint64_t first, std::span<char> buffer, const Job& job) const;
    Result<void> gatherFromFile(const Tensor& tensor, std::uint64_t first, std::span<char> buffer,
                                const Job& job) const;

    /// All the bytes from a tensor's first value to its last.
    struct Span {
        std::uint32_t file;
        std::uint64_t begin;
        std::vector<char> bytes;
    };
    Result<std::shared_ptr<const Span>> spanOf(const Tensor& tensor, const Job& job) const;

    const Checkpoint& m_checkpoint;
    mutable std::mutex m_mutex;
    /// The latest first. There may be thousands of files, so only a few stay open.
    mutable std::deque<std::pair<std::uint32_t, std::shared_ptr<const ReadableFile>>> m_open;
    mutable std::set<std::uint32_t> m_filesRead;
    mutable std::mutex m_spanMutex;
    /// The latest first. Threads that share the work may be on either side of the end of a tensor, so there are two.
    mutable std::deque<std::shared_ptr<const Span>> m_spans;
};

} // namespace sw
