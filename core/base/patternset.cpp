#include "core/base/patternset.h"

#include "core/base/strings.h"

namespace sw {
namespace {

/// The literal digits outside groups and classes that no quantifier makes optional. Empty where that is hard to tell.
std::string requiredDigits(std::string_view expression)
{
    std::string digits;
    int depth = 0;
    for (std::size_t at = 0; at < expression.size(); ++at) {
        const char c = expression[at];
        const std::string_view next = expression.substr(at + 1, 1);
        const bool isPlainEscape = c == '\\' && !next.empty() && contains(R"(dDwWsSbBAZ.\-_/^$*+?()[]{}|)", next);
        const bool startsFlags =
            c == '(' && (next == "*" || (next == "?" && expression.find_first_of(":=!<", at) != at + 2));
        if ((c == '\\' && !isPlainEscape) || (c == '|' && depth == 0) || startsFlags)
            return {};
        if (isPlainEscape) {
            ++at;
        } else if (c == '[' || c == '{') {
            const std::size_t end = expression.find(c == '[' ? ']' : '}', at + 1);
            const std::string_view inside = expression.substr(at + 1, end - at - 1);
            if (end == std::string_view::npos || inside.empty() || inside == "^" || inside.ends_with('\\') ||
                inside.find_first_of(c == '[' ? "[" : "[(|)") != std::string_view::npos)
                return {};
            at = end;
        } else if (c == '(' || c == ')') {
            depth += c == '(' ? 1 : -1;
        } else if (depth == 0 && isDigit(c) && (next.empty() || !contains("?*{", next))) {
            digits += c;
        }
    }
    return digits;
}

} // namespace

void PatternSet::add(std::string_view expression, std::string label)
{
    m_byDigits[requiredDigits(expression)].emplace_back(Pattern(expression), std::move(label));
}

bool PatternSet::findAmongLikely(std::string_view text,
                                 const std::function<bool(const Pattern&, const std::string&)>& use) const
{
    // Each key that is a subsequence of the text is visited once, by taking each digit at its first place.
    std::vector<std::pair<std::string, std::size_t>> pending = {{"", 0}};
    while (!pending.empty()) {
        const auto [key, from] = std::move(pending.back());
        pending.pop_back();
        const auto longer = m_byDigits.lower_bound(key);
        if (longer == m_byDigits.end() || !longer->first.starts_with(key))
            continue;
        if (longer->first == key &&
            std::ranges::any_of(longer->second, [&](const auto& entry) { return use(entry.first, entry.second); }))
            return true;
        for (std::size_t at = findDigit(text, from); at < text.size(); at = findDigit(text, at + 1)) {
            if (text.find(text[at], from) == at)
                pending.emplace_back(key + text[at], at + 1);
        }
    }
    return false;
}

} // namespace sw
