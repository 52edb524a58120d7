#pragma once

#include "core/base/json/json.h"

namespace sw {

/// The first document as JSON, with null for each alias. Nothing if it is not YAML, or is nested too deeply.
std::optional<Json> parseYaml(std::string_view text);

/// A word as the number, boolean or null that it spells, and otherwise as a string.
Json scalarOf(std::string_view word);

} // namespace sw
