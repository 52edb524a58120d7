#include "core/json/saxreader.h"

namespace sw {

/// The calls that nlohmann's parser makes, under the names that it requires.
struct SaxReader::Events {
    SaxReader& reader;

    bool null() const { return deliver(Kind::Null); }
    bool boolean(bool /*value*/) const { return deliver(Kind::OtherScalar); }
    bool number_integer(std::int64_t /*value*/) const { return deliver(Kind::OtherScalar); }
    bool number_float(double /*value*/, const std::string& /*text*/) const { return deliver(Kind::OtherScalar); }
    bool binary(Json::binary_t& /*value*/) const { return deliver(Kind::OtherScalar); }
    bool start_object(std::size_t /*size*/) const { return begin(Kind::Object); }
    bool start_array(std::size_t /*size*/) const { return begin(Kind::Array); }
    bool end_object() const { return end(); }
    bool end_array() const { return end(); }

    bool number_unsigned(std::uint64_t value) const
    {
        reader.m_number = value;
        return deliver(Kind::Unsigned);
    }

    bool string(std::string& value) const
    {
        reader.m_string = &value;
        return deliver(Kind::String);
    }

    bool key(std::string& name) const
    {
        reader.onKey(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) const
    {
        reader.m_syntaxError = describeJsonError(error);
        return false;
    }

    bool deliver(Kind kind) const
    {
        reader.onValue(kind);
        return true;
    }

    bool begin(Kind kind) const
    {
        if (reader.m_depth == kMaxJsonDepth) {
            reader.m_syntaxError = "nested more than " + std::to_string(kMaxJsonDepth) + " levels deep";
            return false;
        }
        reader.onValue(kind);
        ++reader.m_depth;
        return true;
    }

    bool end() const
    {
        --reader.m_depth;
        reader.onEnd();
        return true;
    }
};

bool SaxReader::parse(std::string_view text)
{
    Events events{*this};
    return Json::sax_parse(text.data(), text.data() + text.size(), &events);
}

std::string describeJsonError(const std::exception& error)
{
    std::string_view message = error.what();
    if (const std::size_t prefix = message.find("] "); prefix != std::string_view::npos)
        message.remove_prefix(prefix + 2);
    return std::string(message.substr(0, std::min<std::size_t>(message.find("; last read"), 200)));
}

} // namespace sw
