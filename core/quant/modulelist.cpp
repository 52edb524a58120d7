#include "core/quant/modulelist.h"

#include "core/base/strings.h"
#include "core/quant/modulesurvey.h"

#include <algorithm>
#include <regex>

namespace sw {

namespace {

/// The regex library recurses on the length of both the expression and the name.
constexpr std::size_t kLongestPatternText = 500;
constexpr std::string_view kRegexSigns = R"(\.^$*+?()[]{}|)";

/// `*` is any run of characters, and `?` any one.
bool matchesWildcards(std::string_view pattern, std::string_view name)
{
    std::size_t at = 0;
    std::size_t afterStar = std::string_view::npos;
    std::size_t resume = 0;
    for (std::size_t index = 0; index < name.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            afterStar = ++at;
            resume = index;
        } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == name[index])) {
            ++at;
            ++index;
        } else if (afterStar != std::string_view::npos) {
            at = afterStar;
            index = ++resume;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

std::optional<std::string> asWildcards(std::string_view rest)
{
    std::string pattern;
    rest.remove_prefix(rest.starts_with('^') ? 1 : 0);
    while (!rest.empty() && rest != "$") {
        const bool isPair = rest.starts_with(".*") || rest.starts_with("\\.");
        if (isPair)
            pattern += rest[1];
        else if (rest.front() == '.')
            pattern += '?';
        else if (kRegexSigns.find(rest.front()) == std::string_view::npos)
            pattern += rest.front();
        else
            return std::nullopt;
        rest.remove_prefix(isPair ? 2 : 1);
    }
    return rest.empty() ? pattern + '*' : pattern;
}

/// Each level of lookahead multiplies the time of a match by the length of the name. One that closes before any
/// bracket opens surely holds no other.
bool mayNestLookaheads(std::string_view expression)
{
    bool isInLookahead = false;
    bool isSure = true;
    for (std::size_t at = 0; at < expression.size(); ++at) {
        const std::string_view rest = expression.substr(at);
        if (rest.starts_with("(?=") || rest.starts_with("(?!")) {
            if (std::exchange(isInLookahead, true))
                return true;
        } else if (isInLookahead && (rest.front() == '(' || rest.front() == '[' || rest.starts_with("\\c"))) {
            isSure = false;
        } else if (isInLookahead && isSure && rest.front() == ')' && expression[at - 1] != '\\') {
            isInLookahead = false;
        }
    }
    return false;
}

/// The regex library copies what a count follows, as in (.?){9000}, and counts can nest.
bool mayRepeatTooMuch(std::string_view expression)
{
    constexpr std::uint64_t kLongestExpansion = 10'000;
    std::uint64_t length = expression.size();
    for (std::size_t at = 0; length <= kLongestExpansion && (at = expression.find('{', at)) != std::string::npos;) {
        const std::string_view counts = expression.substr(at + 1, expression.find('}', at) - at - 1);
        std::uint64_t most = 1;
        for (const std::string_view count : split(counts, ","))
            most = std::max(most, parseUnsigned(count).value_or(kLongestExpansion));
        length *= std::min(most, kLongestExpansion) + (counts.ends_with(',') ? 1 : 0);
        ++at;
    }
    return length > kLongestExpansion;
}

/// The names that a module has in the checkpoint, in transformers and in vLLM.
std::vector<std::string> engineSpellings(const std::string& module)
{
    std::string_view inner = module;
    for (const std::string_view root : {"language_model.", "model.", "language_model."})
        inner.remove_prefix(inner.starts_with(root) ? root.size() : 0);
    std::vector<std::string> names;
    for (const char* root : {"", "model.", "model.language_model.", "language_model.model."})
        names.push_back(root + std::string(inner));
    if (std::ranges::count(names, module) == 0)
        names.push_back(module);
    const std::string leaf(leafOf(module));
    if (const Json& fused = quantisationTable()["fused"]["names"]; fused.contains(leaf))
        names.push_back(module.substr(0, module.size() - leaf.size()) + stringOf(fused[leaf]));
    return names;
}

} // namespace

struct ModulePattern::Compiled {
    std::regex expression;
};

ModulePattern::ModulePattern(const std::string& expression) : m_wildcards(asWildcards(expression))
{
    if (m_wildcards || expression.size() > kLongestPatternText || mayNestLookaheads(expression) ||
        mayRepeatTooMuch(expression))
        return;
#ifdef __GLIBCXX__
    // Without this, a pattern such as (.*)*x would take exponential time.
    constexpr auto kSyntax = std::regex::ECMAScript | std::regex::nosubs | std::regex_constants::__polynomial;
#else
    constexpr auto kSyntax = std::regex::ECMAScript | std::regex::nosubs;
#endif
    try {
        m_compiled = std::make_shared<const Compiled>(Compiled{std::regex(expression, kSyntax)});
    } catch (const std::regex_error&) {
        m_compiled = nullptr; // Python's syntax is wider.
    }
}

std::optional<bool> ModulePattern::matches(const std::string& name) const
{
    if (m_wildcards)
        return matchesWildcards(*m_wildcards, name);
    if (!m_compiled || name.size() > kLongestPatternText)
        return std::nullopt;
    return std::regex_search(name, m_compiled->expression, std::regex_constants::match_continuous);
}

std::string expressionFor(std::string_view name, bool anyExpert)
{
    std::string expression;
    std::string_view previous;
    for (const std::string_view part : split(name, ".")) {
        expression += previous.empty() ? "^" : "\\.";
        if (anyExpert && previous.ends_with("experts") && parseUnsigned(part)) {
            expression += "\\d+";
        } else {
            for (const char character : part)
                expression.append(kRegexSigns.find(character) == std::string_view::npos ? "" : "\\") += character;
        }
        previous = part;
    }
    return expression + '$';
}

ModuleList::ModuleList(const std::vector<std::string>& entries, Matching matching) : m_matching(matching)
{
    for (const std::string& entry : entries) {
        if (entry.starts_with("re:"))
            m_patterns.emplace_back(entry.substr(3));
        else if (matching != Matching::Exact && entry.find_first_of("\\$([") != std::string::npos)
            m_patterns.emplace_back(entry);
        else if (matching != Matching::Exact && contains(entry, "*"))
            m_wildcards.push_back(entry);
        else if (!entry.empty())
            m_names.insert(entry);
    }
}

/// Whether an entry is a run of the name's whole parts.
bool ModuleList::holdsPath(const std::string& name) const
{
    constexpr std::size_t kMostParts = 16;
    const std::vector<std::string_view> parts = split(name, ".");
    for (std::size_t first = 0; first < std::min(parts.size(), kMostParts); ++first) {
        for (std::size_t last = first; last < std::min(parts.size(), kMostParts); ++last) {
            if (m_names.contains(std::string_view(parts[first].begin(), parts[last].end())))
                return true;
        }
    }
    return false;
}

bool ModuleList::mayHoldSpelling(const std::string& name) const
{
    if (m_names.contains(name) ||
        std::ranges::any_of(m_patterns, [&](const auto& pattern) { return pattern.matches(name).value_or(true); }))
        return true;
    if (m_matching == Matching::Exact)
        return false;
    const auto fitsLoosely = [&](const std::string& entry) { return matchesWildcards('*' + entry + '*', name); };
    const auto isPart = [&](const std::string& entry) {
        return m_matching == Matching::Substring ? contains(name, entry) : name.ends_with(entry);
    };
    return holdsPath(name + ".weight") || std::ranges::any_of(m_wildcards, fitsLoosely) ||
           std::ranges::any_of(m_names, isPart);
}

bool ModuleList::mayHold(const std::string& module) const
{
    return m_names.contains(module) ||
           std::ranges::any_of(engineSpellings(module), [this](const auto& name) { return mayHoldSpelling(name); });
}

bool ModuleList::surelyHolds(const std::string& module) const
{
    const auto fits = [&](const std::string& entry) {
        return matchesWildcards(entry, module) || matchesWildcards(entry + ".*", module);
    };
    bool isNamed = m_names.contains(module);
    if (m_matching != Matching::Exact) {
        const std::string_view name = module;
        for (std::size_t dot = name.find('.'); !isNamed && dot != std::string::npos; dot = name.find('.', dot + 1))
            isNamed = m_names.contains(name.substr(0, dot)) || m_names.contains(name.substr(dot + 1));
    }
    return isNamed || std::ranges::any_of(m_wildcards, fits) ||
           std::ranges::any_of(m_patterns,
                               [&](const auto& pattern) { return pattern.matches(module).value_or(false); });
}

} // namespace sw
