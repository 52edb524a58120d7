#pragma once

#include "core/base/patternset.h"
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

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
    bool surelyHolds(const std::string& module) const { return !entriesHolding(module).empty(); }
    /// The entries that do.
    std::set<std::string> entriesHolding(const std::string& module) const;

private:
    bool holdsPath(const std::string& name) const;
    bool mayHoldSpelling(const std::string& name) const;

    Matching m_matching;
    std::set<std::string, std::less<>> m_names;
    std::set<std::size_t> m_nameLengths;
    /// The entries that are patterns, as the most lenient engine reads them and as the strictest does.
    PatternSet m_loosePatterns;
    PatternSet m_exactPatterns;
};

} // namespace sw
