#pragma once

#include "core/storage/ssh/sftppacket.h"
#include "core/storage/ssh/sshclient.h"

#include <condition_variable>
#include <map>
#include <thread>

namespace sw::sftp {

/// How long a request is waited for.
enum class Timeout {
    /// Until the job is cancelled, or the server falls silent.
    Normal,
    /// The server works on it in silence, for as long as its disk needs.
    None,
    /// It tidies up, so it is sent and briefly waited for even after a cancellation.
    Cleanup,
};

/// One `ssh` process that speaks SFTP, shared by any number of threads. Requests overlap: send many, then wait for
/// each, and together they cost one round trip. The server carries them out in order.
class Session {
public:
    struct Slot;
    using Ticket = std::shared_ptr<Slot>;
    using Clock = std::chrono::steady_clock;

    static Result<std::shared_ptr<Session>> connect(const SshClient& client, const Job& job);

    Session(SshHost host, std::unique_ptr<ChildProcess> process, Extensions extensions,
            std::chrono::seconds silenceLimit);
    ~Session();

    const SshHost& host() const { return m_host; }
    bool supports(std::string_view extension) const { return m_extensions.contains(extension); }

    /// A ticket may be dropped, if the reply does not matter.
    Ticket send(const Request& request, Timeout timeout, const std::stop_token& stop);
    Reply wait(const Ticket& ticket);

    struct Loss {
        Finding finding;
        /// When a caller first met it. Nobody has if the connection dropped while idle.
        std::optional<Clock::time_point> noticed;
    };
    /// Nothing while the connection stands.
    std::optional<Loss> loss() const;

private:
    void receiveReplies(const std::stop_token& closing);
    bool deliver(std::string& received);
    bool hasStalled(bool heardSomething);

    const SshHost m_host;
    const std::unique_ptr<ChildProcess> m_process;
    const Extensions m_extensions;
    const std::chrono::seconds m_silenceLimit;

    mutable std::mutex m_mutex;
    std::uint32_t m_nextId = 0;
    std::map<std::uint32_t, Ticket> m_unanswered;
    /// How long requests have gone without a byte in reply.
    std::chrono::milliseconds m_silence{};
    std::optional<Loss> m_loss;
    std::jthread m_receiver;
};

/// A session as one job uses it: cancelling the job ends the waits for its requests.
struct Channel {
    std::shared_ptr<Session> session;
    std::stop_token stop;

    std::string describe(const std::string& path) const { return session->host().describe(path); }
    bool supports(std::string_view extension) const { return session->supports(extension); }
    Session::Ticket send(const Request& request, Timeout timeout = Timeout::Normal) const
    {
        return session->send(request, timeout, stop);
    }
    Reply wait(const Session::Ticket& ticket) const { return session->wait(ticket); }
    Reply ask(const Request& request, Timeout timeout = Timeout::Normal) const { return wait(send(request, timeout)); }
};

/// A file or folder that is open on the server.
class Handle {
public:
    Handle(std::shared_ptr<Session> session, std::string id) : m_session(std::move(session)), m_id(std::move(id)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { close(); }

    const std::shared_ptr<Session>& session() const { return m_session; }
    const std::string& id() const { return m_id; }
    /// For a writer, which must know the outcome. Nothing if it is closed already.
    Session::Ticket close();

private:
    std::shared_ptr<Session> m_session;
    std::string m_id;
};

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
