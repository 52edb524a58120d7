#pragma once

#include "core/storage/location.h"

#include <map>
#include <ostream>

namespace sw::cli {

enum class Status { Done = 0, Failed = 1, WrongUsage = 2 };

struct Option {
    /// "PATH" for a positional; else names such as "-o,--output". The last name is its key in `Arguments`.
    std::string names;
    /// Empty for a flag.
    std::string valueName;
    std::string help;
    std::vector<std::string> choices;
    bool isRepeatable = false;
};

/// What the user typed, by the option's last name.
class Arguments {
public:
    std::string command;
    bool has(const std::string& name) const { return m_values.contains(name); }
    std::string value(const std::string& name) const { return has(name) ? m_values.at(name).back() : std::string(); }
    std::vector<std::string> values(const std::string& name) const
    {
        return has(name) ? m_values.at(name) : std::vector<std::string>();
    }
    void set(const std::string& name, std::vector<std::string> values) { m_values[name] = std::move(values); }

private:
    std::map<std::string, std::vector<std::string>> m_values;
};

struct Streams {
    std::ostream& out;
    std::ostream& err;
    /// Colour and progress bars go only to a terminal.
    bool outIsTerminal = false;
    bool errIsTerminal = false;
};

class Invocation;

struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    Status (*run)(Invocation&);
};

/// Parses `words`, runs the command that they name, and returns the exit status. A caller that is about to exit
/// can take over the opened checkpoint in `spent`: freeing a large one only delays the exit.
int run(const std::vector<Command>& commands, std::vector<std::string> words, const Streams& streams,
        const Location& configFolder, std::shared_ptr<const void>* spent = nullptr);

} // namespace sw::cli
