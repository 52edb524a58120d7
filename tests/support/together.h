#pragma once

#include "core/base/job.h"

namespace sw::test {

/// Calls `work` with each index below `count`, each on a thread of its own.
inline void runTogether(unsigned count, const std::function<void(std::size_t)>& work)
{
    (void)tryInParallel(count, count, {}, [&](std::size_t index, unsigned) {
        work(index);
        return Result<void>();
    });
}

} // namespace sw::test
