#pragma once

#include "core/storage/location.h"

#include <map>
#include <mutex>

namespace sw::test {

/// Files that exist only in memory, so that no name from a fuzzed input reaches a disk or a host.
class MemoryStorage final : public Storage, public WritableStorage {
public:
    /// Makes the folders on the way. Zeros, which take no memory, follow `start` up to `size`.
    void put(const std::string& path, std::string start, std::uint64_t size = 0);

    std::string describe(const std::string& path) const override { return path; }
    StorageTraits traits() const override { return {}; }
    WritableStorage* writable() override { return this; }

    Result<FileInfo> info(const std::string& path, const Job& job) override;
    Result<std::vector<FileInfo>> list(const std::string& folder, const Job& job) override;
    Result<std::string> canonical(const std::string& path, const Job& job) override;
    Result<std::unique_ptr<ReadableFile>> open(const std::string& path, const Job& job) override;
    Result<bool> sameContents(const std::string& left, const std::string& right, const Job& job) override;

    Result<void> write(const std::string& path, std::string_view content, Replace replace, const Job& job) override;
    Result<void> writeNew(const std::string& path, const Fill& fill, unsigned /*permissions*/) override;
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
