#include "core/base/jobscope.h"

#include <utility>

namespace sw {

namespace {

thread_local JobScope* innermostScope = nullptr;

} // namespace

JobScope::JobScope(const Job& job, JobScope* outer)
    : m_outer(outer), m_previous(std::exchange(innermostScope, this)),
      m_stop(job.stop.stop_possible() || !outer ? job.stop : outer->m_stop)
{
}

JobScope::~JobScope()
{
    innermostScope = m_previous;
}

JobScope* JobScope::current()
{
    return innermostScope;
}

std::stop_token JobScope::stopToken()
{
    return innermostScope ? innermostScope->m_stop : std::stop_token();
}

Finding JobScope::noteOutage(Finding cause)
{
    for (JobScope* scope = innermostScope; scope; scope = scope->m_outer)
        std::call_once(scope->m_noted, [&] { scope->m_outage = cause; });
    return cause;
}

} // namespace sw
