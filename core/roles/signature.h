#pragma once

#include "core/json/json.h"
#include "core/roles/namepatterns.h"

namespace sw {

/// Whether the names hold each part in the row's `all`, one in its `any` and none in its `none`.
bool fitsSignature(const NamePatterns& names, const Json& row);

} // namespace sw
