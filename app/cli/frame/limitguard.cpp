#include "app/cli/frame/limitguard.h"

#include "app/cli/frame/invocation.h"

#include <atomic>
#include <sstream>

namespace sw::cli {

namespace {

const LimitGuard* activeLimitGuard = nullptr;
std::atomic<bool> memoryRanOut = false;

void noteFailedAllocation()
{
    memoryRanOut = true;
    throw std::bad_alloc();
}

} // namespace

LimitGuard::LimitGuard(const Streams& streams, bool wantsJson) : m_streams(streams)
{
    const Finding finding = failureFrom(std::bad_alloc());
    std::ostringstream message;
    Terminal(message, streams.errIsTerminal).finding(finding);
    m_message = message.str();
    if (wantsJson)
        m_reply = dumpJson(replyAbout(nullptr, {finding}), 2) + '\n';

    activeLimitGuard = this;
    m_previousNewHandler = std::set_new_handler(noteFailedAllocation);
    m_previousTerminateHandler = std::set_terminate(terminate);
}

LimitGuard::~LimitGuard()
{
    std::set_terminate(m_previousTerminateHandler);
    std::set_new_handler(m_previousNewHandler);
    activeLimitGuard = nullptr;
}

void LimitGuard::terminate()
{
    const LimitGuard& guard = *activeLimitGuard;
    if (!memoryRanOut)
        guard.m_previousTerminateHandler();
    guard.m_streams.err << guard.m_message << std::flush;
    guard.m_streams.out << guard.m_reply << std::flush;
    std::_Exit(static_cast<int>(Status::Failed));
}

} // namespace sw::cli
