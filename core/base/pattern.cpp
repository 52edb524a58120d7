#include "core/base/pattern.h"

#include "core/base/strings.h"

#include <pcre2.h>

namespace sw {
namespace {

/// An ordinary pattern takes a few steps for each character of a name.
constexpr std::uint32_t kMostMatchSteps = 10'000;

PCRE2_SPTR codeUnits(std::string_view text)
{
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

/// What one thread needs for a match. Making it anew would cost more than most matches.
struct Matcher {
    std::shared_ptr<pcre2_match_data> data{pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
    std::shared_ptr<pcre2_match_context> limits{pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

} // namespace

Pattern::Pattern(std::string_view expression)
{
    int error = 0;
    PCRE2_SIZE place = 0;
    m_code = {pcre2_compile(codeUnits(expression), expression.size(), PCRE2_ANCHORED, &error, &place, nullptr),
              pcre2_code_free};
}

std::string Pattern::ofWildcards(std::string_view wildcards)
{
    std::string expression;
    for (const char c : wildcards)
        expression += c == '*' ? ".*" : c == '?' ? "." : escaped({&c, 1});
    return expression + '$';
}

std::string Pattern::escaped(std::string_view text)
{
    std::string expression;
    for (const char c : text)
        expression.append(contains(R"(\.^$*+?()[]{}|)", {&c, 1}) ? "\\" : "") += c;
    return expression;
}

std::optional<bool> Pattern::matches(std::string_view text) const
{
    thread_local const Matcher matcher;
    if (!m_code || !matcher.data || !matcher.limits)
        return std::nullopt;
    pcre2_set_match_limit(matcher.limits.get(), kMostMatchSteps);
    const int status = pcre2_match(static_cast<const pcre2_code*>(m_code.get()), codeUnits(text), text.size(), 0, 0,
                                   matcher.data.get(), matcher.limits.get());
    return status >= 0 || status == PCRE2_ERROR_NOMATCH ? std::optional(status >= 0) : std::nullopt;
}

} // namespace sw
