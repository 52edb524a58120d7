#pragma once

#include "core/storage/ssh/sftpsession.h"

namespace sw::sftp {

/// Keeps one session to a host, and makes a new one after a drop. Safe from any thread.
class Connection {
public:
    explicit Connection(SshClient client) : m_client(std::move(client)) {}

    /// Whether to connect again straight after a failure. The remaining calls of the work that met it should not:
    /// each would wait or prompt in its turn.
    enum class Retry {
        Later,
        /// After a drop, but not after a failed login.
        AfterDrop,
        Now,
    };

    Result<Channel> channel(const Job& job, Retry retry = Retry::Later);
    /// Removes a temporary file now or, if the session has dropped, at the start of the next one.
    void discard(const Channel& channel, const std::string& path);

private:
    std::optional<Finding> recentFailure(Retry retry, Session::Clock::time_point asked) const;

    const SshClient m_client;
    std::mutex m_mutex;
    std::condition_variable_any m_attemptEnded;
    bool m_isConnecting = false;
    std::shared_ptr<Session> m_session;
    std::optional<Session::Loss> m_failedLogin;
    std::vector<std::string> m_leftovers;
};

} // namespace sw::sftp
