#include "core/drafting/estimate.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace sw {

namespace {

/// The probability that |t| is below √freedom × tan(angle). Abramowitz and Stegun, 26.7.3 and 26.7.4.
double centralProbability(double angle, std::size_t freedom)
{
    const bool isOdd = freedom % 2 == 1;
    const double cosine = std::cos(angle);
    double series = 0;
    double term = isOdd ? cosine : 1;
    for (std::size_t power = isOdd; power + 2 <= freedom; power += 2) {
        series += term;
        term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
    }
    return isOdd ? (angle + std::sin(angle) * series) * 2 / std::numbers::pi : std::sin(angle) * series;
}

} // namespace

Estimate Estimate::of(std::span<const Tally> tallies)
{
    Tally total;
    Estimate estimate;
    for (const Tally& tally : tallies) {
        total = {total.sum + tally.sum, total.count + tally.count};
        estimate.texts += tally.count > 0;
    }
    estimate.mean = total.count > 0 ? total.sum / total.count : 0;
    double squares = 0;
    for (const Tally& tally : tallies)
        squares += std::pow(tally.sum - estimate.mean * tally.count, 2);
    const auto texts = static_cast<double>(estimate.texts);
    estimate.error =
        texts < 2 ? std::numeric_limits<double>::infinity() : std::sqrt(squares * texts / (texts - 1)) / total.count;
    return estimate;
}

double Estimate::margin(double risk) const
{
    if (texts < 2)
        return error;
    const std::size_t freedom = std::min<std::size_t>(texts - 1, 1000);
    double low = 0;
    double high = std::numbers::pi / 2;
    for (int step = 0; step < 40; ++step) {
        const double middle = (low + high) / 2;
        (centralProbability(middle, freedom) < 1 - 2 * risk ? low : high) = middle;
    }
    return error * std::sqrt(static_cast<double>(freedom)) * std::tan(low);
}

} // namespace sw
