#pragma once

#include "app/cli/frame/command.h"

namespace sw::cli {

Command listCommand();
Command inferCommand();
Command exportCommand();
Command checkCommand();
Command launchCommand();
Command statsCommand();
Command diffCommand();

inline std::vector<Command> commands()
{
    return {listCommand(),   inferCommand(), exportCommand(), checkCommand(),
            launchCommand(), statsCommand(), diffCommand()};
}

} // namespace sw::cli
