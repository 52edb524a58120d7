#pragma once

#include "core/storage/ssh/sshclient.h"

namespace sw {

/// A `sh` on the server, for what SFTP cannot do without moving a file to us. It logs in when first used.
class RemoteShell {
public:
    explicit RemoteShell(SshClient client) : m_client(std::move(client)) {}

    /// Cancelling the job ends the program. The error is `no-shell` for an account that is limited to SFTP.
    Result<ProgramOutcome> run(const Program& program, const Job& job);

private:
    Result<void> logIn(const Job& job);

    const SshClient m_client;
    std::timed_mutex m_inUse;
    std::unique_ptr<ChildProcess> m_process;
};

} // namespace sw
