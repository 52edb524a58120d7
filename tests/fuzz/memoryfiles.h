#pragma once

#include "core/files/location.h"

#include <map>
#include <mutex>

namespace sw::test {

/// Files that exist only in memory, so that no name from a fuzzed input reaches a disk or a host.
class MemoryFiles final : public FileSystem {
public:
    /// Makes the folders on the way. Zeros, which take no memory, follow `start` up to `size`.
    void put(const std::string& path, std::string start, std::uint64_t size = 0);

    std::string describe(const std::string& path) const override { return path; }
    unsigned parallelReads() const override { return 1; }

    Result<FileInfo> info(const std::string& path) override;
    Result<std::vector<FileInfo>> list(const std::string& folder) override;
    Result<std::string> canonical(const std::string& path) override;
    Result<std::unique_ptr<ReadableFile>> open(const std::string& path) override;
    Result<bool> sameContents(const std::string& left, const std::string& right, const Job& job) override;

    Result<void> write(const std::string& path, std::string_view content, Replace replace) override;
    Result<void> writeNew(const std::string& path, const std::function<Result<void>(const Append&)>& fill) override;
    Result<CloneMethod> clone(const std::string& from, const std::string& to, const Job& job) override;
    Result<void> makeFolder(const std::string& path) override;
    Result<void> rename(const std::string& from, const std::string& to) override;
    Result<void> remove(const std::string& path) override;

private:
    struct Entry {
        /// Null for a folder.
        std::shared_ptr<const std::string> start;
        std::uint64_t size = 0;
    };
    class OpenFile;

    Result<Entry> find(const std::string& path);
    void add(const std::string& path, Entry entry);

    std::mutex m_mutex;
    std::map<std::string, Entry> m_entries;
};

} // namespace sw::test
