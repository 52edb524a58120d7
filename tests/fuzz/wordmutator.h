#pragma once

#include <string>
#include <vector>

namespace sw::test {

/// The keys and the parts of tensor names that Shapewright knows, taken from `resources/`, and JSON's own marks.
const std::vector<std::string>& fuzzDictionary();

/// Changes the words, numbers, values or lines of a text, at one place or wherever they recur. A size that changes
/// in every tensor at once still looks like a model, which a change of bytes almost never achieves.
std::string mutateWords(std::string text, unsigned seed);

} // namespace sw::test
