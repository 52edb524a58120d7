#include "app/cli/frame/command.h"

#include "app/cli/frame/invocation.h"
#include "app/cli/frame/limitguard.h"
#include "core/base/strings.h"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace sw::cli {

namespace {

std::string keyOf(const Option& option)
{
    return option.names.substr(option.names.rfind(',') + 1);
}

void declare(CLI::App& parser, const Option& option)
{
    if (option.valueName.empty() && option.names.starts_with('-')) {
        parser.add_flag(option.names)->description(option.help);
        return;
    }
    const std::string choices = option.choices.empty() ? "" : ": " + join(option.choices, ", ");
    CLI::Option* declared =
        parser.add_option(option.names)->description(option.help + choices)->type_name(option.valueName);
    declared->required(!option.names.starts_with('-'));
    if (option.isRepeatable)
        declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

Arguments argumentsOf(const CLI::App& parser, const Command& command)
{
    Arguments arguments;
    arguments.command = command.name;
    for (const Option& option : command.options) {
        const std::string key = keyOf(option);
        const std::vector<std::string>& given = parser.get_option(key)->results();
        if (given.empty())
            continue;
        if (given.size() > 1 && !option.isRepeatable && !option.valueName.empty())
            throw CLI::ValidationError(key, "give it only once");
        if (given.back().empty())
            throw CLI::ValidationError(key, "the value is empty");
        if (!option.choices.empty() && std::ranges::count(option.choices, lowerCase(given.back())) == 0)
            throw CLI::ValidationError(key, "“" + given.back() + "” is not one of " + join(option.choices, ", "));
        arguments.set(key, given);
    }
    return arguments;
}

Status runGuarded(const Command& command, Invocation& invocation)
{
    try {
        return command.run(invocation);
    } catch (const std::exception& error) {
        return invocation.fail(failureFrom(error));
    }
}

} // namespace

int run(const std::vector<Command>& commands, std::vector<std::string> words, const Streams& streams,
        const Location& configFolder, std::shared_ptr<const void>* spent)
{
    CLI::App parser("Opens a model's checkpoint, shows what is in it, and writes the config.json that it should "
                    "have come with.",
                    "shapewright-cli");
    parser.set_version_flag("--version", "shapewright-cli " SHAPEWRIGHT_VERSION);
    parser.footer("Try it on the built-in example:  shapewright-cli infer example:\n"
                  "Exit status: 0 done; 1 errors found, or the job cannot be done with this input; 2 wrong usage or no "
                  "such path.");
    parser.require_subcommand(0, 1);
    for (const Command& command : commands) {
        CLI::App* subparser = parser.add_subcommand(command.name, command.summary);
        for (const Option& option : command.options)
            declare(*subparser, option);
    }

    const Command* chosen = nullptr;
    Arguments arguments;
    try {
        // CLI11 would take the = for part of the name.
        for (std::string& word : words) {
            if (word.starts_with("-o="))
                word.replace(0, 2, "--output");
        }
        std::reverse(words.begin(), words.end());
        parser.parse(words);
        if (parser.get_subcommands().empty()) {
            streams.err << parser.help();
            return static_cast<int>(Status::WrongUsage);
        }
        const CLI::App& subparser = *parser.get_subcommands().front();
        chosen = &*std::ranges::find(commands, subparser.get_name(), &Command::name);
        arguments = argumentsOf(subparser, *chosen);
    } catch (const CLI::Success& request) {
        return parser.exit(request, streams.out, streams.err);
    } catch (const CLI::ParseError& error) {
        streams.err << "error: " << printable(error.what())
                    << "\nRun shapewright-cli COMMAND --help for its options.\n";
        return static_cast<int>(Status::WrongUsage);
    }

    const LimitGuard limits(streams, arguments.has("--json"));
    Invocation invocation(std::move(arguments), streams, configFolder);
    const Status status = runGuarded(*chosen, invocation);
    // Any other storage has a connection to close.
    if (const auto& analysis = invocation.sharedAnalysis();
        spent && analysis && analysis->checkpoint.folder.traits().isLocal)
        *spent = analysis;
    if (streams.out.flush())
        return static_cast<int>(status);
    streams.err << "error: Cannot write to standard output. Check that the disk has room.\n";
    return static_cast<int>(Status::Failed);
}

} // namespace sw::cli
