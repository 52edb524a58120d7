#pragma once

#include "core/files/location.h"

namespace sw {

/// The path that opens the built-in example.
constexpr std::string_view kExamplePath = "example:";

/// Turns a path as a user types it into a location. Safe from any thread.
class Locator {
public:
    Result<Location> locate(const std::string& path, const Job& job = {}) const;
};

} // namespace sw
