#include "core/storage/ssh/address.h"

#include "core/base/strings.h"
#include "core/base/system/system.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace sw {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool isMadeOf(std::string_view name, std::string_view punctuation)
{
    return std::ranges::all_of(name, [&](char c) {
        const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 127;
        return isLetter || isDigit(c) || punctuation.find(c) != kNowhere;
    });
}

/// The length of `ssh://` or `sftp://`, or 0.
std::size_t schemeLength(std::string_view text)
{
    const std::string start = lowerCase(text.substr(0, 7));
    return start.starts_with("ssh://") ? 6 : start == "sftp://" ? 7 : 0;
}

/// The first colon outside the brackets of an IPv6 address.
std::size_t colonAfterHost(std::string_view text)
{
    const std::size_t first = text.find_first_of("[:");
    return first != kNowhere && text[first] == '[' ? text.find(':', text.find(']', first)) : first;
}

/// The character that `%XX` at the start of `text` stands for.
std::optional<char> percentEscape(std::string_view text)
{
    unsigned char code = 0;
    if (text.size() < 3 || text[0] != '%' || std::from_chars(&text[1], &text[1] + 2, code, 16).ptr != &text[1] + 2)
        return std::nullopt;
    return code == 0 ? std::nullopt : std::optional(static_cast<char>(code));
}

std::string percentDecoded(std::string_view text)
{
    std::string decoded;
    while (!text.empty()) {
        const auto escaped = percentEscape(text);
        decoded += escaped.value_or(text.front());
        text.remove_prefix(escaped ? 3 : 1);
    }
    return decoded;
}

tl::unexpected<Finding> badAddress(const Text& message)
{
    return fail(Code::Usage, message,
                say("Write a remote path as [user@]host:/path or ssh://[user@]host[:port]/path. Start a local one "
                    "with ./ if it has a colon."));
}

constexpr std::uint64_t kMaxSshConfigBytes = 16'000'000;

/// The keyword, then its arguments. An equals sign may follow the keyword, and quotes keep spaces.
std::vector<std::string> wordsOfLine(std::string_view line)
{
    std::vector<std::string> words(1);
    char quote = 0;
    for (const char c : line) {
        const bool followsKeyword = words.size() == 1 || (words.size() == 2 && words.back().empty());
        if (quote == 0 && c == '#' && words.back().empty())
            break;
        if (quote == 0 ? c == '"' || c == '\'' : c == quote)
            quote = quote == 0 ? c : '\0';
        else if (quote != 0 || (c != ' ' && c != '\t' && (c != '=' || !followsKeyword)))
            words.back() += c;
        else if (!words.back().empty())
            words.emplace_back();
    }
    std::erase(words, "");
    return words;
}

std::vector<Location> matchingFiles(const Location& start, std::string_view pattern)
{
    std::vector<Location> matches = {start};
    for (const std::string_view part : split(pattern, "/")) {
        std::vector<Location> deeper;
        for (const Location& folder : matches) {
            if (part.find_first_of("*?[") == std::string_view::npos) {
                deeper.push_back(folder / part);
                continue;
            }
            for (const FileInfo& entry : folder.list({}).value_or(std::vector<FileInfo>())) {
                if (matchesWildcard(std::string(part), entry.name))
                    deeper.push_back(folder / entry.name);
            }
        }
        matches = std::move(deeper);
    }
    std::ranges::sort(matches, {}, &Location::path);
    return matches;
}

class HostCollector {
public:
    explicit HostCollector(Location home) : m_home(std::move(home)) {}

    std::vector<std::string> hosts;

