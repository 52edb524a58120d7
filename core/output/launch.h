#pragma once

#include "core/output/configexport.h"

namespace sw {

/// The commands that serve the checkpoint with `engine`. `bundle` is a folder that was made for it, if any.
/// A folder or a target that is not known yet appears as a word in capitals, with a note.
Result<LaunchPlan> planLaunch(const ExportSource& source, const Engine& engine, const Location& bundle = {});

/// One word for a POSIX shell.
std::string shellQuote(std::string_view word);
/// The steps as shell lines.
std::string shellCommand(const LaunchPlan& plan);

} // namespace sw
