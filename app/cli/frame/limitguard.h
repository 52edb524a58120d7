#pragma once

#include "app/cli/frame/command.h"

#include <exception>
#include <new>

namespace sw::cli {

/// While one exists, a limit on memory ends in an error like any other, and not in a crash.
/// An allocation can fail where no handler sees it: freeing a JSON tree needs memory, in a destructor.
class LimitGuard {
public:
    LimitGuard(const Streams& streams, bool wantsJson);
    LimitGuard(const LimitGuard&) = delete;
    LimitGuard& operator=(const LimitGuard&) = delete;
    ~LimitGuard();

private:
    [[noreturn]] static void terminate();

    Streams m_streams;
    // Made in advance, since there will be no memory to make them with.
    std::string m_message;
    std::string m_reply;
    std::new_handler m_previousNewHandler;
    std::terminate_handler m_previousTerminateHandler;
};

} // namespace sw::cli