    void include(std::string_view pattern)
    {
        Location start = m_home / ".ssh";
        if (pattern.starts_with("~/")) {
            start = m_home;
            pattern.remove_prefix(2);
        } else if (pattern.starts_with('/')) {
            while (start.parent().path() != start.path())
                start = start.parent();
        }
        for (const Location& file : matchingFiles(start, pattern))
            read(file);
    }

private:
    void read(const Location& file)
    {
        if (!m_filesRead.insert(file.resolved({}).value_or(file).path()).second)
            return;
        const std::string content = file.readAll(kMaxSshConfigBytes, {}).value_or("");
        for (const std::string_view line : split(content, "\r\n")) {
            const std::vector<std::string> words = wordsOfLine(line);
            for (std::size_t index = 1; index < words.size(); ++index) {
                const std::string& word = words[index];
                if (lowerCase(words.front()) == "include")
                    include(word);
                else if (lowerCase(words.front()) == "host" && parseSshHost(word) && m_seen.insert(word).second)
                    hosts.push_back(word);
            }
        }
    }

    Location m_home;
    std::set<std::string> m_filesRead;
    std::set<std::string> m_seen;
};

} // namespace

std::string SshHost::login() const
{
    return user.empty() ? name : user + '@' + name;
}

std::string SshHost::text() const
{
    const std::string bracketed = SshHost{user, contains(name, ":") ? '[' + name + ']' : name}.login();
    return port == 0 ? bracketed : bracketed + ':' + std::to_string(port);
}

std::string SshHost::describe(const std::string& path) const
{
    if (port == 0)
        return text() + ':' + (path.starts_with("//") ? path.substr(1) : path);
    std::string url = "ssh://" + text() + (path.starts_with('/') ? "" : path.starts_with('~') ? "/" : "/~/");
    for (std::size_t at = 0; at < path.size(); ++at)
        url += percentEscape(std::string_view(path).substr(at)) ? "%25" : path.substr(at, 1);
    return url;
}

bool looksRemote(std::string_view text)
{
    if (schemeLength(text) > 0)
        return true;
    const std::size_t colon = colonAfterHost(text);
    // Any other scheme, such as https://, names no SSH host.
    return colon != kNowhere && colon > 0 && text.find('/') > colon && !text.starts_with('.') &&
           !text.substr(colon).starts_with("://");
}

Result<SshHost> parseSshHost(std::string_view text)
{
    SshHost host;
    if (const std::size_t at = text.rfind('@'); at != kNowhere) {
        host.user = text.substr(0, at);
        text.remove_prefix(at + 1);
        if (contains(host.user, ":"))
            return badAddress(say("A password cannot be part of a remote path."));
        if (host.user.empty() || host.user.starts_with('-') || !isMadeOf(host.user, "._-+@\\"))
            return badAddress(say("“%1” is not a user name.", host.user));
    }
    const std::size_t colon = colonAfterHost(text);
    if (const std::string_view port = colon == kNowhere ? "" : text.substr(colon + 1); !port.empty()) {
        const std::uint64_t number = parseUnsigned(port).value_or(0);
        if (number == 0 || number > 65535)
            return badAddress(say("“%1” is not a port.", port));
        host.port = static_cast<std::uint16_t>(number);
    }
    const std::string_view name = text.substr(0, colon);
    const bool isBracketed = name.starts_with('[') && name.ends_with(']');
    host.name = isBracketed ? name.substr(1, name.size() - 2) : name;
    if (host.name.empty() || host.name.starts_with('-') || !isMadeOf(host.name, isBracketed ? "._-:%" : "._-+"))
        return badAddress(say("“%1” is not a host name.", name));
    return host;
}

Result<RemotePath> parseRemotePath(std::string_view text)
{
    const std::size_t scheme = schemeLength(text);
    text.remove_prefix(scheme);
    const std::size_t end = std::min(scheme > 0 ? text.find('/') : colonAfterHost(text), text.size());
    std::string path =
        scheme > 0 ? percentDecoded(text.substr(end)) : std::string(text.substr(std::min(end + 1, text.size())));
    if (scheme > 0 && path.starts_with("/~"))
        path.erase(0, 1);
    return parseSshHost(text.substr(0, end)).map([&](const SshHost& host) { return RemotePath{host, path}; });
}

std::vector<std::string> configuredSshHosts(const Location& home)
{
    HostCollector collector(home);
    collector.include("config");
    return collector.hosts;
}

} // namespace sw
