#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sw::test {

/// An input starts with this many bytes that choose the model, the file's part and the options. The file follows.
constexpr std::size_t kSelectorBytes = 3;

struct FuzzTarget {
    std::string_view name;
    /// Returns the exported config or, for a parser alone, some of what it read, if the input got that far.
    std::optional<std::string> (*run)(std::string_view input);
    /// Healthy inputs to start from.
    std::vector<std::string> (*seeds)();
    /// Whether its files state lengths, so that a change of bytes spares more of one than a change of words.
    bool isBinary = false;
};

/// Each format, the index, the config, the catalogue and a trainer's record with all that follows them;
/// then three parsers alone.
std::span<const FuzzTarget> fuzzTargets();

} // namespace sw::test
