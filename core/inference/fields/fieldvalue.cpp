#include "core/inference/fields/fieldvalue.h"

#include "core/base/pattern.h"
#include "core/base/strings.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace sw {

namespace {

constexpr double kLargestWholeNumber = 9e15;

/// A null for anything that is not flat JSON, so that no text can nest deeply.
Json parseQuietly(std::string_view text)
{
    if (std::ranges::count_if(text, [](char c) { return c == '[' || c == '{'; }) > kMaxJsonDepth)
        return {};
    Json value = Json::parse(text, nullptr, false);
    return value.is_discarded() ? Json() : value;
}

std::optional<double> numberOf(const Json& value)
{
    const Json number = value.is_string() ? parseQuietly(stringOf(value)) : value;
    return number.is_number() ? std::optional(number.get<double>()) : std::nullopt;
}

std::optional<Json> wholeNumberOf(const Json& value)
{
    const auto number = numberOf(value);
    if (!number || std::floor(*number) != *number || std::abs(*number) > kLargestWholeNumber)
        return std::nullopt;
    return Json(static_cast<std::int64_t>(*number));
}

std::optional<Json> stringValueOf(const Json& value)
{
    return value.is_string() ? std::optional<Json>(value) : std::nullopt;
}

std::optional<Json> listOf(const Json& value, std::optional<Json> (*convert)(const Json&))
{
    if (!value.is_array())
        return std::nullopt;
    Json list = Json::array();
    for (const Json& entry : value) {
        auto converted = convert(entry);
        if (!converted)
            return std::nullopt;
        list.push_back(std::move(*converted));
    }
    return list;
}

std::optional<Json> booleanOf(const Json& value)
{
    const std::string word = lowerCase(formatValue(value));
    if (word == "true" || word == "yes" || word == "1")
        return Json(true);
    if (word == "false" || word == "no" || word == "0")
        return Json(false);
    return std::nullopt;
}

Json wordsOf(std::string_view text)
{
    Json words = Json::array();
    for (const std::string_view word : split(text, " \t\r\n,;[]()\"'"))
        words.push_back(word);
    return words;
}

/// `S`, `sliding` and `SSSSF` all spell layer types.
Json layerTypesOf(std::string_view text)
{
    const std::map<char, std::string> types = {
        {'s', kSlidingAttention}, {'f', kFullAttention}, {'l', "linear_attention"}};
    Json layers = Json::array();
    for (const std::string& word : stringsOf(wordsOf(lowerCase(text)))) {
        const auto type = types.find(word.front());
        if (type != types.end() && word.size() > 2 && type->second.starts_with(word)) {
            layers.push_back(type->second);
        } else if (word.find_first_not_of("sfl") == std::string::npos) {
            for (const char letter : word)
                layers.push_back(types.at(letter));
        } else {
            layers.push_back(word);
        }
    }
    return layers;
}

/// `10,000,000` and `10_000_000` as plain digits; any other text as it is.
std::string withoutDigitGroups(std::string_view text)
{
    static const Pattern grouped(R"(\d{1,3}([,_ ])\d{3}(\1\d{3})*$)");
    std::string plain(text);
    if (grouped.matches(text).value_or(false))
        std::erase_if(plain, [](char c) { return !isDigit(c); });
    return plain;
}

Text expectedForm(const FieldSpec& spec)
{
    switch (spec.type) {
    case FieldType::Integer: return say("a whole number");
    case FieldType::Number:
    case FieldType::Real: return say("a number above zero");
    case FieldType::Boolean: return say("true or false");
    case FieldType::String: return say("a name");
    case FieldType::Strings: return say("a list of names");
    case FieldType::Integers: return say("a list of whole numbers, such as 1,16,31");
    case FieldType::TokenIds: return say("a token id or a list of them");
    case FieldType::LayerTypes: return say("a list of layer types, such as sliding,sliding,full");
    case FieldType::Object: break;
    }
    return say("a JSON object");
}

} // namespace

