#include "tests/support/relay.h"

#include "core/base/system/childprocess.h"

#include <array>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

namespace sw::test {

Relay::Relay(std::vector<std::string> command)
    : m_command(std::move(command)), m_listener(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (::bind(m_listener, generic, size) != 0 || ::listen(m_listener, 16) != 0 ||
        ::getsockname(m_listener, generic, &size) != 0)
        throw std::system_error(errno, std::generic_category(), "Cannot listen on a loopback port");
    m_port = ntohs(address.sin_port);
    m_accepting = std::jthread([this] {
        for (int client = 0; (client = ::accept4(m_listener, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            ++connections;
            const std::lock_guard lock(m_servingMutex);
            m_serving.emplace_back([this, client](const std::stop_token& stop) {
                serve(client, stop);
                ::close(client);
            });
        }
    });
}

Relay::~Relay()
{
    ::shutdown(m_listener, SHUT_RDWR);
    m_accepting.join();
    cutNow();
    ::close(m_listener);
}

void Relay::cutWhen(std::function<bool()> condition)
{
    const std::lock_guard lock(m_conditionMutex);
    m_cutCondition = std::move(condition);
}

void Relay::cutNow()
{
    const std::lock_guard lock(m_servingMutex);
    m_serving.clear();
}

bool Relay::shouldCut()
{
    const std::lock_guard lock(m_conditionMutex);
    const bool cuts = m_cutCondition && m_cutCondition();
    if (cuts)
        m_cutCondition = nullptr;
    return cuts;
}

void Relay::serve(int client, const std::stop_token& stop)
{
    std::unique_lock environment(environmentMutex);
    const auto started = ChildProcess::start({m_command});
    environment.unlock();
    if (!started)
        return;
    ChildProcess& server = **started;
    const int on = 1;
    ::setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const auto cut = [&] {
        ::shutdown(client, SHUT_RDWR);
        server.hangUp();
    };
    const std::stop_callback onStop(stop, cut);

    const std::jthread toClient([&] {
        for (std::string bytes; server.receive(bytes) && (bytes.empty() || !shouldCut()); bytes.clear()) {
            bytesMoved += bytes.size();
            ::send(client, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        }
        cut();
    });
    std::array<char, 65536> bytes{};
    while (::recv(client, bytes.data(), 1, MSG_PEEK) > 0) {
        std::this_thread::sleep_for(delay.load());
        while (isStalled && !stop.stop_requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        const ssize_t count = ::recv(client, bytes.data(), bytes.size(), 0);
        if (count <= 0 || shouldCut())
            break;
        bytesMoved += count;
        ++flights;
        server.send({bytes.data(), static_cast<std::size_t>(count)});
    }
    cut();
}

} // namespace sw::test
