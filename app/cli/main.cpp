#include "app/cli/commands/commands.h"
#include "app/cli/frame/interrupt.h"
#include "core/files/localfiles.h"

#include <cstdlib>
#include <iostream>

#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc, char** argv)
{
#ifdef __GLIBC__
    // Growing the heap in the default small steps takes a fifteenth of the time of a large listing.
    mallopt(M_TOP_PAD, 16 << 20);
#endif
    std::ios::sync_with_stdio(false);
    const char* terminal = std::getenv("TERM");
    const char* noColour = std::getenv("NO_COLOR");
    const bool isPlain = (noColour && *noColour) || (terminal && std::string_view(terminal) == "dumb");
    const sw::cli::Streams streams{std::cout, std::cerr, !isPlain && isatty(STDOUT_FILENO) != 0,
                                   !isPlain && isatty(STDERR_FILENO) != 0};
    const int status = sw::cli::run(sw::cli::commands(), {argv + 1, argv + argc}, streams, sw::userConfigFolder());
    sw::cli::InterruptGuard::raiseIfInterrupted();
    return status;
}
