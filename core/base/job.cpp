#include "core/base/job.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>

namespace sw {

Finding cancellation()
{
    return Finding::error(Code::Cancelled, say("Cancelled."), {});
}

Finding failureFrom(const std::exception& error)
{
    if (dynamic_cast<const std::bad_alloc*>(&error))
        return Finding::error(Code::OutOfMemory, say("There is not enough memory for this checkpoint."),
                              say("Free some memory, or raise the limit."));
    return Finding::error(Code::InternalError, say("Shapewright failed unexpectedly: %1.", error.what()),
                          say("Please report it, with the input that caused it."));
}

unsigned coreCount()
{
    return std::max(1U, std::thread::hardware_concurrency());
}

void parallelFor(std::size_t count, unsigned threads, const Job& job, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::once_flag failed;
    std::exception_ptr failure;

    const auto drain = [&] {
        try {
            for (std::size_t index = next++; index < count && !job.cancelled(); index = next++)
                work(index);
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> workers;
        try {
            while (workers.size() + 1 < std::min<std::size_t>(threads, count))
                workers.emplace_back(drain);
        } catch (const std::system_error&) {
            // The system allows no more threads; those running share the work.
        }
        drain();
    }
    if (failure)
        std::rethrow_exception(failure);
}

Result<void> tryInParallel(std::size_t count, unsigned threads, const Job& job,
                           const std::function<Result<void>(std::size_t)>& work)
{
    std::atomic<bool> hasFailed = false;
    Result<void> outcome;
    parallelFor(count, threads, job, [&](std::size_t index) {
        if (auto done = hasFailed ? Result<void>() : work(index); !done && !hasFailed.exchange(true))
            outcome = std::move(done);
    });
    return job.cancelled() ? fail(cancellation()) : outcome;
}

} // namespace sw
