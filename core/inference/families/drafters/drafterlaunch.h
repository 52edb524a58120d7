#pragma once

#include "core/inference/families/drafters/family.h"

namespace sw {

/// The commands that serve a drafter with `engine`.
Result<LaunchPlan> planDrafterLaunch(const Family& family, const Resolution& resolution, const Engine& engine,
                                     const LaunchPaths& paths);

} // namespace sw
