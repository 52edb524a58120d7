#pragma once

#include "core/base/json/json.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sw {

/// The distinct forms of a checkpoint's names. Each part that is a number becomes `#`, so a hundred thousand names
/// fall into a few dozen patterns, and a rule is tried once a pattern.
class NamePatterns {
public:
    /// Returns the index of the name's pattern.
    std::uint32_t add(std::string_view name);

    const std::vector<std::string>& all() const { return m_patterns; }
    /// Whether any pattern holds `part`; see `patternHolds`.
    bool anyHolds(std::string_view part) const;

private:
    std::vector<std::string> m_patterns;
    std::unordered_map<std::string, std::uint32_t> m_indices;
    std::string m_scratch;
};

/// `layers.3.mlp` gives `layers.#.mlp`. The numbers are appended to `numbers`, if given.
void patternOf(std::string_view name, std::string& pattern, std::vector<std::uint64_t>* numbers = nullptr);

/// Whether `pattern` contains `part`, in which a leading `^` means the start.
bool patternHolds(std::string_view pattern, std::string_view part);
bool patternHoldsAny(std::string_view pattern, const std::vector<std::string>& parts);

/// Whether the names hold each part in the row's `all`, one in its `any` and none in its `none`.
bool fitsSignature(const NamePatterns& names, const Json& row);

/// The lists of `resources/wrappers.json`.
struct WrapperNames {
    std::vector<std::string> inner;
    std::vector<std::string> outer;
    std::vector<std::string> roots;
    std::vector<std::string> drafter;
    /// Runs of parts that a faulty save gives, each with the right one.
    std::map<std::string, std::string> misplaced;
};

const WrapperNames& wrapperNames();
/// Without the inner wrappers and the misplaced parts, except for wrappers at its very start, which are a prefix.
std::string withoutInnerWrappers(std::string_view name);
/// Without the inner wrappers anywhere in it, and without wrappers of any kind at its start.
std::string withoutWrappers(std::string_view name);
/// Without the roots at its start.
std::string_view withoutRoots(std::string_view name);
/// Takes off as many whole parts of the prefix as the name has: a drafter's head stands outside its `model.`.
std::string_view withoutPrefix(std::string_view name, std::string_view prefix);

} // namespace sw
