#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace sw {

/// A regular expression in PCRE2's syntax, which is close to Python's. Threads may share one.
class Pattern {
public:
    explicit Pattern(std::string_view expression);
    /// The expression for wildcards, in which `*` is any run of characters and `?` any one. The whole text must match.
    static std::string ofWildcards(std::string_view wildcards);
    /// The expression that matches this text.
    static std::string escaped(std::string_view text);

    /// Whether it matches at the start of the text, as Python's `re.match` asks. Nothing if the expression is invalid,
    /// or if the answer takes too many steps.
    std::optional<bool> matches(std::string_view text) const;

private:
    std::shared_ptr<const void> m_code;
};

} // namespace sw
