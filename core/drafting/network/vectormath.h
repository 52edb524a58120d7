#pragma once

#include <cstdint>
#include <span>

namespace sw {

// The loops between the matrix products, each built for several instruction sets. They assume finite values.

using Floats = std::span<float>;
using ConstFloats = std::span<const float>;

/// From and to BF16.
void widen(std::span<const std::uint16_t> from, float* to);
void narrow(ConstFloats from, std::uint16_t* to);

void addTo(Floats sum, ConstFloats more);
void scale(Floats values, float factor);
/// RMS norm of each run of `weight.size()` values.
void normalise(Floats values, ConstFloats weight, float epsilon);
/// SiLU of `gate`, times `up`.
void activate(ConstFloats gate, ConstFloats up, Floats result);
void softmax(Floats values);
float logSumExp(ConstFloats values);
/// The first, if there are several.
std::size_t indexOfLargest(ConstFloats values);
/// Turns each pair of a head's channels. `angles` holds the cosines and then the sines.
void turnPairs(Floats heads, ConstFloats angles, bool pairsHalves);

} // namespace sw
