#include "core/base/json/saxreader.h"

#include "core/base/strings.h"

#include <bit>
#include <cstring>

namespace sw {

namespace {

bool isPlainInString(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

/// The end of the run of characters that stand for themselves in a JSON string.
const char* endOfPlainText(const char* at, const char* end)
{
    constexpr std::uint64_t kOnes = 0x0101010101010101;
    for (std::uint64_t word = 0; end - at >= 8; at += 8) {
        std::memcpy(&word, at, sizeof word);
        // Some byte gets its top bit if any is a control, a quote, a backslash or not ASCII.
        const std::uint64_t marks =
            word | (word - kOnes * ' ') | ((word ^ kOnes * '"') - kOnes) | ((word ^ kOnes * '\\') - kOnes);
        if ((marks & kOnes * 0x80) != 0)
            return at + std::countr_zero(marks & kOnes * 0x80) / 8;
    }
    while (at != end && isPlainInString(*at))
        ++at;
    return at;
}

} // namespace

/// The calls that nlohmann's parser makes, under the names that it requires.
struct SaxReader::Events {
    SaxReader& reader;
    /// How many calls to pass over, because the reader has had them from the `FastScanner`.
    std::size_t alreadyMade = 0;

    bool null() { return deliver(Kind::Null); }
    bool boolean(bool /*value*/) { return deliver(Kind::OtherScalar); }
    bool number_integer(std::int64_t /*value*/) { return deliver(Kind::OtherScalar); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return deliver(Kind::OtherScalar); }
    bool binary(Json::binary_t& /*value*/) { return deliver(Kind::OtherScalar); }
    bool start_object(std::size_t /*size*/) { return begin(Kind::Object); }
    bool start_array(std::size_t /*size*/) { return begin(Kind::Array); }
    bool end_object() { return end(); }
    bool end_array() { return end(); }

    bool number_unsigned(std::uint64_t value)
    {
        reader.m_number = value;
        return deliver(Kind::Unsigned);
    }

    bool string(std::string& value)
    {
        reader.m_string = &value;
        return deliver(Kind::String);
    }

    bool key(std::string& name)
    {
        if (isNew())
            reader.onKey(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) const
    {
        reader.m_syntaxError = describeJsonError(error);
        return false;
    }

    bool isNew()
    {
        if (alreadyMade == 0)
            return true;
        --alreadyMade;
        return false;
    }

    bool deliver(Kind kind)
    {
        if (isNew())
            reader.onValue(kind);
        return true;
    }

    bool begin(Kind kind)
    {
        if (!isNew())
            return true;
        if (reader.m_depth == kMaxJsonDepth) {
            reader.m_isTooDeep = true;
            reader.m_syntaxError = "nested more than " + std::to_string(kMaxJsonDepth) + " levels deep";
            return false;
        }
        reader.onValue(kind);
        ++reader.m_depth;
        return true;
    }

    bool end()
    {
        if (isNew()) {
            --reader.m_depth;
            reader.onEnd();
        }
        return true;
    }
};

/// Reads the JSON that headers and indexes are made of, several times faster than nlohmann: objects, arrays, strings
/// and whole numbers. At anything else it stops, and nlohmann parses the text and reports any error.
/// simdjson would do, but distributions ship no static library of it, and it delivers nothing of a damaged text.
class SaxReader::FastScanner {
public:
    FastScanner(SaxReader& reader, std::string_view text)
        : m_events{reader}, m_at(text.data()), m_end(text.data() + text.size())
    {
    }

    bool readAll() { return value() && !skipSpace(); }
    std::size_t callsMade() const { return m_callsMade; }

private:
    /// Whether any text is left.
    bool skipSpace()
    {
        while (m_at != m_end && *m_at <= ' ' && (*m_at == ' ' || *m_at == '\n' || *m_at == '\r' || *m_at == '\t'))
            ++m_at;
        return m_at != m_end;
    }

    bool take(char wanted)
    {
        if ((m_at == m_end || *m_at != wanted) && (!skipSpace() || *m_at != wanted))
            return false;
        ++m_at;
        return true;
    }

    bool made(bool wasAccepted)
    {
        m_callsMade += wasAccepted ? 1 : 0;
        return wasAccepted;
    }

    bool value()
    {
        if (!skipSpace())
            return false;
        if (isDigit(*m_at))
            return wholeNumber();
        switch (*m_at++) {
        case '"': return restOfString() && made(m_events.string(m_text));
        case '{': return made(m_events.begin(Kind::Object)) && restOfList('}');
        case '[': return made(m_events.begin(Kind::Array)) && restOfList(']');
        default: return false;
        }
    }

    bool key() { return take('"') && restOfString() && made(m_events.key(m_text)) && take(':'); }

    bool restOfList(char closing)
    {
        for (bool isFirst = true; !take(closing); isFirst = false) {
            if ((!isFirst && !take(',')) || (closing == '}' && !key()) || !value())
                return false;
        }
        return made(m_events.end());
    }

    bool wholeNumber()
    {
        constexpr std::ptrdiff_t kDigitsThatFit = 19;
        const char* const first = m_at;
        std::uint64_t number = 0;
        const char* at = first;
        for (; at != m_end && isDigit(*at); ++at)
            number = number * 10 + (*at - '0');
        m_at = at;
        const bool goesOn = m_at != m_end && (*m_at == '.' || *m_at == 'e' || *m_at == 'E');
        return !goesOn && m_at - first <= (*first == '0' ? 1 : kDigitsThatFit) &&
               made(m_events.number_unsigned(number));
    }

    bool restOfString()
    {
        const char* const first = m_at;
        m_at = endOfPlainText(m_at, m_end);
        if (m_at == m_end || *m_at != '"')
            return restOfEscapedString(first - 1);
        m_text.clear();
        m_text.append(first, m_at++ - first);
        return true;
    }

    /// Metadata often holds one, which must not cost the whole header its speed.
    bool restOfEscapedString(const char* quote)
    {
        while (m_at != m_end && *m_at != '"')
            m_at += *m_at == '\\' && m_at + 1 != m_end ? 2 : 1;
        if (m_at == m_end)
            return false;
        Json parsed = Json::parse(quote, ++m_at, nullptr, false);
        if (parsed.is_string())
            m_text = std::move(parsed.get_ref<std::string&>());
        return parsed.is_string();
    }

    Events m_events;
    const char* m_at;
    const char* m_end;
    std::string m_text;
    std::size_t m_callsMade = 0;
};

bool SaxReader::parse(std::string_view text)
{
    FastScanner scanner(*this, text);
    if (scanner.readAll())
        return true;
    Events events{*this, scanner.callsMade()};
    return Json::sax_parse(text.data(), text.data() + text.size(), &events);
}

std::string describeJsonError(const std::exception& error)
{
    std::string_view message = error.what();
    if (const std::size_t prefix = message.find("] "); prefix != std::string_view::npos)
        message.remove_prefix(prefix + 2);
    return std::string(message.substr(0, std::min<std::size_t>(message.find("; last read"), 200)));
}

Text jsonErrorText(std::string_view message)
{
    if (message.starts_with("nested more than"))
        return say("nested more than %1 levels deep", kMaxJsonDepth);
    const std::size_t colon = message.find(": ");
    const std::vector<std::string_view> words = split(message.substr(0, colon), " ,");
    if (!message.starts_with("parse error at line") || colon == std::string_view::npos || words.size() != 7)
        return Text::literal(message);
    return say("parse error at line %1, column %2: %3", words[4], words[6], message.substr(colon + 2));
}

} // namespace sw
