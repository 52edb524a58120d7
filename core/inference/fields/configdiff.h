#pragma once

#include "core/base/json/json.h"

namespace sw {

/// One key that differs. A side without a value lacks the key.
struct ConfigDifference {
    std::string path;
    std::optional<Json> before;
    std::optional<Json> after;
};

/// Key by key, into nested objects; a list counts as one value.
std::vector<ConfigDifference> diffConfigs(const Json& before, const Json& after);

} // namespace sw
