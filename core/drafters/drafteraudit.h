#pragma once

#include "core/drafters/drafterconfig.h"
#include "core/model/fieldresolver.h"

namespace sw {

/// Every fault of an existing drafter config, by the rules of `engine`.
Findings auditDrafterConfig(const Family& family, const DrafterConfig& config, const FieldResolver& resolver,
                            const Fields& fields, Engine engine);

/// Whether the engine reads this family's configs in the speculators format.
bool readsSpeculators(const Family& family, Engine engine);

} // namespace sw
