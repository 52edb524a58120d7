#pragma once

#include "app/cli/frame/command.h"

namespace sw::usage {

/// A command line, as its manual page and its completions need it.
struct Program {
    std::string name;
    /// Those that come before any command.
    std::vector<cli::Option> options;
    std::vector<cli::Command> commands;
};

Program cliProgram();
Program windowProgram();

enum class ValueKind { None, Text, Choice, Path, Folder };

ValueKind valueKindOf(const cli::Option& option);
bool isPositional(const cli::Option& option);
/// As in "-o" and "--output".
std::vector<std::string> namesOf(const cli::Option& option);

/// `text` with `escape` before each of `specials`.
std::string escaped(std::string_view text, std::string_view specials, std::string_view escape = "\\");

} // namespace sw::usage
