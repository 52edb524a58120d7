#include "core/base/text.h"

#include "core/base/strings.h"

namespace sw {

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
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const int number = pattern[at] == '%' ? pattern[at + 1] - '0' : 0;
        if (number >= 1 && number <= static_cast<int>(m_arguments.size())) {
            result += m_arguments[number - 1].render(translate);
            ++at;
        } else {
            result += pattern[at];
        }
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

Text someOf(const std::vector<std::string>& names, std::size_t shown)
{
    if (names.size() <= shown)
        return Text::literal(join(names, ", "));
    return say("%1 and %2 more", join(std::span(names).first(shown), ", "), names.size() - shown);
}

} // namespace sw
