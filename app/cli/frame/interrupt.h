#pragma once

#include <thread>

namespace sw::cli {

/// While one exists, Ctrl+C and SIGTERM cancel the work instead of killing the program, so that it can clean up.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    std::stop_token token() const { return m_source.get_token(); }

    /// Ends the program by the signal that a guard caught, as the calling shell expects.
    static void raiseIfInterrupted();

private:
    std::stop_source m_source;
    std::jthread m_watcher;
};

} // namespace sw::cli