std::optional<Json> coerceValue(const FieldSpec& spec, const Json& value)
{
    if (value.is_null())
        return spec.isNullable ? std::optional<Json>(Json()) : std::nullopt;
    const auto number = numberOf(value);
    switch (spec.type) {
    case FieldType::Integer: return wholeNumberOf(value);
    case FieldType::Number: return number ? std::optional<Json>(wholeNumberOf(value).value_or(*number)) : std::nullopt;
    case FieldType::Real: return number ? std::optional<Json>(Json(*number)) : std::nullopt;
    case FieldType::Boolean: return booleanOf(value);
    case FieldType::String: return stringValueOf(value);
    case FieldType::Strings:
    case FieldType::LayerTypes: return listOf(value, stringValueOf);
    case FieldType::Integers: return listOf(value, wholeNumberOf);
    case FieldType::TokenIds: return value.is_array() ? listOf(value, wholeNumberOf) : wholeNumberOf(value);
    case FieldType::Object: break;
    }
    return value.is_object() ? std::optional<Json>(value) : std::nullopt;
}

Json parseValue(const FieldSpec& spec, std::string_view text)
{
    text = trimmed(text);
    if (spec.isNullable && (lowerCase(text) == "none" || text == "null"))
        return {};
    const bool isList = spec.type == FieldType::Strings || spec.type == FieldType::Integers ||
                        (spec.type == FieldType::TokenIds && text.find_first_of(",[ ") != std::string_view::npos);
    Json value = isList || spec.type == FieldType::String ? std::string(text) : withoutDigitGroups(text);
    if (spec.type == FieldType::LayerTypes)
        value = layerTypesOf(text);
    else if (isList)
        value = wordsOf(text);
    else if (const Json object = parseQuietly(text); spec.type == FieldType::Object && object.is_object())
        value = object;
    return coerceValue(spec, value).value_or(Json(text));
}

std::string formatValue(const Json& value)
{
    if (value.is_null())
        return "none";
    if (value.is_string())
        return stringOf(value);
    if (value.is_binary())
        return {value.get_binary().begin(), value.get_binary().end()};
    if (!value.is_array())
        return dumpJson(value);
    std::vector<std::string> parts;
    for (const Json& entry : value)
        parts.push_back(formatValue(entry));
    return join(parts, ",");
}

std::string summariseValue(const Json& value)
{
    constexpr std::size_t kMostParts = 12;
    constexpr std::size_t kMostCharacters = 400;
    if (!value.is_array())
        return printable(formatValue(value).substr(0, kMostCharacters));
    std::vector<std::string> parts;
    auto run = value.begin();
    while (run != value.end() && parts.size() < kMostParts) {
        const auto end = run->is_string()
                             ? std::find_if(run, value.end(), [&](const Json& other) { return other != *run; })
                             : run + 1;
        std::string name = summariseValue(*run);
        if (name.ends_with("_attention"))
            name = fmt::format("{} {}", end - run, name.substr(0, name.rfind('_')));
        else if (end - run > 1)
            name = fmt::format("{} × {}", end - run, name);
        parts.push_back(std::move(name));
        run = end;
    }
    if (run != value.end())
        parts.emplace_back("…");
    return parts.empty() ? "[]" : join(parts, ", ");
}

Text valueProblem(const FieldSpec& spec, const Json& value)
{
    const bool isFraction = spec.type == FieldType::Number || spec.type == FieldType::Real;
    if (coerceValue(spec, value) != value || (isFraction && value.is_number() && value <= 0) ||
        (value.is_string() && stringOf(value).empty()))
        return say("%1 must be %2, not “%3”.", spec.key, expectedForm(spec), summariseValue(value));
    if (!spec.choices.empty()) {
        for (const Json& entry : value) {
            if (std::ranges::find(spec.choices, stringOf(entry)) == spec.choices.end())
                return say("%1 takes only %2, not “%3”.", spec.key, join(spec.choices, ", "), summariseValue(entry));
        }
    }
    if (isFraction || value.is_object())
        return {};
    for (const Json& entry : value) {
        if (entry.is_number() && entry < spec.minimum)
            return say("%1 must be at least %2, not %3.", spec.key, spec.minimum, formatValue(entry));
        if (entry.is_number() && entry > spec.maximum)
            return say("%1 must be at most %2, not %3.", spec.key, spec.maximum, formatValue(entry));
    }
    return {};
}

Json shiftedIds(Json ids, std::int64_t offset)
{
    if (offset == 0 || !ids.is_array())
        return ids;
    for (Json& id : ids)
        id = integerOf(id).value_or(0) + offset;
    return ids;
}

} // namespace sw
