#pragma once

#include <cstdint>
#include <string_view>

namespace sw {

/// The 22 types of safetensors 0.8, in its order.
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
    Unknown,
};

DType parseDType(std::string_view name);
std::string_view dtypeName(DType dtype);
/// 0 for `Unknown`.
unsigned dtypeBits(DType dtype);
/// The value of `dtype` in a config, or empty for a type that no model computes in.
std::string_view torchName(DType dtype);

} // namespace sw
