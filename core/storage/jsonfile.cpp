#include "core/storage/jsonfile.h"

#include "core/base/json/saxreader.h"
#include "core/base/strings.h"

#include <sstream>

#include <array>

#include <random>
#include <utf8.h>

namespace sw {

namespace {

constexpr std::array<std::string_view, 3> kPythonNumbers = {"-Infinity", "Infinity", "NaN"};

/// nlohmann neither parses nor prints those words, so they pass through it as strings that start with this. It is
/// random, and new for each text, so that no text holds it.
std::string newNumberMark()
{
    return std::to_string(std::random_device()()) + "-verbatim-";
}

/// False if one stands for a key.
bool restoreMarkedNumbers(Json& value, const std::string& numberMark)
{
    if (const std::string text = stringOf(value); text.starts_with(numberMark))
        value = verbatimNumber(text.substr(numberMark.size()));
    for (auto child = value.begin(); value.is_structured() && child != value.end(); ++child) {
        if ((value.is_object() && child.key().starts_with(numberMark)) || !restoreMarkedNumbers(*child, numberMark))
            return false;
    }
    return true;
}

struct ByteOrderMark {
    std::string_view bytes;
    std::size_t unitBytes;
    bool isBigEndian;
};

// UTF-32's little-endian mark starts with UTF-16's, so it comes first.
constexpr auto kByteOrderMarks = std::to_array<ByteOrderMark>({{{"\xFF\xFE\0\0", 4}, 4, false},
                                                               {{"\0\0\xFE\xFF", 4}, 4, true},
                                                               {"\xFF\xFE", 2, false},
                                                               {"\xFE\xFF", 2, true},
                                                               {"\xEF\xBB\xBF", 1, false}});

/// Throws if the bytes are not in the encoding that their mark names.
std::string toUtf8(std::string_view bytes, std::vector<Text>& irregularities)
{
    const auto* mark =
        std::ranges::find_if(kByteOrderMarks, [&](const auto& one) { return bytes.starts_with(one.bytes); });
    if (mark == kByteOrderMarks.end())
        return std::string(bytes);
    const std::size_t width = mark->unitBytes;
    irregularities.push_back(width == 1 ? say("a byte-order mark") : say("UTF-%1 encoding", width * 8));
    bytes.remove_prefix(mark->bytes.size());
    if (width == 1)
        return std::string(bytes);
    std::u32string units(bytes.size() / width, 0);
    for (std::size_t at = 0; at < units.size() * width; ++at)
        units[at / width] |= char32_t{static_cast<unsigned char>(bytes[at])}
                             << 8 * (mark->isBigEndian ? width - 1 - at % width : at % width);
    return width == 4 ? utf8::utf32to8(units) : utf8::utf16to8(std::u16string(units.begin(), units.end()));
}

/// Turns what people and editors add to JSON into strict JSON.
/// Line breaks stay, so that an error names the right line.
class CommentStripper {
public:
    explicit CommentStripper(std::string_view text) : m_rest(text)
    {
        while (!m_rest.empty())
            step();
    }

    const std::string numberMark = newNumberMark();
    std::string output;
    int deepest = 0;
    bool hadComments = false;
    bool hadTrailingCommas = false;
    bool hadOddSpaces = false;

private:
    void step()
    {
        const char c = m_rest.front();
        if (m_rest.starts_with("//") || c == '#' || m_rest.starts_with("```"))
            return skipComment(m_rest.find_first_of("\r\n"));
        if (const std::size_t end = m_rest.starts_with("/*") ? m_rest.find("*/", 2) : 0; end > 0)
            return skipComment(end == std::string_view::npos ? end : end + 2);
        if (m_rest.starts_with("\xC2\xA0") || c == '\0' || c == '\x1A') {
            hadOddSpaces = true;
            output += ' ';
            return m_rest.remove_prefix(c == '\xC2' ? 2 : 1);
        }
        if (contains(" \t\r\n", {&c, 1}))
            return copy(1);
        if ((c == '}' || c == ']') && m_lastComma) {
            output[*m_lastComma] = ' ';
            hadTrailingCommas = true;
        }
        m_lastComma = c == ',' ? std::optional(output.size()) : std::nullopt;
        m_depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        deepest = std::max(deepest, m_depth);
        if (c == '"')
            return copyString();
        for (const std::string_view word : kPythonNumbers) {
            if (m_rest.starts_with(word))
                return copyVerbatim(word.size());
        }
        if (!isDigit(c) && c != '-')
            return copy(1);
        // Python's integers have no limit, and a double would round a long one.
        const std::string_view number = m_rest.substr(0, m_rest.find_first_not_of("0123456789+-.eE"));
        const std::string_view digits = number.substr(c == '-');
        constexpr std::size_t kExactDigits = 18;
        const bool isLong = digits.size() > kExactDigits && digits.front() != '0' &&
                            std::ranges::all_of(digits, isDigit) && (c == '-' || !parseUnsigned(digits));
        isLong ? copyVerbatim(number.size()) : copy(number.size());
    }

