#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

inline bool isAmong(std::string_view word, std::span<const std::string> words)
{
    return std::ranges::find(words, word) != words.end();
}

/// ASCII only, so that no locale changes the result.
std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
/// The parts between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string join(std::span<const std::string> parts, std::string_view separator);
/// Digits only: no sign and no spaces.
std::optional<std::uint64_t> parseUnsigned(std::string_view text);

/// Orders runs of digits by value, so that `layers.2` precedes `layers.10`. Only equal strings are equivalent.
bool naturalLess(std::string_view left, std::string_view right);

/// The position of the first digit from `start` on, or the size of the text.
std::size_t findDigit(std::string_view text, std::size_t start);
/// Whether it holds nothing but spaces and visible ASCII characters.
bool isPlainAscii(std::string_view text);

/// Spells out control characters, direction overrides and broken UTF-8, so that a name cannot act on a terminal or
/// disguise itself.
std::string printable(std::string_view text);

} // namespace sw
