#pragma once

#include "tests/support/fixtures.h"
#include "tests/support/memorystorage.h"

namespace sw::test {

/// A healthy model, which stands around the one file that is fuzzed.
struct Subject {
    Listing tensors;
    /// A target's config that fits it, if it is a drafter.
    Json target;
};

/// Each family of drafters, language models and each quantised layout.
const std::vector<Subject>& subjects();

/// A line for each tensor: its name, dtype and sizes, between spaces. It has no offsets or lengths for a mutation to
/// break, so mutated names and shapes reach inference.
std::string listingText(const Listing& tensors);
/// Passes over the lines and sizes that it cannot read.
Listing parseListing(std::string_view text);

/// One file, or as many shards, with no index.
void putWeights(MemoryStorage& files, const std::string& folder, const Listing& tensors, std::size_t shards = 1);

} // namespace sw::test
