#include "core/base/job.h"

#include "core/base/jobscope.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>

namespace sw {

Finding cancellation()
{
    return Finding::error("cancelled", say("Cancelled."), {});
}

Finding failureFrom(const std::exception& error)
{
    if (dynamic_cast<const std::bad_alloc*>(&error))
        return Finding::error("out-of-memory", say("There is not enough memory for this checkpoint."),
                              say("Free some memory, or raise the limit."));
    return Finding::error("internal-error", say("Shapewright failed unexpectedly: %1.", error.what()),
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
    JobScope* const caller = JobScope::current();
    const auto drain = [&] {
        const JobScope scope(job, caller);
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

} // namespace sw
