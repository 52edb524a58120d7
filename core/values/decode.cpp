#include "core/values/decode.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include <fmt/format.h>

namespace sw {

static_assert(std::endian::native == std::endian::little, "safetensors data is little-endian");

namespace {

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

template <typename Stored>
Stored elementAt(const char* bytes, std::size_t index)
{
    Stored stored;
    std::memcpy(&stored, bytes + index * sizeof stored, sizeof stored);
    return stored;
}

struct ComplexParts {
    float real;
    float imaginary;
};

double magnitudeOf(ComplexParts parts)
{
    const double real = parts.real;
    const double imaginary = parts.imaginary;
    return std::sqrt(real * real + imaginary * imaginary);
}

struct Decoder {
    const char* bytes;
    std::size_t first;
    std::span<double> values;

    template <typename Stored, typename Convert = std::identity>
    void each(Convert convert = {}) const
    {
        std::size_t index = first;
        for (double& value : values)
            value = static_cast<double>(convert(elementAt<Stored>(bytes, index++)));
    }

    template <typename Code, SmallFloat format>
    void lookUp() const
    {
        each<Code>([table = codeTable<format>()](Code code) { return table[code]; });
    }

    void nibbles() const
    {
        const float* table = codeTable<SmallFloat{2, 1, 1, Specials::None}>();
        std::size_t index = first;
        for (double& value : values) {
            value = table[(elementAt<std::uint8_t>(bytes, index / 2) >> (index % 2 * 4)) & 0xF];
            ++index;
        }
    }
};

} // namespace

bool isDecodable(DType dtype)
{
    return dtype != DType::F6E2M3 && dtype != DType::F6E3M2 && dtype != DType::Unknown;
}

bool isInteger(DType dtype)
{
    return dtype == DType::Bool || dtypeName(dtype).starts_with('I') || dtypeName(dtype).starts_with('U');
}

void decodeValues(DType dtype, const char* bytes, std::size_t first, std::span<double> values)
{
    using Byte = std::uint8_t;
    const Decoder decoder{bytes, first, values};
    switch (dtype) {
    case DType::Bool: return decoder.each<Byte>([](Byte code) { return code != 0; });
    case DType::F4: return decoder.nibbles();
    case DType::U8: return decoder.each<Byte>();
    case DType::I8: return decoder.each<std::int8_t>();
    case DType::F8E5M2: return decoder.lookUp<Byte, SmallFloat{5, 2, 15, Specials::Ieee}>();
    case DType::F8E4M3: return decoder.lookUp<Byte, SmallFloat{4, 3, 7, Specials::AllOnesIsNan}>();
    case DType::F8E4M3Fnuz: return decoder.lookUp<Byte, SmallFloat{4, 3, 8, Specials::NegativeZeroIsNan}>();
    case DType::F8E5M2Fnuz: return decoder.lookUp<Byte, SmallFloat{5, 2, 16, Specials::NegativeZeroIsNan}>();
    case DType::F8E8M0:
        return decoder.each<Byte>([](Byte code) { return code == 0xFF ? kNotANumber : std::ldexp(1.0F, code - 127); });
    case DType::I16: return decoder.each<std::int16_t>();
    case DType::U16: return decoder.each<std::uint16_t>();
    case DType::F16: return decoder.lookUp<std::uint16_t, SmallFloat{5, 10, 15, Specials::Ieee}>();
    case DType::BF16:
        return decoder.each<std::uint16_t>([](std::uint32_t code) { return std::bit_cast<float>(code << 16); });
    case DType::I32: return decoder.each<std::int32_t>();
    case DType::U32: return decoder.each<std::uint32_t>();
    case DType::F32: return decoder.each<float>();
    case DType::C64: return decoder.each<ComplexParts>(magnitudeOf);
    case DType::F64: return decoder.each<double>();
    case DType::I64: return decoder.each<std::int64_t>();
    case DType::U64: return decoder.each<std::uint64_t>();
    case DType::F6E2M3:
    case DType::F6E3M2:
    case DType::Unknown: std::ranges::fill(values, kNotANumber);
    }
}

std::string formatElement(DType dtype, const char* bytes, std::size_t index)
{
    if (dtype == DType::I64)
        return std::to_string(elementAt<std::int64_t>(bytes, index));
    if (dtype == DType::U64)
        return std::to_string(elementAt<std::uint64_t>(bytes, index));
    if (dtype == DType::C64) {
        const auto parts = elementAt<ComplexParts>(bytes, index);
        return fmt::format("{}{:+}i", parts.real, parts.imaginary);
    }
    double value = 0;
    decodeValues(dtype, bytes, index, {&value, 1});
    if (std::isfinite(value) && dtype == DType::F64)
        return fmt::format("{}", value);
    if (std::isfinite(value) && dtype == DType::F32)
        return fmt::format("{}", static_cast<float>(value));
    return formatNumber(value);
}

std::string formatNumber(double value)
{
    if (std::isnan(value))
        return "NaN";
    const bool isWhole = std::abs(value) < 1e15 && value == std::trunc(value);
    return isWhole ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}", value);
}

} // namespace sw
