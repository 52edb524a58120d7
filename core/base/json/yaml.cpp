#include "core/base/json/yaml.h"

#include <yaml.h>

namespace sw {
namespace {

class YamlReader {
public:
    explicit YamlReader(std::string_view text)
    {
        yaml_parser_initialize(&m_parser);
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    }
    YamlReader(const YamlReader&) = delete;
    YamlReader& operator=(const YamlReader&) = delete;
    ~YamlReader() { yaml_parser_delete(&m_parser); }

    /// The next value. Nothing at the end of a list, a map or the text, and after an error.
    std::optional<Json> next(int depth)
    {
        yaml_event_t event;
        hasFailed = hasFailed || depth > kMaxJsonDepth || yaml_parser_parse(&m_parser, &event) == 0;
        if (hasFailed)
            return std::nullopt;
        const yaml_event_type_t type = event.type;
        Json value;
        if (type == YAML_SCALAR_EVENT) {
            const std::string_view word(reinterpret_cast<const char*>(event.data.scalar.value),
                                        event.data.scalar.length);
            value = event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? scalarOf(word) : Json(word);
        }
        yaml_event_delete(&event);
        switch (type) {
        case YAML_STREAM_START_EVENT:
        case YAML_DOCUMENT_START_EVENT: return next(depth);
        case YAML_SEQUENCE_START_EVENT:
            value = Json::array();
            while (auto item = next(depth + 1))
                value.push_back(std::move(*item));
            return value;
        case YAML_MAPPING_START_EVENT:
            value = Json::object();
            while (const auto key = next(depth + 1))
                value[stringOf(*key)] = next(depth + 1).value_or(Json());
            return value;
        case YAML_SCALAR_EVENT:
        case YAML_ALIAS_EVENT: return value;
        default: return std::nullopt;
        }
    }

    bool hasFailed = false;

private:
    yaml_parser_t m_parser{};
};

} // namespace

std::optional<Json> parseYaml(std::string_view text)
{
    YamlReader reader(text.empty() ? "" : text);
    auto document = reader.next(0);
    return reader.hasFailed ? std::nullopt : std::optional(std::move(document).value_or(Json()));
}

Json scalarOf(std::string_view word)
{
    const bool mayBeLiteral = word.find_first_of("[{\"") == std::string_view::npos;
    Json value = Json::parse(mayBeLiteral ? word : "", nullptr, false);
    return value.is_discarded() ? Json(word) : value;
}

} // namespace sw
