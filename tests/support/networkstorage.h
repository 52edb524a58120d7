#pragma once

#include "core/storage/fileerrors.h"
#include "core/storage/local/localstorage.h"

#include <atomic>

namespace sw::test {

/// The local files, read-only, said to lie behind a network. It counts what is read, and can fail as a network does.
class NetworkStorage final : public Storage {
public:
    std::atomic<std::uint64_t> bytesRead = 0;
    std::atomic<std::uint64_t> reads = 0;
    std::atomic<std::int64_t> calls = 0;
    /// The number of the one call that gets no answer.
    std::int64_t lostCall = -1;
    bool hasListings = true;
    /// How many of the next attempts to open a weight file fail, as at a server's limit of open files.
    std::atomic<int> refusedOpenings = 0;

    StorageTraits traits() const override { return {.usesNetwork = true, .parallelReads = 4}; }
    std::string describe(const std::string& path) const override { return "host:" + path; }

    Result<FileInfo> info(const std::string& path, const Job& job) override
    {
        SW_TRY(answer());
        return localFile(path).info(job);
    }

    Result<std::vector<FileInfo>> list(const std::string& folder, const Job& job) override
    {
        SW_TRY(answer());
        return hasListings ? localFile(folder).list(job)
                           : fail(readError(folder, std::make_error_code(std::errc::operation_not_supported)));
    }

    Result<std::string> canonical(const std::string& path, const Job& job) override
    {
        SW_TRY_VALUE(found, info(path, job));
        if (found.kind == FileKind::Missing)
            return fail(noSuchPath(path));
        return localFile(path).resolved(job).map(&Location::path);
    }

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path, const Job& job) override
    {
        SW_TRY(answer());
        if (path.ends_with(".safetensors") && refusedOpenings-- > 0)
            return fail(Code::Unreadable, say("Failure."), {});
        SW_TRY_VALUE(file, localFile(path).open(job));
        return std::make_unique<CountedFile>(*this, std::move(file));
    }

private:
    class CountedFile final : public ReadableFile {
    public:
        CountedFile(NetworkStorage& owner, std::unique_ptr<ReadableFile> file) : m_owner(owner), m_file(std::move(file))
        {
        }

        FileStamp stamp() const override { return m_file->stamp(); }
        Result<void> read(std::uint64_t offset, std::span<char> buffer, const Job& job) const override
        {
            SW_TRY(m_owner.answer());
            m_owner.bytesRead += buffer.size();
            ++m_owner.reads;
            return m_file->read(offset, buffer, job);
        }

    private:
        NetworkStorage& m_owner;
        std::unique_ptr<ReadableFile> m_file;
    };

    Result<void> answer()
    {
        return calls++ == lostCall ? fail(Code::ConnectionLost, say("No answer."), {}) : Result<void>();
    }
};

} // namespace sw::test
