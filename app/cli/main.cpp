#include "app/cli/commands/commands.h"
#include "app/cli/frame/interrupt.h"
#include "core/base/system/system.h"
#include "core/storage/local/localstorage.h"

#include <cstdlib>
#include <iostream>

int main(int argc, char** argv)
{
    sw::growHeapInLargeSteps();
    sw::handleResourceLimits();
    std::ios::sync_with_stdio(false);
    const bool isPlain = !sw::environmentValue("NO_COLOR").empty() || sw::environmentValue("TERM") == "dumb";
    const sw::cli::Streams streams{std::cout, std::cerr, !isPlain && sw::isTerminal(stdout),
                                   !isPlain && sw::isTerminal(stderr)};
    std::shared_ptr<const void> spent;
    const int status =
        sw::cli::run(sw::cli::commands(), {argv + 1, argv + argc}, streams, sw::userConfigFolder(), &spent);
    sw::cli::InterruptGuard::raiseIfInterrupted();
    std::exit(status); // Unlike a return, this leaves `spent` to the system.
}
