#include "core/storage/hub/hubclient.h"

#include "core/base/json/json.h"
#include "core/base/numbers.h"
#include "core/base/sha256.h"
#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/storage/fileerrors.h"
#include "core/storage/hub/hubcache.h"
#include "core/storage/jsonfile.h"

#include <algorithm>
#include <condition_variable>

namespace sw {
namespace {

using namespace std::chrono_literals;

/// A longer wait for the rate limit is the user's to decide.
constexpr auto kLongestWait = 10s;

bool isSwitchedOn(const char* variable)
{
    const std::string value = lowerCase(environmentValue(variable));
    return value == "1" || value == "on" || value == "yes" || value == "true";
}

std::string usersToken()
{
    if (isSwitchedOn("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
        return {};
    for (const char* variable : {"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"}) {
        if (const std::string value = environmentValue(variable); !trimmed(value).empty())
            return std::string(trimmed(value));
    }
    return std::string(trimmed(hubTokenFile().readAll(4096, {}).value_or("")));
}

std::string resolvedUrl(const std::string& base, const std::string& reference)
{
    if (reference.starts_with("//"))
        return base.substr(0, base.find("//")) + reference;
    if (reference.starts_with('/'))
        return std::string(originOf(base)) + reference;
    const bool hasScheme = reference.find("://") < reference.find_first_of("/?");
    return hasScheme ? reference : base.substr(0, base.rfind('/', base.find('?')) + 1) + reference;
}

/// The address in `<address>; rel="next"`; empty if there is none.
std::string nextPage(std::string_view links)
{
    const std::size_t mark = links.find("rel=\"next\"");
    const std::size_t start = links.rfind('<', mark);
    if (mark == std::string_view::npos || start == std::string_view::npos)
        return {};
    return std::string(links.substr(start + 1, links.find('>', start) - start - 1));
}

/// When a rate limit ends: the Hub says `RateLimit: "api";r=0;t=55`, and others `Retry-After`.
std::optional<std::chrono::seconds> timeToReset(const HttpReply& reply)
{
    const std::string limits = reply.header("ratelimit");
    auto seconds = parseUnsigned(reply.header("retry-after"));
    for (const std::string_view part : split(limits, "; ,"))
        seconds = part.starts_with("t=") ? parseUnsigned(part.substr(2)) : seconds;
    return seconds ? std::optional(std::chrono::seconds(std::min<std::uint64_t>(*seconds, 1'000'000))) : std::nullopt;
}

/// How long to wait before asking again; nothing if that would not help.
std::optional<std::chrono::milliseconds> pauseAfter(const Result<HttpReply>& reply, int attempt)
{
    const std::chrono::milliseconds usual = 250ms * (1 << attempt);
    if (!reply)
        return reply.error().code == Code::ConnectionLost ? std::optional(usual) : std::nullopt;
    if (reply->status == 429) {
        const auto wait = timeToReset(*reply).value_or(0s);
        return wait <= kLongestWait ? std::optional(wait + usual) : std::nullopt;
    }
    return reply->status == 408 || reply->status >= 500 ? std::optional(usual) : std::nullopt;
}

void pause(std::chrono::milliseconds time, const Job& job)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, job.stop, time, [] { return false; });
}

HttpRequest requestForJson(std::string url)
{
    return {std::move(url), {}, [](const HttpReply& reply) { return reply.status == 200; }, kMaxConfigBytes};
}

std::optional<FileInfo> listedFile(const Json& entry)
{
    const std::string path = stringOf(valueAt(entry, "path"));
    const auto parts = split(path, "/");
    const auto size = integerOf(valueAt(entry, entry.contains("lfs") ? "lfs.size" : "size"));
    if (valueAt(entry, "type") != "file" || !(size >= 0) || parts.empty() || std::ranges::count(parts, "..") > 0 ||
        std::ranges::count(parts, ".") > 0 || path.starts_with('/'))
        return std::nullopt;
    // The Hub gives no times, and the id of the content tells versions apart just as well.
    const auto version = static_cast<std::int64_t>(std::hash<std::string>()(stringOf(valueAt(entry, "oid"))) >> 16);
    return FileInfo{.name = path,
                    .kind = FileKind::File,
                    .stamp = {static_cast<std::uint64_t>(*size), version},
                    .sha256 = parseSha256(stringOf(valueAt(entry, "lfs.oid"))).value_or("")};
}

} // namespace

HubClient::HubClient(HubAddress address) : m_address(std::move(address)), m_token(usersToken()) {}

bool HubClient::isOffline()
{
    return isSwitchedOn("HF_HUB_OFFLINE") || isSwitchedOn("TRANSFORMERS_OFFLINE");
}

Result<std::string> HubClient::findCommit(const Job& job) const
{
    // curl would take it for plain HTTP, and send the token that way.
    if (!m_endpoint.starts_with("https://") && !m_endpoint.starts_with("http://"))
        return fail(Code::HubFailed, say("HF_ENDPOINT does not start with https:// or http://."),
                    say("Write it as https://%1.", hostOf(m_endpoint)));
    const std::string url =
        m_endpoint + "/api/models/" + m_address.repository + "/revision/" + percentEncoded(m_address.revisionOrMain());
    SW_TRY_VALUE(reply, get(requestForJson(url), shownName(), job));
    const auto about = parseJsonFile(reply.body, {});
    const std::string commit = about ? stringOf(valueAt(about->content, "sha")) : "";
    if (commit.empty())
        return fail(strangeReply());
    return percentEncoded(commit);
}

Result<std::vector<FileInfo>> HubClient::listFiles(const std::string& commit, const Job& job) const
{
    constexpr std::size_t kMostPages = 2000;
    std::vector<FileInfo> files;
    std::string url = m_endpoint + "/api/models/" + m_address.repository + "/tree/" + commit + "?recursive=true";
    for (std::size_t page = 0; page < kMostPages && files.size() <= kMaxFiles; ++page) {
        SW_TRY_VALUE(reply, get(requestForJson(url), shownName(), job));
        // Our reader of JSON, which has the limits, wants an object.
        const auto listing = parseJsonFile(R"({"entries":)" + reply.body + '}', {});
        if (!listing || !valueAt(listing->content, "entries").is_array())
            return fail(strangeReply());
        for (const Json& entry : listing->content["entries"]) {
            if (auto file = listedFile(entry))
                files.push_back(std::move(*file));
        }
        const std::string next = nextPage(reply.header("link"));
        if (next.empty())
            return files;
        url = resolvedUrl(url, next);
    }
    return fail(Code::TooLarge,
                say("%1 lists more than %2 files or %3 pages, which is the limit.", shownName(), formatExact(kMaxFiles),
                    formatExact(kMostPages)),
                say("Download the files that you need, and open those."));
}

Result<void> HubClient::read(const std::string& commit, const FileInfo& file, std::uint64_t offset,
                             std::span<char> buffer, const Job& job) const
{
    const std::string subject = shownName() + '/' + file.name;
    if (saturatingSum(offset, buffer.size()) > file.stamp.size)
        return fail(fileChanged(subject));
    if (buffer.empty())
        return {};
    const std::string range = std::to_string(offset) + '-' + std::to_string(offset + buffer.size() - 1);
    // A reply of 200 is the whole file, which may be gigabytes.
    const auto isWanted = [&](const HttpReply& reply) {
        return reply.status == 206 ? reply.header("content-range").starts_with("bytes " + range + '/')
                                   : reply.status == 200 && buffer.size() == file.stamp.size;
    };
    const std::string url =
        m_endpoint + '/' + m_address.repository + "/resolve/" + commit + '/' + percentEncoded(file.name, "/");
    SW_TRY_VALUE(reply, get({url, {"Range: bytes=" + range}, isWanted, buffer.size()}, subject, job));
    if (!isWanted(reply)) {
        return fail(Finding::error(Code::NoRanges,
                                   say("The server does not send parts of %1, only all %2 of it, so nothing was read.",
                                       subject, formatBytes(file.stamp.size)),
                                   say("Check HF_ENDPOINT and the proxy, or download the file and open that."))
                        .inFile(subject));
    }
    if (reply.body.size() != buffer.size())
        return fail(strangeReply());
    std::ranges::copy(reply.body, buffer.begin());
    return {};
}

Result<HttpReply> HubClient::get(const HttpRequest& request, const std::string& subject, const Job& job) const
{
    constexpr int kRetries = 3;
    auto reply = followRedirects(request, job);
    for (int attempt = 0; attempt < kRetries && pauseAfter(reply, attempt); ++attempt) {
        pause(*pauseAfter(reply, attempt), job);
        reply = followRedirects(request, job);
    }
    if (reply && reply->status / 100 != 2)
        return fail(refusal(*reply, subject).inFile(subject));
    return reply;
}

Result<HttpReply> HubClient::followRedirects(HttpRequest request, const Job& job) const
{
    constexpr int kMostRedirects = 20;
    request.headers.emplace_back("Accept-Encoding: identity");
    for (int redirects = 0; redirects <= kMostRedirects; ++redirects) {
        HttpRequest signedRequest = request;
        if (!m_token.empty() && originOf(request.url) == originOf(m_endpoint))
            signedRequest.headers.push_back("Authorization: Bearer " + m_token);
        SW_TRY_VALUE(reply, httpGet(signedRequest, job));
        const std::string location = reply.header("location");
        if (reply.status / 100 != 3 || location.empty())
            return std::move(reply);
        const std::string next = resolvedUrl(request.url, location);
        if (request.url.starts_with("https://") && !next.starts_with("https://"))
            break;
        request.url = next;
    }
    return fail(Code::HubFailed, say("%1 redirects without end, or from HTTPS to plain HTTP.", hostOf(m_endpoint)),
                say("Check HF_ENDPOINT and the proxy."));
}

// In the order of huggingface_hub's hf_raise_for_status.
Finding HubClient::refusal(const HttpReply& reply, const std::string& subject) const
{
    const std::string code = reply.header("x-error-code");
    std::string words = reply.header("x-error-message").substr(0, 1000);
    if (!m_token.empty() && contains(reply.header("x-error-message"), m_token))
        words.clear();
    const Text logIn = say("Run “hf auth login”, or set HF_TOKEN.");
    if (code == "RevisionNotFound")
        return Finding::error(Code::NoSuchPath,
                              say("%1 has no revision %2.", m_address.repository, m_address.revisionOrMain()),
                              say("Give a branch, a tag or a commit of it."));
    if (code == "GatedRepo") {
        return Finding::error(
            Code::HubGated,
            m_token.empty()
                ? say("%1 is gated: only users who have accepted its terms may read it, and no token was sent.",
                      m_address.repository)
                : say("%1 is gated, and the account of your token has not been granted access.", m_address.repository),
            sentences({say("Ask for access on the model's page."), m_token.empty() ? logIn : Text()}));
    }
    if (reply.status == 401 && !m_token.empty() && code != "RepoNotFound")
        return Finding::error(Code::HubBadToken,
                              say("%1 refuses your token, which is wrong or has expired.", hostOf(m_endpoint)), logIn);
    if ((reply.status == 401 || code == "RepoNotFound") && m_token.empty())
        return Finding::error(
            Code::HubPrivate,
            say("%1 is private or does not exist. Without a token, the Hub does not say which.", m_address.repository),
            sentences({say("Check the name."), logIn}));
    if (code == "RepoNotFound")
        return Finding::error(
            Code::NoSuchPath,
            say("%1 does not exist, or is private to others than the account of your token.", m_address.repository),
            say("Check the name."));
    if (reply.status == 404)
        return noSuchPath(subject);
    if (reply.status == 429) {
        const auto wait = timeToReset(reply);
        return Finding::error(
            Code::HubRateLimited, say("%1 has had too many requests from you.", hostOf(m_endpoint)),
            sentences({wait ? say("Try again in %1 seconds.", wait->count()) : say("Try again in five minutes."),
                       m_token.empty() ? say("With a token, the limits are higher.") : Text()}));
    }
    return Finding::error(
        Code::HubFailed,
        sentences({say("%1 answers with the status %2 for %3.", hostOf(m_endpoint), reply.status, subject),
                   asText(printable(words))}),
        reply.status == 403 ? say("Check that your token may read this model, and that a mirror or a proxy allows it.")
                            : say("Try again later."));
}

Finding HubClient::strangeReply() const
{
    return Finding::error(Code::HubFailed,
                          say("What %1 answers for %2 is not what the Hub would.", hostOf(m_endpoint), shownName()),
                          say("Check HF_ENDPOINT and the proxy."));
}

} // namespace sw
