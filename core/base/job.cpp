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

Result<void> tryInParallel(std::size_t count, unsigned threads, const Job& job,
                           const std::function<Result<void>(std::size_t index, unsigned worker)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> hasFailed = false;
    Result<void> outcome;
    std::once_flag hasThrown;
    std::exception_ptr exception;
    const auto drain = [&](unsigned worker) {
        try {
            for (std::size_t index = 0; !hasFailed && !job.cancelled() && (index = next++) < count;) {
                if (auto done = work(index, worker); !done && !hasFailed.exchange(true))
                    outcome = std::move(done);
            }
        } catch (...) {
            hasFailed = true;
            std::call_once(hasThrown, [&] { exception = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> workers;
        try {
            for (unsigned worker = 1; worker < std::min<std::size_t>(threads, count); ++worker)
                workers.emplace_back(drain, worker);
        } catch (const std::system_error&) {
            // The system allows no more threads; those running share the work.
        }
        drain(0);
    }
    if (exception)
        std::rethrow_exception(exception);
    return job.cancelled() ? fail(cancellation()) : outcome;
}

} // namespace sw
