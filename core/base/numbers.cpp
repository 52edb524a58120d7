#include "core/base/numbers.h"

#include <array>

#include <cmath>
#include <fmt/format.h>

namespace sw {

namespace {

std::string withUnit(std::uint64_t number, double step, std::span<const char* const> units)
{
    if (static_cast<double>(number) < 1000)
        return fmt::format("{}{}", number, units[0]);
    auto value = static_cast<double>(number);
    std::size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < units.size(); ++unit)
        value /= step;
    const int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
    return fmt::format("{:.{}f}{}", value, decimals, units[unit]);
}

} // namespace

std::string formatNumber(double value)
{
    if (std::isnan(value))
        return "NaN";
    const bool isWhole = std::abs(value) < 1e15 && value == std::trunc(value);
    return isWhole ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}", value);
}

std::string formatBytes(std::uint64_t bytes)
{
    return withUnit(bytes, 1024, std::array{" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"});
}

std::string formatCount(std::uint64_t count)
{
    return withUnit(count, 1000, std::array{"", " K", " M", " B", " T"});
}

std::string formatExact(std::uint64_t number)
{
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > 3; at -= 3)
        digits.insert(at - 3, ",");
    return digits;
}

std::string formatShape(std::span<const std::uint64_t> shape)
{
    if (shape.empty())
        return "scalar";
    std::string text;
    for (const std::uint64_t size : shape)
        text.append(text.empty() ? "" : "×").append(fmt::format_int(size).c_str());
    return text;
}

Text shapeText(std::span<const std::uint64_t> shape)
{
    return shape.empty() ? say("scalar") : Text::literal(formatShape(shape));
}

} // namespace sw
