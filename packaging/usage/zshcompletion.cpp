#include "core/base/strings.h"
#include "packaging/usage/completions.h"

namespace sw::usage {

namespace {

/// A word on a line of its own, which continues the line before.
std::string zshWord(std::string_view text)
{
    return " \\\n    \"" + escaped(text, "\"\\$`") + '"';
}

std::string zshAction(const cli::Option& option)
{
    switch (valueKindOf(option)) {
    case ValueKind::Choice: return '(' + join(option.choices, " ") + ')';
    case ValueKind::Path: return "_files";
    case ValueKind::Folder: return "_files -/";
    default: return " ";
    }
}

std::string zshArguments(const std::vector<cli::Option>& options)
{
    std::string call = "_arguments";
    for (const cli::Option& option : options) {
        if (isPositional(option)) {
            call += zshWord(':' + option.names + ':' + zshAction(option));
            continue;
        }
        for (const std::string& name : namesOf(option)) {
            std::string spec = option.isRepeatable ? '*' + name : '(' + join(namesOf(option), " ") + ')' + name;
            const std::string help = '[' + escaped(option.help, "[]\\") + ']';
            if (option.valueName.empty())
                spec += help;
            else
                spec += (name.starts_with("--") ? '=' : '+') + help + ':' + option.valueName + ':' + zshAction(option);
            call += zshWord(spec);
        }
    }
    return call;
}

} // namespace

std::string zshCompletion(const Program& program)
{
    const std::string head = "#compdef " + program.name + "\n# Generated from the options of " + program.name + ".\n";
    if (program.commands.empty())
        return head + zshArguments(program.options) + '\n';
    std::string summaries;
    std::string cases;
    for (const cli::Command& command : program.commands) {
        summaries += zshWord(command.name + ':' + command.summary);
        cases += command.name + ") " + zshArguments(command.options) + " ;;\n";
    }
    return head + "local context state state_descr line\nlocal -A opt_args\nlocal -a summaries=(" + summaries + ")\n" +
           zshArguments(program.options) + zshWord(":command:{_describe command summaries}") +
           zshWord("*:: :->options") + " && return\n[[ $state == options ]] || return\ncase $words[1] in\n" + cases +
           "esac\n";
}

} // namespace sw::usage
