#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

/// Words for people: an English pattern with %1 to %9, and its arguments. They stay apart until shown, so that the
/// window can translate the pattern while names from a file stay as they are.
class Text {
public:
    using Translator = std::function<std::string(const std::string& pattern)>;

    Text() = default;
    Text(std::string_view pattern, std::vector<Text> arguments);

    /// Shown as it is: never translated, and its percent signs mean nothing.
    static Text literal(std::string_view value);

    bool empty() const { return m_pattern.empty(); }
    std::string english() const { return render({}); }
    std::string render(const Translator& translate) const;

private:
    std::string m_pattern;
    std::vector<Text> m_arguments;
    bool m_isLiteral = false;
};

inline Text asText(Text text)
{
    return text;
}

inline Text asText(std::string_view value)
{
    return Text::literal(value);
}

template <std::integral Number>
Text asText(Number value)
{
    return Text::literal(std::to_string(value));
}

/// Makes a translatable sentence. The pattern is a string literal, or a sentence from `resources/`:
/// `translations/update` finds no other.
template <typename... Arguments>
Text say(std::string_view pattern, const Arguments&... arguments)
{
    return Text(pattern, {asText(arguments)...});
}

/// The parts that are not empty, one after another.
Text sentences(const std::vector<Text>& parts);

/// "a and b and c"
Text allOf(const std::vector<Text>& parts);

/// "a, b, c and 4 more". `total` is for names that are only the first of many.
Text someOf(const std::vector<std::string>& names, std::size_t shown = 3, std::uint64_t total = 0);

} // namespace sw
