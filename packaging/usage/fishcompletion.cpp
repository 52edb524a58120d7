#include "core/base/strings.h"
#include "packaging/usage/completions.h"

namespace sw::usage {

namespace {

std::string fishWord(std::string_view text)
{
    return '\'' + escaped(text, "'\\") + '\'';
}

std::string fishValue(const cli::Option& option)
{
    switch (valueKindOf(option)) {
    case ValueKind::None: return "";
    case ValueKind::Choice: return " -x -a " + fishWord(join(option.choices, " "));
    case ValueKind::Path: return " -r -F";
    case ValueKind::Folder: return " -x -a '(__fish_complete_directories)'";
    default: return " -x";
    }
}

std::string fishOptions(const std::string& lineStart, const std::vector<cli::Option>& options)
{
    std::string lines;
    for (const cli::Option& option : options) {
        if (isPositional(option))
            continue;
        lines += lineStart;
        for (const std::string& name : namesOf(option))
            lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        lines += fishValue(option) + " -d " + fishWord(option.help) + '\n';
    }
    return lines;
}

} // namespace

std::string fishCompletion(const Program& program)
{
    const std::string complete = "complete -c " + program.name;
    const std::string first = program.commands.empty() ? complete : complete + " -n __fish_use_subcommand";
    std::string script =
        "# Generated from the options of " + program.name + ".\n" + fishOptions(first, program.options);
    for (const cli::Command& command : program.commands) {
        script += first + " -f -a " + command.name + " -d " + fishWord(command.summary) + '\n';
        script += fishOptions(complete + " -n '__fish_seen_subcommand_from " + command.name + '\'', command.options);
    }
    return script;
}

} // namespace sw::usage
