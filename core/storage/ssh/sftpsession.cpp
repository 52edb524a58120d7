#include "core/storage/ssh/sftpsession.h"

#include <algorithm>
#include <utility>

namespace sw::sftp {
namespace {

/// OpenSSH sends at most a quarter of this.
constexpr std::size_t kMaxPacket = std::size_t{1} << 20;
/// Keep-alives notice a dead network sooner. This catches a hung disk, and a shared connection without keep-alives.
constexpr std::chrono::seconds kSilenceLimit{30};
constexpr std::chrono::seconds kCleanupLimit{2};

/// For an sshd_config with no `Subsystem sftp`. It is one line in single quotes, which every login shell reads alike.
const std::string kFindServer = "sh -c 'PATH=$PATH:/usr/lib/openssh:/usr/libexec/openssh:/usr/lib/ssh:/usr/libexec/ssh:"
                                "/usr/libexec; exec sftp-server'";

constexpr std::chrono::seconds kPauseAfterFailure{2};

} // namespace

struct Session::Slot {
    Timeout timeout = Timeout::Normal;
    std::stop_token stop;
    std::optional<Reply> reply;
    std::condition_variable_any answered;
};

Result<std::shared_ptr<Session>> Session::connect(const SshClient& client, const Job& job)
{
    std::optional<Extensions> extensions;
    const auto hasAnswered = [&](std::string_view output) {
        extensions = findVersionPacket(output);
        return extensions.has_value();
    };
    const SshSettings settings = client.settings(job);
    auto process = client.start(settings, SshClient::Request::Subsystem, "sftp", kGreeting, hasAnswered, job);
    if (!process && process.error().code == Code::NoSftp)
        process = client.start(settings, SshClient::Request::Command, kFindServer, kGreeting, hasAnswered, job);
    if (!process)
        return fail(process.error());
    return std::make_shared<Session>(client.host(), std::move(*process), std::move(*extensions),
                                     std::max(kSilenceLimit, settings.silenceLimit));
}

Session::Session(SshHost host, std::unique_ptr<ChildProcess> process, Extensions extensions,
                 std::chrono::seconds silenceLimit)
    : m_host(std::move(host)), m_process(std::move(process)), m_extensions(std::move(extensions)),
      m_silenceLimit(silenceLimit), m_receiver([this](const std::stop_token& closing) { receiveReplies(closing); })
{
}

Session::~Session()
{
    m_receiver.request_stop();
    m_process->hangUp();
}

Session::Ticket Session::send(const Request& request, Timeout timeout, const std::stop_token& stop)
{
    auto ticket = std::make_shared<Slot>();
    ticket->timeout = timeout;
    ticket->stop = stop;
    const std::lock_guard lock(m_mutex);
    if (!m_loss && (timeout == Timeout::Cleanup || !stop.stop_requested())) {
        m_unanswered[m_nextId] = ticket;
        m_process->send(request.packet(m_nextId++));
    }
    return ticket;
}

Reply Session::wait(const Ticket& ticket)
{
    const std::stop_token& stop = ticket->stop;
    std::unique_lock lock(m_mutex);
    const auto isSettled = [&] { return ticket->reply || m_loss; };
    ticket->answered.wait(lock, stop, isSettled);
    while (ticket->timeout == Timeout::Cleanup && !isSettled() && m_silence < kCleanupLimit)
        ticket->answered.wait_for(lock, ChildProcess::kMoment);
    if (ticket->reply)
        return std::move(*ticket->reply);
    if (m_loss && !m_loss->noticed)
        m_loss->noticed = Clock::now();
    return {.status = Status::Failure,
            .interruption = m_loss && !stop.stop_requested() ? m_loss->finding : cancellation()};
}

std::optional<Session::Loss> Session::loss() const
{
    const std::lock_guard lock(m_mutex);
    return m_loss;
}

void Session::receiveReplies(const std::stop_token& closing)
{
    const std::size_t loginMessages = m_process->errors().size();
    std::string received;
    Text cause;
    for (std::size_t before = 0; cause.empty() && m_process->receive(received); before = received.size()) {
        if (hasStalled(received.size() > before))
            cause = say("It answered nothing for %1 seconds.", m_silenceLimit.count());
        else if (!deliver(received))
            cause = say("It sent something that is not SFTP.");
    }
    if (closing.stop_requested())
        return;
    m_process->finish();
    if (cause.empty())
        cause = lastWords(std::string_view(m_process->errors()).substr(loginMessages));

    const std::lock_guard lock(m_mutex);
    m_loss = Loss{connectionLost(m_host, cause)};
    for (const auto& [id, ticket] : std::exchange(m_unanswered, {}))
        ticket->answered.notify_all();
}

/// Takes the whole packets out of `received`. False if one is malformed.
bool Session::deliver(std::string& received)
{
    std::string_view rest = received;
    while (const auto length = packetLength(rest)) {
        if (*length > kMaxPacket)
            return false;
        if (*length > rest.size())
            break;
        auto reply = parseReply(rest.substr(0, *length));
        rest.remove_prefix(*length);
        const std::lock_guard lock(m_mutex);
        const auto waiting = reply ? m_unanswered.find(reply->id) : m_unanswered.end();
        if (waiting == m_unanswered.end())
            return false;
        waiting->second->reply = std::move(reply);
        waiting->second->answered.notify_all();
        m_unanswered.erase(waiting);
    }
    received.erase(0, received.size() - rest.size());
    return true;
}

// It counts waits rather than reading a clock, so that a process that was suspended does not blame the server.
bool Session::hasStalled(bool heardSomething)
{
    const std::lock_guard lock(m_mutex);
    m_silence =
        heardSomething || m_unanswered.empty() ? std::chrono::milliseconds() : m_silence + ChildProcess::kMoment;
    return m_silence > m_silenceLimit && m_unanswered.begin()->second->timeout != Timeout::None;
}

Session::Ticket Handle::close()
{
    if (m_id.empty())
        return nullptr;
    return m_session->send(Request(Verb::Close, std::exchange(m_id, {})), Timeout::Cleanup, {});
}

std::optional<Finding> Connection::recentFailure(Retry retry, Session::Clock::time_point asked) const
{
    const auto failure = m_session ? m_session->loss() : m_failedLogin;
    if (!failure || !failure->noticed || (m_session && retry != Retry::Later))
        return std::nullopt;
    // A login that failed while we waited for it was our attempt too.
    const bool stands = *failure->noticed > (retry == Retry::Now ? asked : asked - kPauseAfterFailure);
    return stands ? std::optional(failure->finding) : std::nullopt;
}

Result<Channel> Connection::channel(const Job& job, Retry retry)
{
    const auto asked = Session::Clock::now();
    const std::stop_token& stop = job.stop;
    std::unique_lock lock(m_mutex);
    if (!m_attemptEnded.wait(lock, stop, [this] { return !m_isConnecting; }))
        return fail(cancellation());
    if (m_session && !m_session->loss())
        return Channel{m_session, stop};
    if (stop.stop_requested())
        return fail(cancellation());
    if (auto failure = recentFailure(retry, asked))
        return fail(std::move(*failure));

    m_isConnecting = true;
    lock.unlock();
    auto connected = Session::connect(m_client, job);
    lock.lock();
    m_isConnecting = false;
    m_attemptEnded.notify_all();
    m_session = connected.value_or(nullptr);
    m_failedLogin.reset();
    if (connected) {
        for (const std::string& path : std::exchange(m_leftovers, {}))
            m_session->send(Request(Verb::Remove, path), Timeout::Cleanup, {});
    } else if (!stop.stop_requested()) {
        m_failedLogin = Session::Loss{connected.error(), Session::Clock::now()};
    }
    return connected.map([&](const auto& session) { return Channel{session, stop}; });
}

void Connection::discard(const Channel& channel, const std::string& path)
{
    if (channel.ask(Request(Verb::Remove, path), Timeout::Cleanup).interruption) {
        const std::lock_guard lock(m_mutex);
        m_leftovers.push_back(path);
    }
}

} // namespace sw::sftp
