#pragma once

#include "core/inference/families/drafters/family.h"

namespace sw {

/// The commands that serve a drafter with `engine`.
Result<LaunchPlan> planDrafterLaunch(const Family& family, const Resolution& resolution, const Engine& engine,
                                     const LaunchPaths& paths);

/// The sizes at which vLLM and SGLang can split these heads and this MLP.
std::vector<std::uint64_t> tensorParallelSizes(std::uint64_t heads, std::uint64_t keyValueHeads,
                                               std::uint64_t mlpWidth);

} // namespace sw
