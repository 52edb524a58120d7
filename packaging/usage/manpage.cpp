#include "packaging/usage/manpage.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw::usage {

namespace {

std::string roff(std::string_view text)
{
    return escaped(text, "\\-");
}

std::string manEntry(const cli::Option& option)
{
    const std::string value = option.valueName.empty() ? "" : " \\fI" + option.valueName + "\\fR";
    const std::string choices = option.choices.empty() ? "" : ": " + join(option.choices, ", ");
    return ".TP\n" + std::string(isPositional(option) ? "\\fI" : "\\fB") + roff(join(namesOf(option), ", ")) + "\\fR" +
           value + "\n\\&" + roff(option.help + choices) + '\n';
}

/// Whether most commands take it, so that it is better described once.
bool isShared(const cli::Option& option, const Program& program)
{
    const std::size_t takers = std::ranges::count_if(program.commands, [&](const cli::Command& command) {
        return std::ranges::count(command.options, manEntry(option), manEntry) > 0;
    });
    return 2 * takers > program.commands.size();
}

std::string synopsis(const Program& program, const cli::Command& command)
{
    std::string text = ".SY \"" + roff(program.name + ' ' + command.name) + "\"\n";
    for (const cli::Option& option : command.options) {
        text += isPositional(option) ? ".I " + option.names + '\n'
                                     : ".OP " + roff(namesOf(option).back()) + ' ' + option.valueName + '\n';
    }
    return text + ".YS\n";
}

} // namespace

std::string manPage(const Program& program, std::string page)
{
    std::vector<std::string> general;
    const auto addGeneral = [&](const cli::Option& option) {
        if (std::ranges::count(general, manEntry(option)) == 0)
            general.push_back(manEntry(option));
    };
    std::string commands = program.commands.empty() ? "" : ".SH COMMANDS\n";
    for (const cli::Command& command : program.commands) {
        commands += ".SS " + command.name + '\n' + synopsis(program, command) + ".PP\n" + roff(command.summary) + ".\n";
        for (const cli::Option& option : command.options) {
            if (isShared(option, program))
                addGeneral(option);
            else
                commands += manEntry(option);
        }
    }
    std::ranges::for_each(program.options, addGeneral);
    constexpr std::string_view kMark = "@USAGE@\n";
    return page.replace(page.find(kMark), kMark.size(), commands + ".SH OPTIONS\n" + join(general, ""));
}

} // namespace sw::usage
