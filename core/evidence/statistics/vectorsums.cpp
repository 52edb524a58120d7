// The hot loop of `stats`, in the vector types of GCC and Clang, which compile for any processor. On x86-64 it is
// compiled a second time for AVX2, and chosen at run time. Highway would do this too, but loading Debian 12's libhwy
// takes 5 ms, at the start of every command.

#include "core/evidence/statistics/vectorsums.h"

#include "core/checkpoint/tensor.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace sw {

namespace {

/// The types for registers of `kBytes`. Vectors go by reference: by value, their ABI depends on the instruction set.
template <std::size_t kBytes>
struct Lanes {
    using Words [[gnu::vector_size(kBytes)]] = std::uint32_t;
    using Counts [[gnu::vector_size(kBytes)]] = std::int32_t;
    using Floats [[gnu::vector_size(kBytes)]] = float;
    using Doubles [[gnu::vector_size(kBytes)]] = double;
    using WideDoubles [[gnu::vector_size(2 * kBytes)]] = double;
};

template <std::size_t kBytes>
struct LaneSums {
    using Floats = typename Lanes<kBytes>::Floats;
    using Doubles = typename Lanes<kBytes>::Doubles;

    Doubles sums[2] = {};
    Doubles squares[2] = {};
    Floats min = Floats{} + std::numeric_limits<float>::infinity();
    Floats max = Floats{} - std::numeric_limits<float>::infinity();
    typename Lanes<kBytes>::Counts zeros = {};

    [[gnu::always_inline]] void add(const Floats& values, double origin)
    {
        min = min < values ? min : values;
        max = max > values ? max : values;
        zeros -= values == 0;
        const auto wide = __builtin_convertvector(values, typename Lanes<kBytes>::WideDoubles);
        Doubles low;
        Doubles high;
        if constexpr (kBytes == 32) {
            low = __builtin_shufflevector(wide, wide, 0, 1, 2, 3) - origin;
            high = __builtin_shufflevector(wide, wide, 4, 5, 6, 7) - origin;
        } else {
            low = __builtin_shufflevector(wide, wide, 0, 1) - origin;
            high = __builtin_shufflevector(wide, wide, 2, 3) - origin;
        }
        sums[0] += low;
        sums[1] += high;
        squares[0] += low * low;
        squares[1] += high * high;
    }

    [[gnu::always_inline]] void foldInto(VectorSums& total) const
    {
        const Doubles sum = sums[0] + sums[1];
        const Doubles square = squares[0] + squares[1];
        for (std::size_t lane = 0; lane < kBytes / sizeof(double); ++lane) {
            total.sum += sum[lane];
            total.squares += square[lane];
        }
        const auto lows = min;
        const auto highs = max;
        const auto counts = zeros;
        for (std::size_t lane = 0; lane < kBytes / sizeof(float); ++lane) {
            total.min = std::min<double>(total.min, lows[lane]);
            total.max = std::max<double>(total.max, highs[lane]);
            total.zeros += counts[lane];
        }
    }
};

/// Widens the 16-bit codes in the upper halves of `words`, whose lower halves are zero.
template <DType kType, typename Words, typename Floats>
[[gnu::always_inline]] inline void widenHalves(const Words& words, Floats& values)
{
    if constexpr (kType == DType::BF16) {
        values = reinterpret_cast<Floats>(words);
    } else {
        constexpr std::uint32_t kSign = 1U << 31;
        constexpr std::uint32_t kExponentOne = 1U << 23;
        constexpr std::uint32_t kRebias = (127 - 15) * kExponentOne;
        const Words magnitude = (words & ~kSign) >> 3;
        const Words exponent = magnitude & (31 * kExponentOne);
        const Words normal = magnitude + kRebias;
        // A subnormal is read as if it had a leading one, which is then subtracted.
        const auto subnormal = reinterpret_cast<Words>(reinterpret_cast<Floats>(normal + kExponentOne) - 0x1p-14F);
        const Words special = exponent == 31 * kExponentOne ? normal + kRebias : normal;
        values = reinterpret_cast<Floats>((exponent == 0 ? subnormal : special) | (words & kSign));
    }
}

template <std::size_t kBytes, DType kType>
[[gnu::always_inline]] inline void sumLanes(const char* bytes, std::size_t count, VectorSums& total)
{
    using Words = typename Lanes<kBytes>::Words;
    const double origin = total.origin;
    LaneSums<kBytes> sums;
    typename Lanes<kBytes>::Floats values;
    for (const char* end = bytes + count * (kType == DType::F32 ? 4 : 2); bytes < end; bytes += kBytes) {
        if constexpr (kType == DType::F32) {
            std::memcpy(&values, bytes, kBytes);
        } else {
            Words pairs;
            std::memcpy(&pairs, bytes, kBytes);
            widenHalves<kType, Words>(pairs << 16, values);
            sums.add(values, origin);
            widenHalves<kType, Words>(pairs & 0xFFFF0000U, values);
        }
        sums.add(values, origin);
    }
    sums.foldInto(total);
}

template <std::size_t kBytes>
[[gnu::always_inline]] inline void sumLanesOf(DType dtype, const char* bytes, std::size_t count, VectorSums& total)
{
    if (dtype == DType::BF16)
        sumLanes<kBytes, DType::BF16>(bytes, count, total);
    else if (dtype == DType::F16)
        sumLanes<kBytes, DType::F16>(bytes, count, total);
    else
        sumLanes<kBytes, DType::F32>(bytes, count, total);
}

#ifdef __x86_64__
[[gnu::target("avx2,fma")]] void sumWithAvx2(DType dtype, const char* bytes, std::size_t count, VectorSums& total)
{
    sumLanesOf<32>(dtype, bytes, count, total);
}
#endif

} // namespace

bool hasVectorSums(DType dtype)
{
    return dtype == DType::BF16 || dtype == DType::F16 || dtype == DType::F32;
}

VectorSums vectorSumsOf(DType dtype, const char* bytes, std::size_t count, [[maybe_unused]] Instructions use)
{
    double first = 0;
    dtypeInfo(dtype).decode(bytes, 0, {&first, 1});
    VectorSums total{.origin = first, .min = first, .max = first};
#ifdef __x86_64__
    if (use == Instructions::Best && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        sumWithAvx2(dtype, bytes, count, total);
        return total;
    }
#endif
    sumLanesOf<16>(dtype, bytes, count, total);
    return total;
}

} // namespace sw
