#include "core/storage/ssh/sftpconnection.h"

#include <utility>

namespace sw::sftp {

namespace {

constexpr std::chrono::seconds kPauseAfterFailure{2};

} // namespace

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
