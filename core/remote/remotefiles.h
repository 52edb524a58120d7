#pragma once

#include "core/files/filesystem.h"
#include "core/remote/remoteshell.h"
#include "core/remote/sftpconnection.h"

#include <atomic>

namespace sw {

/// The files of one SSH host. It outlives its connections, so a location stays good after a drop.
class RemoteFileSystem final : public FileSystem {
public:
    explicit RemoteFileSystem(const SshClient& client);

    /// Connects if need be, and makes absolute a path that is relative to the home folder or starts with `~`.
    Result<std::string> resolve(const std::string& path);
    bool hasLoggedIn() const { return m_hasLoggedIn; }

    std::string describe(const std::string& path) const override { return m_host.describe(path); }
    /// A reader spends its time waiting, and the requests of all share their round trips.
    unsigned parallelReads() const override { return 64; }
    bool readsUseNetwork() const override { return true; }

    Result<FileInfo> info(const std::string& path) override;
    Result<std::vector<FileInfo>> list(const std::string& folder) override;
    Result<std::string> canonical(const std::string& path) override;
    Result<std::unique_ptr<ReadableFile>> open(const std::string& path) override;
    Result<bool> sameContents(const std::string& left, const std::string& right, const Job& job) override;

    Result<void> write(const std::string& path, std::string_view content, Replace replace) override;
    Result<CloneMethod> clone(const std::string& from, const std::string& to, const Job& job) override;
    Result<void> makeFolder(const std::string& path) override;
    Result<void> rename(const std::string& from, const std::string& to) override;
    Result<void> remove(const std::string& path) override;

private:
    using SessionPointer = std::shared_ptr<sftp::Session>;

    Result<void> copy(const SessionPointer& session, const std::string& from, const std::string& to, const Job& job);
    Result<void> copyInShell(const std::string& from, const std::string& to, std::uint64_t size, const Job& job);

    const SshHost m_host;
    sftp::Connection m_connection;
    RemoteShell m_shell;
    std::atomic<bool> m_hasLoggedIn = false;
};

} // namespace sw
