#pragma once

#include "core/inference/families/drafters/drafterconfig.h"
#include "core/inference/fields/fieldresolver.h"

namespace sw {

/// Every fault of an existing drafter config, by the rules of `engine`.
Findings auditDrafterConfig(const Family& family, const DrafterConfig& config, const FieldResolver& resolver,
                            const Fields& fields, const Engine* engine);

} // namespace sw
