#include "core/json/jsonfile.h"

#include "core/base/strings.h"
#include "core/json/saxreader.h"

#include <array>

#include <utf8.h>

namespace sw {

namespace {

// Python reads and writes these bare words. They travel through the tree as marked strings.
constexpr std::array<std::string_view, 3> kBareNumbers = {"-Infinity", "Infinity", "NaN"};

std::string markedNumber(std::string_view word)
{
    return "\"\\u0001" + std::string(word) + '"';
}

struct WideEncoding {
    std::size_t unitBytes;
    bool bigEndian;
};

/// A JSON text starts with a mark or with ASCII, so its zero bytes give the encoding away.
std::optional<WideEncoding> wideEncodingOf(std::string_view bytes)
{
    if (bytes.size() < 4 || bytes.substr(0, 4).find_first_not_of('\0') == std::string_view::npos)
        return std::nullopt;
    if (bytes[0] == 0 && bytes[1] == 0)
        return WideEncoding{4, true};
    if (bytes[2] == 0 && bytes[3] == 0)
        return WideEncoding{4, false};
    if (bytes[0] == 0 || bytes.starts_with("\xFE\xFF"))
        return WideEncoding{2, true};
    if (bytes[1] == 0 || bytes.starts_with("\xFF\xFE"))
        return WideEncoding{2, false};
    return std::nullopt;
}

std::string narrowed(std::string_view bytes, WideEncoding encoding)
{
    std::u32string units;
    for (; bytes.size() >= encoding.unitBytes; bytes.remove_prefix(encoding.unitBytes)) {
        char32_t unit = 0;
        for (std::size_t at = 0; at < encoding.unitBytes; ++at)
            unit = unit << 8 | static_cast<unsigned char>(bytes[encoding.bigEndian ? at : encoding.unitBytes - 1 - at]);
        units += unit;
    }
    if (encoding.unitBytes == 4)
        return utf8::utf32to8(units);
    return utf8::utf16to8(std::u16string(units.begin(), units.end()));
}

std::string fromWindows1252(std::string_view bytes)
{
    constexpr std::u32string_view kFrom80 = U"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
    std::string text;
    for (const char byte : bytes) {
        const char32_t code = static_cast<unsigned char>(byte);
        utf8::append(code >= 0x80 && code < 0xA0 ? kFrom80[code - 0x80] : code, text);
    }
    return text;
}

std::string decoded(std::string_view bytes, std::vector<Text>& irregularities)
{
    std::string text(bytes);
    const auto wide = wideEncodingOf(bytes);
    if (wide) {
        text = narrowed(bytes, *wide);
        irregularities.push_back(say("UTF-%1 encoding", wide->unitBytes * 8));
    } else if (!utf8::is_valid(text)) {
        text = fromWindows1252(bytes);
        irregularities.push_back(say("an encoding other than UTF-8"));
    }
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.erase(0, 3);
        if (!wide)
            irregularities.push_back(say("a byte-order mark"));
    }
    return text;
}

/// Rewrites what people and editors add to JSON. Line breaks stay, so that an error names the right line.
class Tidier {
public:
    explicit Tidier(std::string_view text) : m_rest(text)
    {
        while (!m_rest.empty())
            step();
    }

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
        for (const std::string_view word : kBareNumbers) {
            if (m_rest.starts_with(word)) {
                output += markedNumber(word);
                return m_rest.remove_prefix(word.size());
            }
        }
        copy(1);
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
        return fail(Finding::error("bad-config", message, say("Correct the file, or download it again.")).inFile(name));
    };
    JsonFile file;
    try {
        const Tidier tidy(decoded(bytes, file.irregularities));
        if (trimmed(tidy.output).empty())
            return refuse(say("%1 is empty.", name));
        if (tidy.deepest > kMaxJsonDepth)
            return refuse(say("%1 is nested more than %2 levels deep.", name, kMaxJsonDepth));
        if (tidy.hadComments)
            file.irregularities.push_back(say("comments or a Markdown fence"));
        if (tidy.hadTrailingCommas)
            file.irregularities.push_back(say("a trailing comma"));
        if (tidy.hadOddSpaces)
            file.irregularities.push_back(say("invisible characters between its values"));
        file.content = Json::parse(tidy.output);
    } catch (const Json::exception& error) {
        return refuse(say("%1 is not JSON: %2.", name, jsonErrorText(describeJsonError(error))));
    } catch (const utf8::exception&) {
        return refuse(say("%1 is not text.", name));
    }
    if (!file.content.is_object())
        return refuse(say("%1 does not hold a JSON object.", name));
    return file;
}

Result<JsonFile> readJsonFile(const Location& location)
{
    auto file = location.readAll(kMaxConfigBytes).and_then([&](const std::string& bytes) {
        return parseJsonFile(bytes, location.text());
    });
    if (file)
        file->location = location;
    else if (file.error().code == "too-large")
        file.error().code = "bad-config";
    return file;
}

std::string formatJsonFile(const Json& content)
{
    std::string text = dumpJson(content, 2) + '\n';
    for (const std::string_view word : kBareNumbers) {
        const std::string marked = markedNumber(word);
        std::string restored;
        std::size_t from = 0;
        for (std::size_t at = 0; (at = text.find(marked, from)) != std::string::npos; from = at + marked.size())
            restored.append(text, from, at - from).append(word);
        text = restored.append(text, from);
    }
    return text;
}

} // namespace sw
