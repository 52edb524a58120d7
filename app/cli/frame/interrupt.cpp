#include "app/cli/frame/interrupt.h"

#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>

namespace sw::cli {

namespace {

constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};
std::atomic<int> caughtSignal = 0;

void noteSignal(int number)
{
    caughtSignal = number;
    // A second one kills at once.
    std::signal(number, SIG_DFL);
}

} // namespace

// A handler may do almost nothing, so a thread passes the signal on.
InterruptGuard::InterruptGuard()
    : m_watcher([this](const std::stop_token& done) {
          std::mutex mutex;
          std::condition_variable_any wake;
          std::unique_lock lock(mutex);
          while (caughtSignal == 0 && !done.stop_requested())
              wake.wait_for(lock, done, std::chrono::milliseconds(20), [] { return false; });
          if (caughtSignal != 0)
              m_source.request_stop();
      })
{
    for (const int number : kSignals) {
        // Under nohup a signal is ignored, and must stay so.
        if (std::signal(number, noteSignal) == SIG_IGN)
            std::signal(number, SIG_IGN);
    }
}

InterruptGuard::~InterruptGuard()
{
    for (const int number : kSignals) {
        if (std::signal(number, SIG_DFL) == SIG_IGN)
            std::signal(number, SIG_IGN);
    }
}

void InterruptGuard::raiseIfInterrupted()
{
    if (caughtSignal != 0)
        std::raise(caughtSignal);
}

} // namespace sw::cli
