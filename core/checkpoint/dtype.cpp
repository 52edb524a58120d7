#include "core/checkpoint/dtype.h"

#include "core/base/numbers.h"
#include "core/checkpoint/ggmlblocks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

namespace sw {
namespace {

static_assert(std::endian::native == std::endian::little, "tensor data is little-endian");

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

/// Which codes of a small float are no ordinary number.
enum class Specials { None, Ieee, AllOnesIsNan, NegativeZeroIsNan };

struct SmallFloat {
    unsigned exponentBits;
    unsigned mantissaBits;
    int bias;
    Specials specials;
};

float smallFloatValue(const SmallFloat& format, unsigned code)
{
    const unsigned signBit = 1U << (format.exponentBits + format.mantissaBits);
    const unsigned one = 1U << format.mantissaBits;
    const unsigned magnitude = code & (signBit - 1);
    const unsigned mantissa = magnitude % one;
    const int exponent = static_cast<int>(magnitude / one);
    const float sign = (code & signBit) != 0 ? -1.0F : 1.0F;
    if (format.specials == Specials::Ieee && magnitude >= signBit - one)
        return mantissa == 0 ? sign * std::numeric_limits<float>::infinity() : kNotANumber;
    if ((format.specials == Specials::AllOnesIsNan && magnitude == signBit - 1) ||
        (format.specials == Specials::NegativeZeroIsNan && code == signBit))
        return kNotANumber;
    return sign * std::ldexp(static_cast<float>(exponent == 0 ? mantissa : one + mantissa),
                             std::max(exponent, 1) - format.bias - static_cast<int>(format.mantissaBits));
}

/// The value of each code, made on first use.
template <SmallFloat format>
const float* codeTable()
{
    static const std::vector<float> table = [] {
        std::vector<float> values(std::size_t{2} << (format.exponentBits + format.mantissaBits));
        for (unsigned code = 0; code < values.size(); ++code)
            values[code] = smallFloatValue(format, code);
        return values;
    }();
    return table.data();
}

constexpr SmallFloat kHalf{5, 10, 15, Specials::Ieee};

template <typename Stored>
double asDouble(Stored stored)
{
    return static_cast<double>(stored);
}

double isSet(std::uint8_t code)
{
    return code != 0;
}

double powerOfTwo(std::uint8_t code)
{
    return code == 0xFF ? kNotANumber : std::ldexp(1.0F, code - 127);
}

double widenBrainFloat(std::uint16_t code)
{
    return std::bit_cast<float>(std::uint32_t{code} << 16);
}

double magnitudeOf(std::array<float, 2> parts)
{
    return std::sqrt(double{parts[0]} * parts[0] + double{parts[1]} * parts[1]);
}

template <typename Stored, double (*convert)(Stored) = asDouble<Stored>>
void decodeEach(const char* bytes, std::size_t index, std::span<double> values)
{
    for (double& value : values)
        value = convert(elementAt<Stored>(bytes, index++));
}

template <typename Stored, SmallFloat format>
void lookUp(const char* bytes, std::size_t index, std::span<double> values)
{
    const float* table = codeTable<format>();
    for (double& value : values)
        value = table[elementAt<Stored>(bytes, index++)];
}

/// The low nibble comes first, as in PyTorch.
void decodeNibbles(const char* bytes, std::size_t first, std::span<double> values)
{
    const float* table = codeTable<SmallFloat{2, 1, 1, Specials::None}>();
    for (std::size_t index = first; index < first + values.size(); ++index)
        values[index - first] = table[(elementAt<std::uint8_t>(bytes, index / 2) >> (index % 2 * 4)) & 0xF];
}

/// For a type whose blocks are decoded whole.
template <std::size_t elements, std::size_t size, void (*decodeBlock)(const char*, std::span<float, elements>)>
void decodeBlocks(const char* bytes, std::size_t first, std::span<double> values)
{
    std::array<float, elements> block{};
    for (std::size_t done = 0; done < values.size();) {
        const std::size_t skipped = (first + done) % elements;
        const std::size_t count = std::min(elements - skipped, values.size() - done);
        decodeBlock(bytes + (first + done) / elements * size, block);
        std::copy_n(&block[skipped], count, &values[done]);
        done += count;
    }
}

template <std::size_t elements, std::size_t size, void (*decodeBlock)(const char*, std::span<float, elements>)>
constexpr DTypeInfo blockType(DType dtype, std::string_view name)
{
    return {dtype, name, elements, size, DTypeKind::Other, decodeBlocks<elements, size, decodeBlock>};
}

constexpr std::array<DTypeInfo, kDTypeCount> kDTypes = {{
    {DType::Bool, "BOOL", 1, 1, DTypeKind::Integer, decodeEach<std::uint8_t, isSet>},
    {DType::F4, "F4", 2, 1, DTypeKind::Other, decodeNibbles},
    {DType::F6E2M3, "F6_E2M3", 4, 3, DTypeKind::Other, nullptr},
    {DType::F6E3M2, "F6_E3M2", 4, 3, DTypeKind::Other, nullptr},
    {DType::U8, "U8", 1, 1, DTypeKind::Integer, decodeEach<std::uint8_t>},
    {DType::I8, "I8", 1, 1, DTypeKind::Integer, decodeEach<std::int8_t>},
    {DType::F8E5M2, "F8_E5M2", 1, 1, DTypeKind::Float8, lookUp<std::uint8_t, SmallFloat{5, 2, 15, Specials::Ieee}>},
    {DType::F8E4M3, "F8_E4M3", 1, 1, DTypeKind::Float8,
     lookUp<std::uint8_t, SmallFloat{4, 3, 7, Specials::AllOnesIsNan}>},
    {DType::F8E8M0, "F8_E8M0", 1, 1, DTypeKind::Other, decodeEach<std::uint8_t, powerOfTwo>},
    {DType::F8E4M3Fnuz, "F8_E4M3FNUZ", 1, 1, DTypeKind::Float8,
     lookUp<std::uint8_t, SmallFloat{4, 3, 8, Specials::NegativeZeroIsNan}>},
    {DType::F8E5M2Fnuz, "F8_E5M2FNUZ", 1, 1, DTypeKind::Float8,
     lookUp<std::uint8_t, SmallFloat{5, 2, 16, Specials::NegativeZeroIsNan}>},
    {DType::I16, "I16", 1, 2, DTypeKind::Integer, decodeEach<std::int16_t>},
    {DType::U16, "U16", 1, 2, DTypeKind::Integer, decodeEach<std::uint16_t>},
    {DType::F16, "F16", 1, 2, DTypeKind::Float, lookUp<std::uint16_t, kHalf>, "float16"},
    {DType::BF16, "BF16", 1, 2, DTypeKind::Float, decodeEach<std::uint16_t, widenBrainFloat>, "bfloat16"},
    {DType::I32, "I32", 1, 4, DTypeKind::Integer, decodeEach<std::int32_t>},
    {DType::U32, "U32", 1, 4, DTypeKind::Integer, decodeEach<std::uint32_t>},
    {DType::F32, "F32", 1, 4, DTypeKind::Float, decodeEach<float>, "float32"},
    {DType::C64, "C64", 1, 8, DTypeKind::Other, decodeEach<std::array<float, 2>, magnitudeOf>},
    {DType::F64, "F64", 1, 8, DTypeKind::Float, decodeEach<double>, "float64"},
    {DType::I64, "I64", 1, 8, DTypeKind::Integer, decodeEach<std::int64_t>},
    {DType::U64, "U64", 1, 8, DTypeKind::Integer, decodeEach<std::uint64_t>},
    blockType<32, 18, ggml::decodeQ4_0>(DType::Q4_0, "Q4_0"),
    blockType<32, 20, ggml::decodeQ4_1>(DType::Q4_1, "Q4_1"),
    blockType<32, 22, ggml::decodeQ5_0>(DType::Q5_0, "Q5_0"),
    blockType<32, 24, ggml::decodeQ5_1>(DType::Q5_1, "Q5_1"),
    blockType<32, 34, ggml::decodeQ8_0>(DType::Q8_0, "Q8_0"),
    {DType::Q8_1, "Q8_1", 32, 36, DTypeKind::Other, nullptr},
    blockType<256, 84, ggml::decodeQ2_K>(DType::Q2_K, "Q2_K"),
    blockType<256, 110, ggml::decodeQ3_K>(DType::Q3_K, "Q3_K"),
    blockType<256, 144, ggml::decodeQ4_K>(DType::Q4_K, "Q4_K"),
    blockType<256, 176, ggml::decodeQ5_K>(DType::Q5_K, "Q5_K"),
    blockType<256, 210, ggml::decodeQ6_K>(DType::Q6_K, "Q6_K"),
    {DType::Q8_K, "Q8_K", 256, 292, DTypeKind::Other, nullptr},
    {DType::IQ1_S, "IQ1_S", 256, 50, DTypeKind::Other, nullptr},
    {DType::IQ1_M, "IQ1_M", 256, 56, DTypeKind::Other, nullptr},
    {DType::IQ2_XXS, "IQ2_XXS", 256, 66, DTypeKind::Other, nullptr},
    {DType::IQ2_XS, "IQ2_XS", 256, 74, DTypeKind::Other, nullptr},
    {DType::IQ2_S, "IQ2_S", 256, 82, DTypeKind::Other, nullptr},
    {DType::IQ3_XXS, "IQ3_XXS", 256, 98, DTypeKind::Other, nullptr},
    {DType::IQ3_S, "IQ3_S", 256, 110, DTypeKind::Other, nullptr},
    blockType<32, 18, ggml::decodeIQ4_NL>(DType::IQ4_NL, "IQ4_NL"),
    blockType<256, 136, ggml::decodeIQ4_XS>(DType::IQ4_XS, "IQ4_XS"),
    {DType::TQ1_0, "TQ1_0", 256, 54, DTypeKind::Other, nullptr},
    {DType::TQ2_0, "TQ2_0", 256, 66, DTypeKind::Other, nullptr},
    blockType<32, 17, ggml::decodeMXFP4>(DType::MXFP4, "MXFP4"),
    {DType::NVFP4, "NVFP4", 64, 36, DTypeKind::Other, nullptr},
    {DType::Q1_0, "Q1_0", 128, 18, DTypeKind::Other, nullptr},
    {DType::Q2_0, "Q2_0", 64, 18, DTypeKind::Other, nullptr},
    {DType::Unknown, "unknown", 1, 0, DTypeKind::Other, nullptr},
}};
static_assert(std::ranges::is_sorted(kDTypes, std::less_equal(), &DTypeInfo::dtype), "one row for each, in order");

} // namespace

const DTypeInfo& dtypeInfo(DType dtype)
{
    return kDTypes[static_cast<std::size_t>(dtype)];
}

DType parseDType(std::string_view name)
{
    const auto* row = std::ranges::find(kDTypes, name, &DTypeInfo::name);
    return row == kDTypes.end() ? DType::Unknown : row->dtype;
}

std::optional<std::uint64_t> byteSize(DType dtype, std::uint64_t elements)
{
    const DTypeInfo& info = dtypeInfo(dtype);
    if (info.blockBytes == 0 || elements % info.blockElements != 0)
        return std::nullopt;
    return checkedProduct(elements / info.blockElements, info.blockBytes);
}

std::uint64_t bytesCovering(DType dtype, std::uint64_t elements)
{
    return saturatingProduct(divideUp(elements, dtypeInfo(dtype).blockElements), dtypeInfo(dtype).blockBytes);
}

std::uint64_t elementsIn(DType dtype, std::uint64_t bytes)
{
    const DTypeInfo& info = dtypeInfo(dtype);
    return info.blockBytes == 0 ? 0 : bytes / info.blockBytes * info.blockElements;
}

} // namespace sw
