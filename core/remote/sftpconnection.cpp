#include "core/remote/sftpconnection.h"

#include "core/base/jobscope.h"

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

Result<std::shared_ptr<Session>> Connection::session(Retry retry)
{
    return findOrConnect(retry).map_error(JobScope::noteOutage);
}

Result<std::shared_ptr<Session>> Connection::findOrConnect(Retry retry)
{
    const auto asked = Session::Clock::now();
    const std::stop_token stop = JobScope::stopToken();
    std::unique_lock lock(m_mutex);
    if (!m_attemptEnded.wait(lock, stop, [this] { return !m_isConnecting; }))
        return fail(cancellation());
    if (m_session && !m_session->loss())
        return m_session;
    if (stop.stop_requested())
        return fail(cancellation());
    if (auto failure = recentFailure(retry, asked))
        return fail(std::move(*failure));

    m_isConnecting = true;
    lock.unlock();
    auto connected = Session::connect(m_client);
    lock.lock();
    m_isConnecting = false;
    m_attemptEnded.notify_all();
    m_session = connected.value_or(nullptr);
    m_failedLogin.reset();
    if (connected) {
        for (const std::string& path : std::exchange(m_leftovers, {}))
            m_session->send(Request(Verb::Remove, path), Patience::Cleanup);
    } else if (!stop.stop_requested()) {
        m_failedLogin = Session::Loss{connected.error(), Session::Clock::now()};
    }
    return connected;
}

void Connection::discard(Session& session, const std::string& path)
{
    if (session.ask(Request(Verb::Remove, path), Patience::Cleanup).interruption) {
        const std::lock_guard lock(m_mutex);
        m_leftovers.push_back(path);
    }
}

} // namespace sw::sftp
