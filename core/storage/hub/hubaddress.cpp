#include "core/storage/hub/hubaddress.h"

#include "core/base/pattern.h"
#include "core/base/strings.h"
#include "core/base/system/system.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace sw {
namespace {

constexpr std::string_view kHubScheme = "hf://";

std::string percentDecoded(std::string_view text)
{
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char code = 0;
        const char* digits = text.data() + at + 1;
        const bool isEscape =
            text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        plain += isEscape ? static_cast<char>(code) : text[at];
        at += isEscape ? 2 : 0;
    }
    return plain;
}

/// What follows the host in a web address of the Hub; nothing for any other text.
std::optional<std::string_view> afterHubHost(std::string_view text)
{
    if (const std::string own = hubEndpoint() + '/'; text.starts_with(own))
        return text.substr(own.size());
    for (const std::string_view start : {"https://", "http://", "www."})
        text.remove_prefix(lowerCase(text.substr(0, start.size())) == start ? start.size() : 0);
    for (const std::string_view host : {"huggingface.co/", "hf.co/"}) {
        if (lowerCase(text.substr(0, host.size())) == host)
            return text.substr(host.size());
    }
    return std::nullopt;
}

/// As in the address for git, https://user:token@huggingface.co/owner/name.
bool holdsLogin(std::string_view text)
{
    static const Pattern login("(?i)https?://[^/]*@");
    return login.matches(text) == true &&
           afterHubHost(text.substr(text.rfind('@', text.find('/', text.find("//") + 2)) + 1));
}

bool isRepositoryName(std::string_view text)
{
    static const Pattern name(R"([A-Za-z0-9][\w.-]{0,95}/\w[\w.-]{0,95}\z)");
    return name.matches(text) == true && !contains(text, "..");
}

/// Takes the revision off the front of `parts`. It ends at a slash, but for the refs of pull requests and conversions.
std::string takeRevision(std::vector<std::string>& parts)
{
    const std::size_t count =
        parts.size() >= 3 && parts[0] == "refs" && (parts[1] == "pr" || parts[1] == "convert") ? 3 : 1;
    std::string revision = percentDecoded(join(std::span(parts).first(count), "/"));
    parts.erase(parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(count));
    return revision;
}

} // namespace

std::string hubEndpoint()
{
    std::string endpoint(trimmed(environmentValue("HF_ENDPOINT")));
    endpoint.erase(endpoint.find_last_not_of('/') + 1);
    return endpoint.empty() ? "https://huggingface.co" : endpoint;
}

std::string percentEncoded(std::string_view text, std::string_view kept)
{
    std::string encoded;
    for (const char c : text) {
        const bool isPlain = isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                             contains("-._~", {&c, 1}) || contains(kept, {&c, 1});
        encoded += isPlain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

bool HubAddress::isMeantBy(std::string_view text)
{
    return lowerCase(trimmed(text).substr(0, kHubScheme.size())) == kHubScheme || afterHubHost(trimmed(text)) ||
           holdsLogin(trimmed(text));
}

Result<HubAddress> HubAddress::parse(std::string_view text)
{
    text = trimmed(text);
    const auto refuse = [&](const Text& message) {
        return fail(Code::Usage, message,
                    say("Write hf://owner/name, with @revision and /path after it if need be, or paste the address of "
                        "the model's page."));
    };
    if (holdsLogin(text))
        return fail(Code::Usage, say("The address holds a user name or a token, which Shapewright does not use."),
                    sentences({say("Leave out the part before the @."), say("Run “hf auth login”, or set HF_TOKEN.")}));
    const auto web = afterHubHost(text);
    const std::string_view rest =
        web ? web->substr(0, web->find_first_of("?#")) : text.substr(std::min(kHubScheme.size(), text.size()));
    std::vector<std::string> parts;
    for (const std::string_view part : split(rest, "/"))
        parts.emplace_back(web ? percentDecoded(part) : std::string(part));
    if (parts.size() > 2 && parts[0] == "models")
        parts.erase(parts.begin());
    if (!parts.empty() &&
        std::ranges::count(std::array<std::string_view, 5>{"datasets", "spaces", "kernels", "buckets", "collections"},
                           parts[0]) > 0)
        return refuse(say("%1 is not a model, and Shapewright opens only models on the Hub.", text));

    HubAddress address;
    if (parts.size() >= 2) {
        const std::size_t at = parts[1].find('@');
        address.repository = parts[0] + '/' + parts[1].substr(0, at);
        const bool isFilePage =
            web && parts.size() > 3 &&
            std::ranges::count(std::array<std::string_view, 4>{"tree", "blob", "resolve", "raw"}, parts[2]) > 0;
        // A model's other pages, such as its discussions, stand for the model.
        if (at != std::string::npos)
            parts[1].erase(0, at + 1);
        parts.erase(parts.begin(), at != std::string::npos ? parts.begin() + 1
                                   : isFilePage            ? parts.begin() + 3
                                   : web                   ? parts.end()
                                                           : parts.begin() + 2);
        address.revision = at != std::string::npos || isFilePage ? takeRevision(parts) : "";
    }
    if (web && address.repository.ends_with(".git"))
        address.repository.resize(address.repository.size() - 4);
    if (address.revision == "main")
        address.revision.clear();
    address.path = join(parts, "/");
    if (!isRepositoryName(address.repository) || contains(address.revision, "..") ||
        std::ranges::count(parts, "..") > 0)
        return refuse(say("%1 does not name a model with its owner.", text));
    return address;
}

std::optional<HubAddress> HubAddress::ofBareName(std::string_view text)
{
    const auto address =
        isRepositoryName(text.substr(0, text.find('@'))) ? parse(std::string(kHubScheme).append(text)) : HubAddress();
    return address && !address->repository.empty() && address->path.empty() ? std::optional(*address) : std::nullopt;
}

bool HubAddress::isPlainName(std::string_view text)
{
    return isRepositoryName(text);
}

std::string HubAddress::root() const
{
    return revision.empty() ? repository : repository + '@' + percentEncoded(revision);
}

} // namespace sw
