#pragma once

#include "core/base/job.h"

#include <map>

namespace sw {

struct HttpReply {
    int status = 0;
    /// By their names in lower case.
    std::map<std::string, std::string> headers;
    std::string body;

    /// Empty if it is absent.
    std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

struct HttpRequest {
    std::string url;
    /// Whole lines. They and the address reach curl on its standard input, and never as arguments.
    std::vector<std::string> headers;
    /// Asked once the headers are there. If it says no, the transfer ends and the body stays empty.
    std::function<bool(const HttpReply&)> wantsBody;
    /// The transfer also ends after more than this.
    std::uint64_t mostBytes = 0;
};

/// One GET by the user's own curl, which knows their proxies and certificates. It follows no redirect.
Result<HttpReply> httpGet(const HttpRequest& request, const Job& job);

/// "https://host:port" of an address, as it is written.
std::string_view originOf(std::string_view url);
/// The host alone, for messages: the rest may be a signature or a password.
std::string_view hostOf(std::string_view url);

} // namespace sw
