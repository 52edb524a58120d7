#pragma once

#include "core/base/job.h"

#include <mutex>

namespace sw {

/// Ties a job to the network calls that this thread makes while the scope lives. They lie under code that does not
/// know where its files are, which passes no job down, and takes an optional file that it cannot read as absent.
class JobScope {
public:
    /// Cancelling `job`, or without one that of `outer`, ends a call that is waiting.
    explicit JobScope(const Job& job = {}, JobScope* outer = current());
    JobScope(const JobScope&) = delete;
    JobScope& operator=(const JobScope&) = delete;
    ~JobScope();

    /// `result`, unless a call in this scope went unanswered: work with such a gap must not be used.
    template <typename Value>
    Result<Value> checked(Result<Value> result) const
    {
        return m_outage ? fail(*m_outage) : std::move(result);
    }

    /// The innermost scope of this thread, if any.
    static JobScope* current();
    static std::stop_token stopToken();
    /// Tells every scope around this call that it went unanswered, and returns `cause`.
    static Finding noteOutage(Finding cause);

private:
    JobScope* const m_outer;
    JobScope* const m_previous;
    const std::stop_token m_stop;
    std::once_flag m_noted;
    std::optional<Finding> m_outage;
};

} // namespace sw
