#include "packaging/usage/program.h"

#include "app/cli/commands/commands.h"
#include "core/base/strings.h"

namespace sw::usage {

Program cliProgram()
{
    const cli::Option help{"-h,--help", "", "Print the help"};
    Program program{"shapewright-cli", {help, {"--version", "", "Print the version"}}, cli::commands()};
    for (cli::Command& command : program.commands)
        command.options.push_back(help);
    return program;
}

// Qt parses these, in app/gui/main.cpp. packaging/check fails if one that --help names is missing here.
Program windowProgram()
{
    return {"shapewright",
            {{"PATH", "", "A safetensors, PyTorch or GGUF file, a model folder, hf://owner/name, or example:"},
             {"--target", "T", "The drafter's target: a known model's name, a config.json or a model folder"},
             {"--config", "FILE", "Use this config instead of the config.json beside the weights"},
             {"--no-config", "", "Ignore the config.json beside the weights"},
             {"-h,--help", "", "Print the help"},
             {"--help-all", "", "Print the help, with the options that every Qt program takes"},
             {"-v,--version", "", "Print the version"}}};
}

ValueKind valueKindOf(const cli::Option& option)
{
    if (!option.choices.empty())
        return ValueKind::Choice;
    if (isPositional(option) || option.valueName == "FILE" || option.valueName == "T" || option.valueName == "PY")
        return ValueKind::Path;
    if (option.valueName == "DIR")
        return ValueKind::Folder;
    return option.valueName.empty() ? ValueKind::None : ValueKind::Text;
}

bool isPositional(const cli::Option& option)
{
    return !option.names.starts_with('-');
}

std::vector<std::string> namesOf(const cli::Option& option)
{
    const std::vector<std::string_view> names = split(option.names, ",");
    return {names.begin(), names.end()};
}

std::string escaped(std::string_view text, std::string_view specials, std::string_view escape)
{
    std::string result;
    for (const char c : text) {
        if (specials.find(c) != std::string_view::npos)
            result += escape;
        result += c;
    }
    return result;
}

} // namespace sw::usage
