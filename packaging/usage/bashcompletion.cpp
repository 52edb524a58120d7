#include "core/base/strings.h"
#include "packaging/usage/completions.h"

#include <fmt/format.h>

namespace sw::usage {

namespace {

// An empty reply falls back to the paths that `compopt` names, which readline quotes as it should.
constexpr std::string_view kBashScript = R"sh(# Generated from the options of {name}.
_{name}() {{
    local word=$2 previous=$3 words= options= paths=
    # bash splits --option=value at the equals sign.
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    case ${{COMP_WORDS[*]:1:COMP_CWORD - 1}}' ' in
{cases}    esac
    [[ $word == -* ]] && words=$options paths=
    mapfile -t COMPREPLY <<<"$(compgen -W "$words" -- "$word")"
    [[ ${{COMPREPLY[0]}} ]] || COMPREPLY=()
    [[ -z $paths ]] || compopt -o "$paths"
}}
complete -F _{name} {name}
)sh";

std::string bashValue(const cli::Option& option)
{
    const ValueKind kind = valueKindOf(option);
    return fmt::format("words='{}' options= paths={}", join(option.choices, " "),
                       kind == ValueKind::Path     ? "default"
                       : kind == ValueKind::Folder ? "dirnames"
                                                   : "");
}

std::string bashCase(const std::string& pattern, const std::vector<cli::Option>& options,
                     const std::vector<std::string>& commands = {})
{
    std::vector<std::string> names;
    std::string values;
    for (const cli::Option& option : options) {
        if (isPositional(option))
            continue;
        names.push_back(join(namesOf(option), " "));
        if (valueKindOf(option) != ValueKind::None)
            values += fmt::format("                {}) {} ;;\n", join(namesOf(option), " | "), bashValue(option));
    }
    return fmt::format("        {})\n"
                       "            words='{}' options='{}' paths={}\n"
                       "            case $previous in\n"
                       "{}"
                       "            esac\n"
                       "            ;;\n",
                       pattern, join(commands, " "), join(names, " "), commands.empty() ? "default" : "", values);
}

} // namespace

std::string bashCompletion(const Program& program)
{
    std::string cases;
    std::vector<std::string> commands;
    for (const cli::Command& command : program.commands) {
        cases += bashCase('\'' + command.name + " '*", command.options);
        commands.push_back(command.name);
    }
    cases += bashCase("*", program.options, commands);
    return fmt::format(kBashScript, fmt::arg("name", program.name), fmt::arg("cases", cases));
}

} // namespace sw::usage
