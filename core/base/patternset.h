#pragma once

#include "core/base/pattern.h"

#include <functional>
#include <map>
#include <vector>

namespace sw {

/// Many expressions, of which a text is tried against only the few that it may match. Lists of modules have one for
/// each layer or expert, and those differ in their numbers, so the digits that a match needs serve as an index.
class PatternSet {
public:
    /// `label` is handed back with each match.
    void add(std::string_view expression, std::string label);

    /// Calls `use` for each expression that may match, until it returns true. Returns whether it did.
    bool findAmongLikely(std::string_view text,
                         const std::function<bool(const Pattern&, const std::string& label)>& use) const;

private:
    using Entries = std::vector<std::pair<Pattern, std::string>>;

    /// By the digits that a matching text must have, in their order.
    std::map<std::string, Entries, std::less<>> m_byDigits;
};

} // namespace sw
