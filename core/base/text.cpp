#include "core/base/text.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

namespace {

/// Whether the text starts with a Chinese or Japanese character, or their punctuation, judged by its first byte.
bool startsWide(std::string_view text)
{
    return !text.empty() && contains("\xE3\xE4\xE5\xE6\xE7\xE8\xE9\xEF", text.substr(0, 1));
}

/// Chinese sets Latin words apart with spaces, but not its own, and a pattern cannot know which an argument will be.
bool needsNoSpace(std::string_view before, std::string_view after)
{
    constexpr std::size_t kWideBytes = 3;
    return before.ends_with("。") ||
           (before.size() >= kWideBytes && startsWide(before.substr(before.size() - kWideBytes)) && startsWide(after));
}

} // namespace

Text::Text(std::string_view pattern, std::vector<Text> arguments)
    : m_pattern(pattern), m_arguments(std::move(arguments))
{
}

Text Text::literal(std::string_view value)
{
    Text text(value, {});
    text.m_isLiteral = true;
    return text;
}

std::string Text::render(const Translator& translate) const
{
    if (m_isLiteral)
        return m_pattern;
    const std::string pattern = translate ? translate(m_pattern) : m_pattern;
    std::string result;
    std::vector<std::size_t> spaces;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const int number = pattern[at] == '%' ? pattern[at + 1] - '0' : 0;
        if (number >= 1 && number <= static_cast<int>(m_arguments.size())) {
            result += m_arguments[number - 1].render(translate);
            ++at;
        } else {
            if (translate && pattern[at] == ' ')
                spaces.push_back(result.size());
            result += pattern[at];
        }
    }
    std::ranges::reverse(spaces);
    for (const std::size_t space : spaces) {
        const std::string_view whole = result;
        if (needsNoSpace(whole.substr(0, space), whole.substr(space + 1)))
            result.erase(space, 1);
    }
    return result;
}

Text sentences(const std::vector<Text>& parts)
{
    Text result;
    for (const Text& part : parts) {
        if (!part.empty())
            result = result.empty() ? part : say("%1 %2", result, part);
    }
    return result;
}

Text allOf(const std::vector<Text>& parts)
{
    Text list;
    for (const Text& part : parts)
        list = list.empty() ? part : say("%1 and %2", list, part);
    return list;
}

Text someOf(const std::vector<std::string>& names, std::size_t shown, std::uint64_t total)
{
    total = std::max<std::uint64_t>(total, names.size());
    if (total <= shown)
        return Text::literal(join(names, ", "));
    return say("%1 and %2 more", join(std::span(names).first(shown), ", "), total - shown);
}

} // namespace sw
