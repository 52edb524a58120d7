#pragma once

#include "core/base/json/json.h"

#include <functional>

namespace sw {

/// Puts a family of any kind together from its parts, which `partNamed` supplies. A part follows the parts that it
/// lists. Throws at a key that no part may have. `docs/extending/families.md` describes the keys.
Json assembleFamily(const std::vector<std::string>& parts, const std::function<Json(const std::string&)>& partNamed);

} // namespace sw
