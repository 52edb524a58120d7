#pragma once

#include "core/inference/families/drafters/family.h"

namespace sw {

/// The one writer of drafter configs, in `resolution.format`. Where `existing` is in that format, it changes only the
/// keys whose values differ from the resolution's, and adds those that some engine lacks.
Result<Json> composeDrafterConfig(const Family& family, const Resolution& resolution, const Json& existing);

/// The keys of a config that mean nothing to the family, as a native config has them.
Json keysUnknownTo(const Family& family, const Json& config);

} // namespace sw
