#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sw {

/// Keys are sorted, as transformers writes them.
using Json = nlohmann::json;

constexpr int kMaxJsonDepth = 64;

/// For functions that return a reference.
inline const Json& nullJson()
{
    static const Json null;
    return null;
}

// A path is keys joined by dots, such as "dflash_config.block_size".

/// Null where the path leads nowhere.
const Json* findPath(const Json& root, std::string_view path);
/// The value at the path, or a JSON null.
const Json& valueAt(const Json& root, std::string_view path);
/// Replaces anything on the way that is not an object.
void setPath(Json& root, std::string_view path, Json value);
/// Also removes the objects that this leaves empty.
void erasePath(Json& root, std::string_view path);

/// Gives `base` the values of `over`, into nested objects. nlohmann's `update` throws where the two differ in kind.
void overlay(Json& base, const Json& over);

std::optional<std::int64_t> integerOf(const Json& value);
/// Empty unless the value is a string.
std::string stringOf(const Json& value);
/// The strings of an array.
std::vector<std::string> stringsOf(const Json& value);

/// Python reads and writes NaN and Infinity, which JSON lacks. Such a number is kept as its text, in a value that is
/// neither a number nor a string.
Json verbatimNumber(std::string_view text);
/// Replaces each verbatim number in `root` with the string of `prefix` and its text.
void quoteVerbatimNumbers(Json& root, const std::string& prefix = {});

/// Strict JSON, in which a verbatim number is a string. Never throws: broken UTF-8, which a path may hold, is replaced.
std::string dumpJson(const Json& value, int indent = -1);

/// A file of `resources/`.
Json parseResource(std::string_view name);
/// For objects of `resources/`. Throws at a key that is not among the words of `known`, so that a typo cannot pass.
void expectKeys(const Json& object, std::string_view known);
/// For words of `resources/`. The place of `word` among the words of `known`; it throws at any other.
std::size_t placeOfWord(std::string_view word, std::string_view known);
/// `known` names the enumerators in their order.
template <typename Enum>
Enum enumNamed(std::string_view word, std::string_view known)
{
    return static_cast<Enum>(placeOfWord(word, known));
}

/// One key that differs. A side without a value lacks the key.
struct ConfigDifference {
    std::string path;
    std::optional<Json> before;
    std::optional<Json> after;
};

/// Key by key, into nested objects; a list counts as one value.
std::vector<ConfigDifference> diffConfigs(const Json& before, const Json& after);

} // namespace sw
