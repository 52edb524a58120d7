#include "core/checkpoint/ggmlblocks.h"

#include "core/checkpoint/dtype.h"

#include <array>
#include <cmath>

namespace sw::ggml {
namespace {

constexpr std::array<float, 16> kNonLinearLevels = {-127, -104, -83, -65, -49, -35, -22, -10,
                                                    1,    13,   25,  38,  53,  69,  89,  113};
constexpr std::array<float, 16> kDoubledFp4Levels = {0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12};

float halfAt(const char* bytes)
{
    double value = 0;
    dtypeInfo(DType::F16).decode(bytes, 0, {&value, 1});
    return static_cast<float>(value);
}

/// Code `index` of those that are `bits` wide and lie in runs of `run` bytes. Within a run, the lowest bits of all its
/// bytes come first, then the next bits of all, and so on.
template <std::size_t bits, std::size_t run>
int codeAt(const char* bytes, std::size_t index)
{
    constexpr std::size_t kPerRun = run * 8 / bits;
    const auto byte = elementAt<std::uint8_t>(bytes, index / kPerRun * run + index % run);
    return (byte >> (index % kPerRun / run * bits)) & ((1 << bits) - 1);
}

/// Each value is the scale of its group times its level, plus the group's offset.
template <std::size_t groupSize, std::size_t elements, typename Group, typename Level>
void fillGroups(std::span<float, elements> values, const Group& scaleAndOffset, const Level& level)
{
    for (std::size_t group = 0; group < elements / groupSize; ++group) {
        const auto [scale, offset] = scaleAndOffset(group);
        for (std::size_t index = group * groupSize; index < (group + 1) * groupSize; ++index)
            values[index] = scale * static_cast<float>(level(index)) + offset;
    }
}

template <typename Level>
void fillBlock(std::span<float, 32> values, float scale, float offset, const Level& level)
{
    fillGroups<32>(
        values, [&](std::size_t) { return std::pair(scale, offset); }, level);
}

/// Q4_K and Q5_K start with two F16 factors, and then 12 bytes with a 6-bit scale and minimum for each of 8 groups.
std::pair<float, float> sixBitGroup(const char* block, std::size_t group)
{
    const auto byte = [&](std::size_t at) { return int{elementAt<std::uint8_t>(block, 4 + at)}; };
    const int scale = group < 4 ? byte(group) & 63 : (byte(group + 4) & 15) | (byte(group - 4) >> 6 << 4);
    const int minimum = group < 4 ? byte(group + 4) & 63 : (byte(group + 4) >> 4) | (byte(group) >> 6 << 4);
    return {halfAt(block) * static_cast<float>(scale), -halfAt(block + 2) * static_cast<float>(minimum)};
}

} // namespace

void decodeQ4_0(const char* block, std::span<float, 32> values)
{
    fillBlock(values, halfAt(block), 0, [&](std::size_t at) { return codeAt<4, 16>(block + 2, at) - 8; });
}

void decodeQ4_1(const char* block, std::span<float, 32> values)
{
    fillBlock(values, halfAt(block), halfAt(block + 2), [&](std::size_t at) { return codeAt<4, 16>(block + 4, at); });
}

void decodeQ5_0(const char* block, std::span<float, 32> values)
{
    fillBlock(values, halfAt(block), 0,
              [&](std::size_t at) { return codeAt<4, 16>(block + 6, at) + 16 * codeAt<1, 1>(block + 2, at) - 16; });
}

void decodeQ5_1(const char* block, std::span<float, 32> values)
{
    fillBlock(values, halfAt(block), halfAt(block + 2),
              [&](std::size_t at) { return codeAt<4, 16>(block + 8, at) + 16 * codeAt<1, 1>(block + 4, at); });
}

void decodeQ8_0(const char* block, std::span<float, 32> values)
{
    fillBlock(values, halfAt(block), 0, [&](std::size_t at) { return elementAt<std::int8_t>(block + 2, at); });
}

void decodeQ2_K(const char* block, std::span<float, 256> values)
{
    const auto group = [&](std::size_t at) {
        return std::pair(halfAt(block + 80) * static_cast<float>(codeAt<4, 1>(block, 2 * at)),
                         -halfAt(block + 82) * static_cast<float>(codeAt<4, 1>(block, 2 * at + 1)));
    };
    fillGroups<16>(values, group, [&](std::size_t at) { return codeAt<2, 32>(block + 16, at); });
}

void decodeQ3_K(const char* block, std::span<float, 256> values)
{
    const auto group = [&](std::size_t at) {
        const int scale = codeAt<4, 8>(block + 96, at) + 16 * codeAt<2, 4>(block + 104, at) - 32;
        return std::pair(halfAt(block + 108) * static_cast<float>(scale), 0.0F);
    };
    fillGroups<16>(values, group,
                   [&](std::size_t at) { return codeAt<2, 32>(block + 32, at) + 4 * codeAt<1, 32>(block, at) - 4; });
}

void decodeQ4_K(const char* block, std::span<float, 256> values)
{
    fillGroups<32>(
        values, [&](std::size_t at) { return sixBitGroup(block, at); },
        [&](std::size_t at) { return codeAt<4, 32>(block + 16, at); });
}

void decodeQ5_K(const char* block, std::span<float, 256> values)
{
    fillGroups<32>(
        values, [&](std::size_t at) { return sixBitGroup(block, at); },
        [&](std::size_t at) { return codeAt<4, 32>(block + 48, at) + 16 * codeAt<1, 32>(block + 16, at); });
}

void decodeQ6_K(const char* block, std::span<float, 256> values)
{
    const auto group = [&](std::size_t at) {
        return std::pair(halfAt(block + 208) * static_cast<float>(elementAt<std::int8_t>(block + 192, at)), 0.0F);
    };
    fillGroups<16>(values, group,
                   [&](std::size_t at) { return codeAt<4, 64>(block, at) + 16 * codeAt<2, 32>(block + 128, at) - 32; });
}

void decodeIQ4_NL(const char* block, std::span<float, 32> values)
{
    fillBlock(values, halfAt(block), 0, [&](std::size_t at) { return kNonLinearLevels[codeAt<4, 16>(block + 2, at)]; });
}

void decodeIQ4_XS(const char* block, std::span<float, 256> values)
{
    const auto group = [&](std::size_t at) {
        const int scale = codeAt<4, 1>(block + 4, at) + 16 * codeAt<2, 1>(block + 2, at) - 32;
        return std::pair(halfAt(block) * static_cast<float>(scale), 0.0F);
    };
    fillGroups<32>(values, group, [&](std::size_t at) { return kNonLinearLevels[codeAt<4, 16>(block + 8, at)]; });
}

void decodeMXFP4(const char* block, std::span<float, 32> values)
{
    fillBlock(values, std::ldexp(1.0F, elementAt<std::uint8_t>(block, 0) - 128), 0,
              [&](std::size_t at) { return kDoubledFp4Levels[codeAt<4, 16>(block + 1, at)]; });
}

} // namespace sw::ggml
