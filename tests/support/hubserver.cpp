#include "tests/support/hubserver.h"

#include "core/base/json/json.h"
#include "core/base/sha256.h"
#include "core/base/strings.h"

#include <array>
#include <system_error>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace sw::test {

ScopedVariable::ScopedVariable(std::string name, const std::string& value) : m_name(std::move(name))
{
    if (const char* old = std::getenv(m_name.c_str()))
        m_old = old;
    ::setenv(m_name.c_str(), value.c_str(), 1);
}

ScopedVariable::~ScopedVariable()
{
    m_old ? ::setenv(m_name.c_str(), m_old->c_str(), 1) : ::unsetenv(m_name.c_str());
}

HubServer::HubServer() : m_listener(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (::bind(m_listener, generic, size) != 0 || ::listen(m_listener, 32) != 0 ||
        ::getsockname(m_listener, generic, &size) != 0)
        throw std::system_error(errno, std::generic_category(), "Cannot listen on a loopback port");
    m_port = ntohs(address.sin_port);
    m_accepting = std::jthread([this] {
        for (int client = 0; (client = ::accept4(m_listener, nullptr, nullptr, SOCK_CLOEXEC)) >= 0; ::close(client))
            serve(client);
    });
}

HubServer::~HubServer()
{
    ::shutdown(m_listener, SHUT_RDWR);
    m_accepting.join();
    ::close(m_listener);
}

std::vector<std::string> HubServer::requests() const
{
    const std::lock_guard lock(m_mutex);
    return m_requests;
}

void HubServer::serve(int client)
{
    std::string head;
    std::array<char, 4096> chunk{};
    for (ssize_t count = 0; !contains(head, "\r\n\r\n"); head.append(chunk.data(), count)) {
        count = ::recv(client, chunk.data(), chunk.size(), 0);
        if (count <= 0)
            return;
    }
    const std::lock_guard lock(m_mutex);
    m_requests.push_back(head);
    Reply reply = answer(head);
    reply.headers.push_back("Content-Length: " + std::to_string(reply.body.size()));
    const std::string text = "HTTP/1.1 " + std::to_string(reply.status) + " Reply\r\n" + join(reply.headers, "\r\n") +
                             "\r\n\r\n" + reply.body;
    bytesSent += std::max<ssize_t>(::send(client, text.data(), text.size(), MSG_NOSIGNAL), 0);
}

HubServer::Reply HubServer::answer(const std::string& head) const
{
    const std::string target(split(head, " ").at(1));
    if (auto reply = intercept ? intercept(target) : std::nullopt)
        return *reply;
    if (target.starts_with("/api/models/acme/model/revision/"))
        return {.body = R"({"sha": "c0ffee"})"};
    if (target.starts_with("/api/models/acme/model/tree/c0ffee")) {
        // Each page has one file.
        const std::size_t page = parseUnsigned(target.substr(target.rfind('=') + 1)).value_or(0);
        const auto& [path, content] = *std::next(files.begin(), static_cast<std::ptrdiff_t>(page));
        Sha256 hash;
        hash.add(content);
        const Json large = {{"oid", listedHash.empty() ? hash.finish() : listedHash}, {"size", content.size()}};
        Reply reply{
            .body = dumpJson(Json::array({{{"type", "file"}, {"path", path}, {"oid", large["oid"]}, {"lfs", large}}}))};
        if (page + 1 < files.size())
            reply.headers = {"Link: <" + url() + "/api/models/acme/model/tree/c0ffee?page=" + std::to_string(page + 1) +
                             ">; rel=\"next\""};
        return reply;
    }
    const std::string start = "/acme/model/resolve/c0ffee/";
    if (!target.starts_with(start) || !files.contains(target.substr(start.size())))
        return {404};
    const std::string& content = files.at(target.substr(start.size()));
    if (ignoresRanges)
        return {.body = content};
    const auto range = split(std::string_view(head).substr(head.find("bytes=") + 6), "-\r");
    const std::uint64_t first = parseUnsigned(range[0]).value();
    return {206,
            {"Content-Range: bytes " + std::string(range[0]) + '-' + std::string(range[1]) + '/' +
             std::to_string(content.size())},
            content.substr(first, parseUnsigned(range[1]).value() + 1 - first)};
}

} // namespace sw::test