    void copyVerbatim(std::size_t count)
    {
        output += '"' + numberMark;
        copy(count);
        output += '"';
    }

    void copy(std::size_t count)
    {
        output += m_rest.substr(0, count);
        m_rest.remove_prefix(std::min(count, m_rest.size()));
    }

    void copyString()
    {
        std::size_t end = 1;
        while (end < m_rest.size() && m_rest[end] != '"')
            end += m_rest[end] == '\\' ? 2 : 1;
        copy(end + 1);
    }

    void skipComment(std::size_t length)
    {
        hadComments = true;
        const std::string_view comment = m_rest.substr(0, length);
        output.append(std::ranges::count(comment, '\n'), '\n').append(" ");
        m_rest.remove_prefix(comment.size());
    }

    std::string_view m_rest;
    std::optional<std::size_t> m_lastComma;
    int m_depth = 0;
};

} // namespace

Result<JsonFile> parseJsonFile(std::string_view bytes, const std::string& name)
{
    const auto refuse = [&](const Text& message) {
        return fail(
            Finding::error(Code::BadConfig, message, say("Correct the file, or download it again.")).inFile(name));
    };
    const auto refuseEncoding = [&] {
        return fail(Finding::error(Code::BadConfig,
                                   say("%1 is not UTF-8 text, and has no byte-order mark that says what it is.", name),
                                   say("Save it as UTF-8."))
                        .inFile(name)
                        .stoppingExport());
    };
    JsonFile file;
    try {
        const std::string text = toUtf8(bytes, file.irregularities);
        // UTF-16 without a mark is valid UTF-8, with a zero byte beside each ASCII character.
        if (!utf8::is_valid(text) || text.find('\0') < 2)
            return refuseEncoding();
        const CommentStripper strict(text);
        if (trimmed(strict.output).empty())
            return refuse(say("%1 is empty.", name));
        if (strict.deepest > kMaxJsonDepth)
            return refuse(say("%1 is nested more than %2 levels deep.", name, kMaxJsonDepth));
        if (strict.hadComments)
            file.irregularities.push_back(say("comments or a Markdown fence"));
        if (strict.hadTrailingCommas)
            file.irregularities.push_back(say("a trailing comma"));
        if (strict.hadOddSpaces)
            file.irregularities.push_back(say("invisible characters between its values"));
        file.content = Json::parse(strict.output);
        if (!restoreMarkedNumbers(file.content, strict.numberMark))
            return refuse(say("%1 has a key without quotes.", name));
    } catch (const Json::exception& error) {
        return refuse(say("%1 is not JSON: %2.", name, jsonErrorText(describeJsonError(error))));
    } catch (const utf8::exception&) {
        return refuse(say("%1 is not in the encoding that its byte-order mark names.", name));
    }
    if (!file.content.is_object())
        return refuse(say("%1 does not hold a JSON object.", name));
    return file;
}

Result<std::vector<Json>> parseJsonLines(std::string_view bytes, const std::string& name)
{
    std::vector<Text> irregularities;
    std::istringstream text;
    try {
        text.str(toUtf8(bytes, irregularities));
    } catch (const utf8::exception&) {
        return fail(parseJsonFile(bytes, name).error());
    }
    std::vector<Json> lines;
    for (std::string line; std::getline(text, line);) {
        SW_TRY_VALUE(file, trimmed(line).empty() ? JsonFile()
                                                 : parseJsonFile(line, name + ':' + std::to_string(lines.size() + 1)));
        lines.push_back(std::move(file.content));
    }
    return lines;
}

Result<JsonFile> readJsonFile(const Location& location, const Job& job)
{
    auto file = location.readAll(kMaxConfigBytes, job).and_then([&](const std::string& bytes) {
        return parseJsonFile(bytes, location.text());
    });
    if (file)
        file->location = location;
    else if (file.error().code == Code::TooLarge)
        file.error().code = Code::BadConfig;
    return file;
}

Result<Json> readOptionalJson(const Location& location, const Job& job)
{
    return orIfUnusable(readJsonFile(location, job).map([](JsonFile file) { return std::move(file.content); }));
}

std::string formatJsonFile(const Json& content)
{
    const std::string numberMark = newNumberMark();
    Json marked = content;
    quoteVerbatimNumbers(marked, numberMark);
    const std::string quoted = dumpJson(marked, 2) + '\n';
    std::string text;
    std::size_t from = 0;
    for (std::size_t mark = 0; (mark = quoted.find(numberMark, from)) != std::string::npos;) {
        const std::size_t word = mark + numberMark.size();
        const std::size_t end = quoted.find('"', word);
        text.append(quoted, from, mark - 1 - from).append(quoted, word, end - word);
        from = end + 1;
    }
    return text.append(quoted, from);
}

} // namespace sw
