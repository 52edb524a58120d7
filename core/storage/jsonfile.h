#pragma once

#include "core/base/json/json.h"
#include "core/storage/location.h"

namespace sw {

constexpr std::uint64_t kMaxConfigBytes = 16'000'000;

/// A small JSON object, read as people save it.
struct JsonFile {
    Location location;
    Json content;
    /// What the file has that strict JSON forbids, and that engines therefore reject.
    std::vector<Text> irregularities;
};

/// The text is UTF-8, or whatever its byte-order mark says. Comments and trailing commas are accepted.
/// Anything but an object fails with `bad-config`; `name` is for that message.
Result<JsonFile> parseJsonFile(std::string_view bytes, const std::string& name);
Result<JsonFile> readJsonFile(const Location& location, const Job& job);
/// JSON Lines: each line is read as such a file would be. Blank lines give null, so that line numbers hold.
Result<std::vector<Json>> parseJsonLines(std::string_view bytes, const std::string& name);
/// The content of a file that the work can do without; null if it is absent or faulty.
Result<Json> readOptionalJson(const Location& location, const Job& job);

/// The bytes of a config: two-space indent and a final newline.
std::string formatJsonFile(const Json& content);

} // namespace sw
