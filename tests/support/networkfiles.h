#pragma once

#include "core/files/localfiles.h"

#include <atomic>

namespace sw::test {

/// The local files, read-only, said to lie behind a network. It counts what is read.
class NetworkFiles final : public FileSystem {
public:
    std::atomic<std::uint64_t> bytesRead = 0;
    std::atomic<std::uint64_t> reads = 0;

    std::string describe(const std::string& path) const override { return "host:" + path; }
    unsigned parallelReads() const override { return 4; }
    bool readsUseNetwork() const override { return true; }

    Result<FileInfo> info(const std::string& path) override { return m_local.system().info(path); }
    Result<std::vector<FileInfo>> list(const std::string& folder) override { return m_local.system().list(folder); }
    Result<std::string> canonical(const std::string& path) override { return m_local.system().canonical(path); }

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path) override
    {
        return m_local.system().open(path).map([this](auto file) -> std::unique_ptr<ReadableFile> {
            return std::make_unique<CountedFile>(*this, std::move(file));
        });
    }

    Result<bool> sameContents(const std::string&, const std::string&, const Job&) override { return refuse(); }
    Result<void> write(const std::string&, std::string_view, Replace) override { return refuse(); }
    Result<CloneMethod> clone(const std::string&, const std::string&, const Job&) override { return refuse(); }
    Result<void> makeFolder(const std::string&) override { return refuse(); }
    Result<void> rename(const std::string&, const std::string&) override { return refuse(); }
    Result<void> remove(const std::string&) override { return refuse(); }

private:
    class CountedFile final : public ReadableFile {
    public:
        CountedFile(NetworkFiles& owner, std::unique_ptr<ReadableFile> file) : m_owner(owner), m_file(std::move(file))
        {
        }

        std::uint64_t size() const override { return m_file->size(); }

        Result<void> read(std::uint64_t offset, std::span<char> buffer) const override
        {
            m_owner.bytesRead += buffer.size();
            ++m_owner.reads;
            return m_file->read(offset, buffer);
        }

    private:
        NetworkFiles& m_owner;
        std::unique_ptr<ReadableFile> m_file;
    };

    static tl::unexpected<Finding> refuse() { return fail("write-failed", say("Read-only."), {}); }

    Location m_local = localFile("/");
};

} // namespace sw::test
