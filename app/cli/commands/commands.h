#pragma once

#include "app/cli/frame/command.h"

namespace sw::cli {

Command listCommand();
Command overviewCommand();
Command inferCommand();
Command exportCommand();
Command checkCommand();
Command launchCommand();
Command repairCommand();

inline std::vector<Command> commands()
{
    return {listCommand(), overviewCommand(), inferCommand(), exportCommand(), checkCommand(), launchCommand(), repairCommand()};
}

} // namespace sw::cli
