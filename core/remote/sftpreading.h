#pragma once

#include "core/files/filesystem.h"
#include "core/remote/sftpsession.h"

// The calls of `FileSystem` that change nothing, each in as few round trips as the protocol allows.
namespace sw::sftp {

Result<FileInfo> examine(Session& session, const std::string& path);
Result<std::vector<FileInfo>> listFolder(const std::shared_ptr<Session>& session, const std::string& folder);
Result<std::string> realPath(Session& session, const std::string& path);

class RemoteFile final : public ReadableFile {
public:
    static Result<std::unique_ptr<RemoteFile>> open(const std::shared_ptr<Session>& session, const std::string& path);

    RemoteFile(std::shared_ptr<Session> session, std::string handle, std::string shownPath, std::uint64_t size);

    const std::string& handle() const { return m_handle.id(); }
    std::uint64_t size() const override { return m_size; }
    Result<void> read(std::uint64_t offset, std::span<char> buffer) const override;

private:
    Handle m_handle;
    std::string m_shownPath;
    std::uint64_t m_size;
};

} // namespace sw::sftp
