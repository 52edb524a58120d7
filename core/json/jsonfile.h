#pragma once

#include "core/files/location.h"
#include "core/json/json.h"

namespace sw {

constexpr std::uint64_t kMaxConfigBytes = 16'000'000;

/// A small JSON object, read as people save it.
struct JsonFile {
    Location location;
    Json content;
    /// What the file has that strict JSON forbids, and that engines therefore reject.
    std::vector<Text> irregularities;
};

/// Accepts a byte-order mark, UTF-16 and UTF-32, Windows-1252, comments and trailing commas.
/// Anything but an object fails with `bad-config`; `name` is for that message.
Result<JsonFile> parseJsonFile(std::string_view bytes, const std::string& name);
Result<JsonFile> readJsonFile(const Location& location);

/// The bytes of a config: two-space indent and a final newline.
std::string formatJsonFile(const Json& content);

} // namespace sw
