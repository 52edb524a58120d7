#include "core/inference/records/record.h"

#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {
namespace {

constexpr std::int64_t kLargestCount = 1 << 30;

Json translatedValue(const Json& value, const Json& meanings)
{
    const auto one = [&](const Json& word) {
        return meanings.value(word.is_string() ? stringOf(word) : dumpJson(word), Json());
    };
    if (!value.is_array())
        return one(value);
    Json values = Json::array();
    std::transform(value.begin(), value.end(), std::back_inserter(values), one);
    return values;
}

/// The field's value, for what the file has.
Json inFieldTerms(Json value, const Json& entry, const Json& content)
{
    const auto number = [&](const char* key) {
        const Json& given = valueAt(entry, key);
        return integerOf(given.is_string() ? valueAt(content, stringOf(given)) : given);
    };

    const auto isCount = [](std::optional<std::int64_t> count) { return count >= 0 && count < kLargestCount; };
    if (entry.contains("means"))
        return translatedValue(value, entry["means"]);
    if (entry.contains("over"))
        return isCount(integerOf(value)) && number("over") > 0
                   ? Json(value.get<double>() / static_cast<double>(*number("over")))
                   : Json();
    if (entry.contains("list") && value.is_number())
        value = Json::array({value});
    if (number("first") && value.is_array() && std::ssize(value) > *number("first"))
        value.erase(value.begin() + *number("first"), value.end());
    for (Json& item : value) {
        if (isCount(number("minus")) && isCount(integerOf(item)))
            item = *integerOf(item) - *number("minus");
    }
    return value;
}

std::string shownPath(const std::string& path, const Record::Source& source)
{
    return path.starts_with("model.") && !source.ownPrefix.empty() ? source.ownPrefix + path.substr(5) : path;
}

Claim readValue(const Json& entry, const Record::Source& source)
{
    if (entry.contains("object")) {
        Json object = Json::object();
        for (const auto& member : entry["object"].items()) {
            if (const Json& value = valueAt(source.content, stringOf(member.value())); !value.is_null())
                object[member.key()] = value;
        }
        return {object, Origin::Config, say("Read from %1.", source.file)};
    }
    for (const std::string& path : stringsOf(entry["read"])) {
        const Json& written = valueAt(source.content, path);
        if (Json value = written.is_null() ? Json() : inFieldTerms(written, entry, source.content); !value.is_null()) {
            return {std::move(value), Origin::Config,
                    sentences({say("Read from %1, where %2 is %3.", source.file, shownPath(path, source),
                                   summariseValue(written)),
                               valueAt(entry, "minus") == 1 ? say("That file counts the layers one higher.") : Text(),
                               valueAt(entry, "default") == written
                                   ? say("A converter also writes this value where the config had none.")
                                   : Text()})};
        }
    }
    return {};
}

} // namespace

void Record::take(const Json& entries, const Source& source)
{
    for (const Json& entry : entries) {
        expectKeys(entry, "key when read object minus over first list means default absent value compute why guess");
        const std::string key = stringOf(entry["key"]);
        if (values.contains(key) || !holds(valueAt(entry, "when"), source.content))
            continue;
        if (!entry.contains("read") && !entry.contains("object")) {
            Json rule = entry;
            for (const char* own : {"key", "when", "guess"})
                rule.erase(own);
            const Text why = entry.contains("why") ? say(stringOf(entry["why"]), source.file)
                                                   : say("It follows from the header of %1.", source.file);
            values[key] = {{{}, entry.contains("guess") ? Origin::Guess : Origin::Config, why},
                           Rule::listFromJson(Json::array({rule})).front(),
                           source.file};
        } else if (Claim claim = readValue(entry, source); claim.isKnown()) {
            values[key] = {std::move(claim), std::nullopt, source.file};
        } else if (entry.contains("absent")) {
            findings.push_back(
                Finding::error(
                    Code::ConfigMissingKey,
                    sentences({say("%1 lacks %2.", source.file, shownPath(stringOf(entry["read"].front()), source)),
                               say(stringOf(entry["absent"]))}),
                    say("Export a config for the weights that it was made from, and convert them again."))
                    .inFile(source.file)
                    .onField(key));
        }
    }
}

} // namespace sw
