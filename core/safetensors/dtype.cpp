#include "core/safetensors/dtype.h"

#include <algorithm>
#include <array>

namespace sw {

namespace {

struct DTypeRow {
    std::string_view name;
    unsigned bits;
    std::string_view torch;
};

constexpr std::array<DTypeRow, static_cast<std::size_t>(DType::Unknown) + 1> kDTypes = {{
    {"BOOL", 8},
    {"F4", 4},
    {"F6_E2M3", 6},
    {"F6_E3M2", 6},
    {"U8", 8},
    {"I8", 8},
    {"F8_E5M2", 8},
    {"F8_E4M3", 8},
    {"F8_E8M0", 8},
    {"F8_E4M3FNUZ", 8},
    {"F8_E5M2FNUZ", 8},
    {"I16", 16},
    {"U16", 16},
    {"F16", 16, "float16"},
    {"BF16", 16, "bfloat16"},
    {"I32", 32},
    {"U32", 32},
    {"F32", 32, "float32"},
    {"C64", 64},
    {"F64", 64, "float64"},
    {"I64", 64},
    {"U64", 64},
    {"unknown", 0},
}};

} // namespace

DType parseDType(std::string_view name)
{
    const auto* row = std::ranges::find(kDTypes, name, &DTypeRow::name);
    return row == kDTypes.end() ? DType::Unknown : static_cast<DType>(row - kDTypes.begin());
}

std::string_view dtypeName(DType dtype)
{
    return kDTypes[static_cast<std::size_t>(dtype)].name;
}

unsigned dtypeBits(DType dtype)
{
    return kDTypes[static_cast<std::size_t>(dtype)].bits;
}

std::string_view torchName(DType dtype)
{
    return kDTypes[static_cast<std::size_t>(dtype)].torch;
}

} // namespace sw
