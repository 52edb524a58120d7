#pragma once

#include "core/storage/ssh/sftpsession.h"

// The calls of `Storage` that change nothing, each in as few round trips as the protocol allows.
namespace sw::sftp {

Result<FileInfo> examine(const Channel& channel, const std::string& path);
Result<std::vector<FileInfo>> listFolder(const Channel& channel, const std::string& folder);
Result<std::string> realPath(const Channel& channel, const std::string& path);

class RemoteFile final : public ReadableFile {
public:
    static Result<std::unique_ptr<RemoteFile>> open(const Channel& channel, const std::string& path);

    RemoteFile(std::shared_ptr<Session> session, std::string handle, std::string shownPath, FileStamp stamp);

    const std::string& handle() const { return m_handle.id(); }
    FileStamp stamp() const override { return m_stamp; }
    Result<void> read(std::uint64_t offset, std::span<char> buffer, const Job& job) const override;

private:
    Handle m_handle;
    std::string m_shownPath;
    FileStamp m_stamp;
};

} // namespace sw::sftp
