#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

namespace sw {

/// Each has a row in dtype.cpp.
enum class DType : std::uint8_t {
    Bool,
    F4,
    F6E2M3,
    F6E3M2,
    U8,
    I8,
    F8E5M2,
    F8E4M3,
    F8E8M0,
    F8E4M3Fnuz,
    F8E5M2Fnuz,
    I16,
    U16,
    F16,
    BF16,
    I32,
    U32,
    F32,
    C64,
    F64,
    I64,
    U64,
    // The block types of ggml, which only GGUF has.
    Q4_0,
    Q4_1,
    Q5_0,
    Q5_1,
    Q8_0,
    Q8_1,
    Q2_K,
    Q3_K,
    Q4_K,
    Q5_K,
    Q6_K,
    Q8_K,
    IQ1_S,
    IQ1_M,
    IQ2_XXS,
    IQ2_XS,
    IQ2_S,
    IQ3_XXS,
    IQ3_S,
    IQ4_NL,
    IQ4_XS,
    TQ1_0,
    TQ2_0,
    MXFP4,
    NVFP4,
    Q1_0,
    Q2_0,
    Unknown,
};

constexpr std::size_t kDTypeCount = static_cast<std::size_t>(DType::Unknown) + 1;

enum class DTypeKind : std::uint8_t {
    Integer,
    /// A float that models compute in.
    Float,
    /// A float of eight bits with a sign and a mantissa, which quantisers use for codes.
    Float8,
    Other,
};

struct DTypeInfo {
    DType dtype;
    std::string_view name;
    /// A block is the shortest run of whole bytes that holds whole elements.
    unsigned blockElements;
    unsigned blockBytes;
    DTypeKind kind;
    /// Fills `values` from element `first` of `blocks` on, which need not be aligned. Null if the packing is not known.
    void (*decode)(const char* blocks, std::size_t first, std::span<double> values);
    /// The value of `dtype` in a config. Only `DTypeKind::Float` has one.
    std::string_view torchName;
};

const DTypeInfo& dtypeInfo(DType dtype);
DType parseDType(std::string_view name);

inline std::string_view dtypeName(DType dtype)
{
    return dtypeInfo(dtype).name;
}

inline bool isKind(DType dtype, DTypeKind kind)
{
    return dtypeInfo(dtype).kind == kind;
}

template <typename Stored>
Stored elementAt(const char* bytes, std::size_t index)
{
    Stored stored;
    std::memcpy(&stored, bytes + index * sizeof stored, sizeof stored);
    return stored;
}

/// Nothing if the elements do not fill whole blocks, or if the size is unknown or overflows.
std::optional<std::uint64_t> byteSize(DType dtype, std::uint64_t elements);
/// The bytes of the blocks that hold the first `elements` elements.
std::uint64_t bytesCovering(DType dtype, std::uint64_t elements);
/// The elements of the whole blocks within `bytes`.
std::uint64_t elementsIn(DType dtype, std::uint64_t bytes);

} // namespace sw
