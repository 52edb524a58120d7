#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <functional>
#include <stop_token>

namespace sw {

/// How a caller watches and cancels slow work.
struct Job {
    std::stop_token stop;
    /// Called from any thread.
    std::function<void(std::uint64_t done, std::uint64_t total)> onProgress;

    bool cancelled() const { return stop.stop_requested(); }
    void report(std::uint64_t done, std::uint64_t total) const
    {
        if (onProgress)
            onProgress(done, total);
    }
    /// For a step that starts `before` units into `total`. This job must outlive it.
    Job part(std::uint64_t before, std::uint64_t total) const
    {
        return {stop, [this, before, total](std::uint64_t done, std::uint64_t) { report(before + done, total); }};
    }
};

/// The error of work that its caller cancelled.
Finding cancellation();

/// The error for an exception that ended some work, so that no front end has to crash.
Finding failureFrom(const std::exception& error);

unsigned coreCount();

/// Calls `work` for each index below `count`, in order, on up to `threads` threads. `worker` is below `threads`, and is
/// the same for all calls on one thread. It stops at the first error, and returns that or the cancellation. The first
/// exception of any call reaches the caller.
Result<void> tryInParallel(std::size_t count, unsigned threads, const Job& job,
                           const std::function<Result<void>(std::size_t index, unsigned worker)>& work);

} // namespace sw
