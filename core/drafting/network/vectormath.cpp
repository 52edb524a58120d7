#include "core/drafting/network/vectormath.h"

#include <cmath>
#include <cstring>

#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define SW_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define SW_VECTORISED
#endif

namespace sw {

namespace {

/// Below this, the vector exponential takes a slow path for a result that is as good as zero.
constexpr float kLowestExponent = -60;

[[gnu::always_inline]] inline float boundedExp(float exponent)
{
    return expf(fmaxf(exponent, kLowestExponent));
}

[[gnu::always_inline]] inline float largestOf(ConstFloats values)
{
    float largest = values[0];
    for (const float value : values)
        largest = fmaxf(largest, value);
    return largest;
}

} // namespace

SW_VECTORISED void widen(std::span<const std::uint16_t> from, float* to)
{
    for (std::size_t index = 0; index < from.size(); ++index) {
        const std::uint32_t bits = static_cast<std::uint32_t>(from[index]) << 16;
        std::memcpy(to + index, &bits, sizeof bits);
    }
}

SW_VECTORISED void narrow(ConstFloats from, std::uint16_t* to)
{
    for (std::size_t index = 0; index < from.size(); ++index) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &from[index], sizeof bits);
        to[index] = static_cast<std::uint16_t>((bits + 0x7FFF + ((bits >> 16) & 1)) >> 16);
    }
}

SW_VECTORISED void addTo(Floats sum, ConstFloats more)
{
    for (std::size_t index = 0; index < sum.size(); ++index)
        sum[index] += more[index];
}

SW_VECTORISED void scale(Floats values, float factor)
{
    for (float& value : values)
        value *= factor;
}

SW_VECTORISED void normalise(Floats values, ConstFloats weight, float epsilon)
{
    for (std::size_t start = 0; start < values.size(); start += weight.size()) {
        const Floats run = values.subspan(start, weight.size());
        float squares = 0;
        for (const float value : run)
            squares += value * value;
        const float factor = 1 / sqrtf(squares / static_cast<float>(run.size()) + epsilon);
        for (std::size_t index = 0; index < run.size(); ++index)
            run[index] *= factor * weight[index];
    }
}

SW_VECTORISED void activate(ConstFloats gate, ConstFloats up, Floats result)
{
    for (std::size_t index = 0; index < result.size(); ++index)
        result[index] = gate[index] * up[index] / (1 + boundedExp(fminf(-gate[index], -kLowestExponent)));
}

SW_VECTORISED void softmax(Floats values)
{
    const float largest = largestOf(values);
    float sum = 0;
    for (float& value : values)
        sum += value = boundedExp(value - largest);
    for (float& value : values)
        value /= sum;
}

SW_VECTORISED float logSumExp(ConstFloats values)
{
    const float largest = largestOf(values);
    float sum = 0;
    for (const float value : values)
        sum += boundedExp(value - largest);
    return largest + logf(sum);
}

SW_VECTORISED std::size_t indexOfLargest(ConstFloats values)
{
    const float largest = largestOf(values);
    std::size_t index = 0;
    while (index + 1 < values.size() && values[index] < largest)
        ++index;
    return index;
}

SW_VECTORISED void turnPairs(Floats heads, ConstFloats angles, bool pairsHalves)
{
    const std::size_t half = angles.size() / 2;
    const auto turn = [&](float& first, float& second, std::size_t pair) {
        const float turned = first * angles[pair] - second * angles[half + pair];
        second = second * angles[pair] + first * angles[half + pair];
        first = turned;
    };
    for (std::size_t start = 0; start < heads.size(); start += angles.size()) {
        for (std::size_t pair = 0; pairsHalves && pair < half; ++pair)
            turn(heads[start + pair], heads[start + half + pair], pair);
        for (std::size_t pair = 0; !pairsHalves && pair < half; ++pair)
            turn(heads[start + 2 * pair], heads[start + 2 * pair + 1], pair);
    }
}

} // namespace sw
