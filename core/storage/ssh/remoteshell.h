#pragma once

#include "core/storage/ssh/sshclient.h"

namespace sw {

/// A `sh` on the server, for what SFTP cannot do without moving a file to us. It logs in when first used.
class RemoteShell {
public:
    explicit RemoteShell(SshClient client) : m_client(std::move(client)) {}

    struct Outcome {
        int status = 0;
        /// Both of its streams.
        std::string output;
    };

    /// Runs one program with exactly these arguments, calling `whileWaiting` now and then. Cancelling the job
    /// ends the program. The error is `no-shell` for an account that is limited to SFTP.
    Result<Outcome> run(const std::vector<std::string>& words, const Job& job,
                        const std::function<void()>& whileWaiting = {});

private:
    Result<void> logIn(const Job& job);

    const SshClient m_client;
    std::timed_mutex m_inUse;
    std::unique_ptr<ChildProcess> m_process;
};

} // namespace sw
