#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

/// A Python regular expression from a config, tried at the start of a module's name as `re.match` does.
class ModulePattern {
public:
    explicit ModulePattern(const std::string& expression);

    /// Nothing for an expression that we cannot evaluate.
    std::optional<bool> matches(const std::string& name) const;

private:
    struct Compiled;

    /// Most patterns are only text, `.` and `.*`, which need no regex engine.
    std::optional<std::string> m_wildcards;
    std::shared_ptr<const Compiled> m_compiled;
};

/// The expression that matches this name and no other; with `anyExpert`, also the same module of other experts.
std::string expressionFor(std::string_view name, bool anyExpert);

/// The modules that a config lists. Engines read an entry in different ways, so there are two answers.
class ModuleList {
public:
    enum class Matching { Exact, Path, Substring };

    ModuleList(const std::vector<std::string>& entries, Matching matching);

    /// Whether any engine would find the module in the list, under any name that it gives the module.
    bool mayHold(const std::string& module) const;
    /// Whether the list names the module beyond doubt.
    bool surelyHolds(const std::string& module) const;

private:
    bool holdsPath(const std::string& name) const;
    bool mayHoldSpelling(const std::string& name) const;

    Matching m_matching;
    std::set<std::string, std::less<>> m_names;
    std::vector<std::string> m_wildcards;
    std::vector<ModulePattern> m_patterns;
};

} // namespace sw
