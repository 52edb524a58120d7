#include "core/base/strings.h"

#include <bit>
#include <charconv>
#include <cstring>

#include <fmt/format.h>
#include <utf8.h>

namespace sw {

namespace {

// Names are scanned eight bytes at a time: a large model has ten megabytes of them, and each is read many times.
static_assert(std::endian::native == std::endian::little, "the first byte of a word is its lowest");
constexpr std::uint64_t kEachByte = 0x0101010101010101;
constexpr std::uint64_t kTopBits = kEachByte * 0x80;

std::uint64_t wordAt(std::string_view text, std::size_t at)
{
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + at, sizeof word);
    return word;
}

std::size_t commonPrefixLength(std::string_view left, std::string_view right)
{
    const std::size_t limit = std::min(left.size(), right.size());
    std::size_t at = 0;
    for (; at + 8 <= limit; at += 8) {
        const std::uint64_t difference = wordAt(left, at) ^ wordAt(right, at);
        if (difference != 0)
            return at + std::countr_zero(difference) / 8;
    }
    while (at < limit && left[at] == right[at])
        ++at;
    return at;
}

std::size_t digitsFrom(std::string_view text, std::size_t start)
{
    std::size_t end = start;
    while (end < text.size() && isDigit(text[end]))
        ++end;
    return end - start;
}

bool isHiddenControl(char32_t c)
{
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

} // namespace

std::string lowerCase(std::string_view text)
{
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view kSpace = " \t\r\n";
    const std::size_t first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (end > start)
            parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator)
{
    return fmt::to_string(fmt::join(parts, separator));
}

std::optional<std::uint64_t> parseUnsigned(std::string_view text)
{
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size())
        return std::nullopt;
    return value;
}

bool naturalLess(std::string_view left, std::string_view right)
{
    const std::size_t at = commonPrefixLength(left, right);
    if (at == left.size() || at == right.size())
        return left.size() < right.size();
    // Of two numbers that start alike, the one with more digits left is the larger.
    const std::size_t leftDigits = digitsFrom(left, at);
    const std::size_t rightDigits = digitsFrom(right, at);
    const bool insideNumber = (at > 0 && isDigit(left[at - 1])) || (leftDigits > 0 && rightDigits > 0);
    if (insideNumber && leftDigits != rightDigits)
        return leftDigits < rightDigits;
    return static_cast<unsigned char>(left[at]) < static_cast<unsigned char>(right[at]);
}

std::size_t findDigit(std::string_view text, std::size_t start)
{
    for (; start + 8 <= text.size(); start += 8) {
        // A digit becomes a byte below 10, and only such a byte stays below 0x80 when 0x76 is added.
        const std::uint64_t word = wordAt(text, start) ^ kEachByte * '0';
        const std::uint64_t digits = ~(((word & ~kTopBits) + kEachByte * 0x76) | word) & kTopBits;
        if (digits != 0)
            return start + std::countr_zero(digits) / 8;
    }
    while (start < text.size() && !isDigit(text[start]))
        ++start;
    return std::min(start, text.size());
}

bool isPlainAscii(std::string_view text)
{
    for (; text.size() >= 8; text.remove_prefix(8)) {
        // Some byte gets its top bit if any is below the space or above the tilde.
        const std::uint64_t word = wordAt(text, 0);
        if (((word | (word - kEachByte * ' ') | (word + kEachByte)) & kTopBits) != 0)
            return false;
    }
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

std::string printable(std::string_view text)
{
    if (isPlainAscii(text))
        return std::string(text);
    const std::string valid = utf8::replace_invalid(std::string(text));
    std::string result;
    for (auto at = valid.begin(); at != valid.end();) {
        const char32_t c = utf8::next(at, valid.end());
        if (isHiddenControl(c))
            result += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
        else
            utf8::append(c, result);
    }
    return result;
}

} // namespace sw
