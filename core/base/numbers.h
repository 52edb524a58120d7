#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>

namespace sw {

inline std::optional<std::uint64_t> checkedProduct(std::uint64_t left, std::uint64_t right)
{
    std::uint64_t result = 0;
    return __builtin_mul_overflow(left, right, &result) ? std::nullopt : std::optional(result);
}

/// For totals, where a damaged header must not wrap round to a plausible number.
inline std::uint64_t saturatingSum(std::uint64_t left, std::uint64_t right)
{
    std::uint64_t result = 0;
    return __builtin_add_overflow(left, right, &result) ? std::numeric_limits<std::uint64_t>::max() : result;
}

inline std::uint64_t saturatingProduct(std::uint64_t left, std::uint64_t right)
{
    return checkedProduct(left, right).value_or(std::numeric_limits<std::uint64_t>::max());
}

constexpr std::uint64_t divideUp(std::uint64_t count, std::uint64_t step)
{
    return count / step + (count % step != 0);
}

/// Six significant digits, or every digit of a whole number that a double holds exactly.
std::string formatNumber(double value);
/// "3.22 GiB"
std::string formatBytes(std::uint64_t bytes);
/// "1.73 B", "131 M", "128"
std::string formatCount(std::uint64_t count);
/// "3,460,432,504"
std::string formatExact(std::uint64_t number);
/// "5120×25600", or "scalar"
std::string formatShape(std::span<const std::uint64_t> shape);
/// The same, to be translated.
Text shapeText(std::span<const std::uint64_t> shape);

} // namespace sw
