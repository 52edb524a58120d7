#pragma once

#include "core/drafters/family.h"

namespace sw {

/// The commands that serve a drafter with `engine`, which is not `Any`.
Result<LaunchPlan> planDrafterLaunch(const Family& family, const Resolution& resolution, Engine engine,
                                     const LaunchPaths& paths);

/// The sizes at which vLLM and SGLang can split these heads and this MLP.
std::vector<std::uint64_t> tensorParallelSizes(std::uint64_t heads, std::uint64_t keyValueHeads,
                                               std::uint64_t mlpWidth);

} // namespace sw
