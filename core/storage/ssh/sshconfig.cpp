#include "core/storage/ssh/sshconfig.h"

#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/storage/ssh/address.h"

#include <algorithm>
#include <set>

namespace sw {

namespace {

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

std::vector<std::string> configuredSshHosts(const Location& home)
{
    HostCollector collector(home);
    collector.include("config");
    return collector.hosts;
}

} // namespace sw
