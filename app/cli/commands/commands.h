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
Command recordCommand();
Command measureCommand();

inline std::vector<Command> commands()
{
    return {listCommand(),  overviewCommand(), inferCommand(),  exportCommand(), checkCommand(),  launchCommand(),
            statsCommand(), diffCommand(),     repairCommand(), recordCommand(), measureCommand()};
}

} // namespace sw::cli
