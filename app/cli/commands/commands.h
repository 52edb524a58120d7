#pragma once

#include "app/cli/frame/command.h"

namespace sw::cli {

Command listCommand();
Command overviewCommand();
Command inferCommand();
Command exportCommand();
Command checkCommand();
Command launchCommand();
Command statsCommand();
Command diffCommand();
Command repairCommand();

inline std::vector<Command> commands()
{
    return {listCommand(),   overviewCommand(), inferCommand(), exportCommand(), checkCommand(),
            launchCommand(), statsCommand(),    diffCommand(),  repairCommand()};
}

} // namespace sw::cli
