#pragma once

#include "core/inference/analysis.h"
#include "tests/support/fixtures.h"

namespace sw::test {

template <typename Number>
std::string bytesOf(const std::vector<Number>& numbers)
{
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Gives each BF16 tensor without data small values that are not zero, and depend only on its name.
Listing filled(Listing tensors);
/// Replaces some of one tensor's bytes.
Listing overwritten(Listing tensors, std::string_view name, std::size_t offset, const std::string& bytes);
std::shared_ptr<const Analysis> analysisOf(const Location& path);

} // namespace sw::test
