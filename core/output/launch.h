#pragma once

#include "core/output/configexport.h"

namespace sw {

struct LaunchOptions {
    /// A folder that was made for the checkpoint, if any.
    Location bundle;
    /// As the server sees them. An empty one is the path that we know.
    LaunchPaths serverPaths;
    std::uint64_t tensorParallelSize = 1;
};

/// Why an engine cannot load the checkpoint's own folder; empty if it can. Null asks for the main engines.
Text folderObstacle(const Analysis& analysis, const Engine* engine);

/// The commands that serve the checkpoint with `engine`.
/// A folder or a target that is not known yet appears as a word in capitals, with a note.
Result<LaunchPlan> planLaunch(const ExportSource& source, const Engine& engine, const LaunchOptions& options = {});

/// One word for a POSIX shell.
std::string shellQuote(std::string_view word);
enum class LineBreaks { AfterSteps, BeforeOptions };
/// The steps as shell lines.
std::string shellCommand(const LaunchPlan& plan, LineBreaks breaks = LineBreaks::AfterSteps);
/// Writes a script that runs them, and hands its own arguments to the last. Only a script is ever replaced.
Result<void> writeScript(const LaunchPlan& plan, const Location& file, Replace replace, const Job& job);

} // namespace sw
