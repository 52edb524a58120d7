#include "core/base/system/childprocess.h"

#include <array>
#include <csignal>
#include <thread>

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sw {

namespace {

constexpr std::size_t kErrorBytesKept = 8192;

bool shouldTryLater()
{
    return errno == EAGAIN || errno == EINTR;
}

/// Appends what has arrived. False once the stream has ended.
bool readAvailable(int stream, std::string& into)
{
    std::array<char, 65536> chunk;
    const ssize_t count = ::recv(stream, chunk.data(), chunk.size(), MSG_DONTWAIT);
    if (count > 0)
        into.append(chunk.data(), count);
    return count > 0 || (count < 0 && shouldTryLater());
}

int spawn(const ChildProcess::Command& command, int stream, int errorStream, pid_t& id)
{
    std::vector<char*> words;
    words.reserve(command.words.size() + 1);
    for (const std::string& word : command.words)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    std::vector<char*> variables;
    for (char** variable = environ; *variable; ++variable)
        variables.push_back(*variable);
    for (const std::string& variable : command.defaults) {
        if (!std::getenv(variable.substr(0, variable.find('=')).c_str()))
            variables.push_back(const_cast<char*>(variable.c_str()));
    }
    variables.push_back(nullptr);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, stream, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, stream, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, errorStream, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t noSignals;
    sigemptyset(&noSignals);
    posix_spawnattr_setsigmask(&attributes, &noSignals);
    posix_spawnattr_setflags(&attributes,
                             command.isDetached ? POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID : POSIX_SPAWN_SETSIGMASK);
    const int error = posix_spawnp(&id, words.front(), &streams, &attributes, words.data(), variables.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return error;
}

} // namespace

// Sockets rather than pipes, since only a socket can be written to without risking SIGPIPE.
tl::expected<std::unique_ptr<ChildProcess>, std::error_code> ChildProcess::start(const Command& command)
{
    std::array data = {-1, -1};
    std::array errors = {-1, -1};
    std::unique_ptr<ChildProcess> child(new ChildProcess);
    const bool hasStreams = ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, data.data()) == 0 &&
                            ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, errors.data()) == 0;
    const int error = hasStreams ? spawn(command, data[1], errors[1], child->m_id) : errno;
    ::close(data[1]);
    ::close(errors[1]);
    child->m_isDetached = command.isDetached;
    child->m_stream = data[0];
    child->m_errorStream = errors[0];
    if (error == 0)
        return child;
    child->m_status = -1;
    return tl::unexpected(std::error_code(error, std::generic_category()));
}

ChildProcess::~ChildProcess()
{
    finish({});
    ::close(m_stream);
    ::close(m_errorStream);
}

void ChildProcess::send(std::string_view bytes)
{
    {
        const std::lock_guard lock(m_sending);
        m_unsent += bytes;
    }
    flush();
}

/// Returns whether all was sent.
bool ChildProcess::flush()
{
    const std::lock_guard lock(m_sending);
    if (m_unsent.empty())
        return true;
    const ssize_t count = ::send(m_stream, m_unsent.data(), m_unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count >= 0)
        m_unsent.erase(0, count);
    else if (!shouldTryLater())
        m_unsent.clear(); // It has gone, and the end of its output will say so.
    return m_unsent.empty();
}

bool ChildProcess::receive(std::string& output)
{
    const short events = flush() ? POLLIN : POLLIN | POLLOUT;
    std::array watched = {pollfd{m_stream, events, 0}, pollfd{m_errorsHaveEnded ? -1 : m_errorStream, POLLIN, 0}};
    ::poll(watched.data(), watched.size(), static_cast<int>(kMoment.count()));
    if (watched[1].revents != 0)
        readErrors();
    return readAvailable(m_stream, output);
}

void ChildProcess::readErrors()
{
    m_errorsHaveEnded = !readAvailable(m_errorStream, m_errors);
    if (m_errors.size() > kErrorBytesKept)
        m_errors.erase(0, m_errors.size() - kErrorBytesKept);
}

void ChildProcess::closeInput() const
{
    ::shutdown(m_stream, SHUT_WR);
}

void ChildProcess::hangUp() const
{
    ::shutdown(m_stream, SHUT_RDWR);
}

bool ChildProcess::awaitExit(std::chrono::milliseconds limit)
{
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!m_status) {
        int status = 0;
        const pid_t ended = ::waitpid(m_id, &status, WNOHANG);
        if (ended != 0)
            m_status = ended == m_id && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        else if (std::chrono::steady_clock::now() >= deadline)
            return false;
        else
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

int ChildProcess::finish(std::chrono::milliseconds grace)
{
    hangUp();
    for (const int signal : {SIGTERM, SIGKILL}) {
        if (awaitExit(grace))
            break;
        // The whole session, so that an open askpass dialog goes too.
        ::kill(m_isDetached ? -m_id : m_id, signal);
        grace = std::chrono::seconds(1);
    }
    awaitExit(grace);
    readErrors();
    return m_status.value_or(-1);
}

} // namespace sw
