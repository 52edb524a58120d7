#include "core/storage/hub/curl.h"

#include "core/base/strings.h"
#include "core/base/system/childprocess.h"
#include "core/base/system/system.h"

#include <algorithm>

namespace sw {
namespace {

constexpr std::size_t kMostHeaderBytes = 1 << 20;

/// Control characters are dropped, since a line break would start another option.
std::string optionLine(std::string_view option, std::string_view value)
{
    std::string line = std::string(option) + " = \"";
    for (const char c : value) {
        if (static_cast<unsigned char>(c) >= ' ')
            line.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
    return line + "\"\n";
}

std::string optionsFor(const HttpRequest& request)
{
    const std::uint64_t patience =
        std::clamp<std::uint64_t>(parseUnsigned(environmentValue("HF_HUB_DOWNLOAD_TIMEOUT")).value_or(30), 1, 600);
    std::string options =
        "silent\nshow-error\ninclude\ngloboff\nsuppress-connect-headers\nno-buffer\nspeed-limit = 1\n" +
        optionLine("proto", "=http,https") +
        optionLine("connect-timeout", std::to_string(std::min<std::uint64_t>(patience, 30))) +
        optionLine("speed-time", std::to_string(patience)) +
        optionLine("user-agent", "shapewright/" SHAPEWRIGHT_VERSION) + optionLine("url", request.url);
    for (const std::string& header : request.headers)
        options += optionLine("header", header);
    return options;
}

/// Takes the status and the headers off the front of the body, once they are all there.
void takeHeaders(HttpReply& reply)
{
    // A reply in the hundreds is followed by the real one.
    for (std::size_t end = 0; reply.status < 200 && (end = reply.body.find("\r\n\r\n")) != std::string::npos;
         reply.body.erase(0, end + 4)) {
        reply.headers.clear();
        for (const std::string_view line : split(std::string_view(reply.body).substr(0, end), "\r\n")) {
            if (const auto words = split(line, " "); line.starts_with("HTTP/") && words.size() > 1)
                reply.status = static_cast<int>(parseUnsigned(words[1].substr(0, 3)).value_or(0));
            else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
                reply.headers[lowerCase(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
        }
    }
}

Finding curlFailure(int status, const std::string& errors, std::string_view host)
{
    // From curl's list of exit codes.
    constexpr int kUnknownHost = 6;
    const bool neverConnected = std::ranges::count(std::initializer_list<int>{5, 7, 28, 35, 60, 77}, status) > 0;
    return Finding::error(status == kUnknownHost ? Code::UnknownHost
                          : neverConnected       ? Code::HostUnreachable
                                                 : Code::ConnectionLost,
                          say("No answer came from %1: %2", host, printable(errors.substr(0, errors.find('\n')))),
                          say("Check the network, HF_ENDPOINT and the proxy in https_proxy. A firewall must also allow "
                              "the Hub's storage hosts."));
}

} // namespace

std::string_view originOf(std::string_view url)
{
    const std::size_t scheme = url.find("://");
    return url.substr(0, url.find_first_of("/?#", scheme == std::string_view::npos ? 0 : scheme + 3));
}

std::string_view hostOf(std::string_view url)
{
    const std::string_view origin = originOf(url);
    return origin.substr(origin.find_last_of("/@") + 1);
}

Result<HttpReply> httpGet(const HttpRequest& request, const Job& job)
{
    // -q, first of all, keeps a .curlrc from adding redirects or a log.
    const auto child = ChildProcess::start({{"curl", "-q", "--config", "-"}});
    if (!child)
        return fail(
            Code::NoCurl,
            say("Reading from the Hub needs the program curl, which cannot be started: %1.", child.error().message()),
            say("Install curl."));
    ChildProcess& curl = **child;
    curl.send(optionsFor(request));
    curl.closeInput();
    HttpReply reply;
    for (bool isOpen = true; isOpen;) {
        if (job.cancelled())
            return fail(cancellation());
        isOpen = curl.receive(reply.body);
        const bool hadHeaders = reply.status >= 200;
        takeHeaders(reply);
        if (!hadHeaders && reply.status >= 200 && !request.wantsBody(reply)) {
            reply.body.clear();
            return reply;
        }
        if (reply.body.size() > (reply.status >= 200 ? request.mostBytes : kMostHeaderBytes))
            return reply;
    }
    if (const int status = curl.finish(); status != 0 || reply.status < 200)
        return fail(job.cancelled() ? cancellation() : curlFailure(status, curl.errors(), hostOf(request.url)));
    return reply;
}

} // namespace sw
