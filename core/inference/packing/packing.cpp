#include "core/inference/packing/packing.h"

#include <array>

namespace sw {

namespace {

struct FormatNames {
    std::string_view stable;
    std::string_view title;
    /// Whether the title leaves the bits open.
    bool needsBits;
};

constexpr std::array<FormatNames, static_cast<std::size_t>(QuantFormat::Unknown) + 1> kFormatNames = {{
    {"fp8", "FP8", false},
    {"int8", "INT8", false},
    {"gptq", "GPTQ", true},
    {"awq", "AWQ", true},
    {"awq-gemv", "AWQ GEMV", true},
    {"compressed-tensors-int", "compressed-tensors", true},
    {"compressed-tensors-nvfp4", "compressed-tensors NVFP4", false},
    {"compressed-tensors-mxfp4", "compressed-tensors MXFP4", false},
    {"compressed-tensors-mxfp6", "compressed-tensors MXFP6", false},
    {"nvfp4", "NVFP4", false},
    {"mxfp4", "MXFP4", false},
    {"bitsandbytes-nf4", "bitsandbytes NF4", false},
    {"bitsandbytes-fp4", "bitsandbytes FP4", false},
    {"bitsandbytes-int8", "bitsandbytes INT8", false},
    {"mlx", "MLX", true},
    {"mlx-mxfp4", "MLX MXFP4", false},
    {"mlx-nvfp4", "MLX NVFP4", false},
    {"mlx-mxfp8", "MLX MXFP8", false},
    {"unknown", "", false},
}};

} // namespace

std::string_view QuantScheme::formatName() const
{
    return kFormatNames[static_cast<std::size_t>(format)].stable;
}

std::string_view QuantScheme::scalingName() const
{
    return std::array{"none", "tensor", "channel", "group", "block"}[static_cast<std::size_t>(scaling)];
}

Text QuantScheme::describe() const
{
    if (format == QuantFormat::Unknown)
        return say("unknown packing");
    const FormatNames& names = kFormatNames[static_cast<std::size_t>(format)];
    Text title = names.needsBits && bits > 0 ? say("%1 %2-bit", names.title, bits) : asText(names.title);
    switch (scaling) {
    case Scaling::Tensor: return say("%1 per tensor", title);
    case Scaling::Channel: return say("%1 per channel", title);
    case Scaling::Group: return groupSize > 0 ? say("%1 group %2", title, groupSize) : title;
    case Scaling::Block: return say("%1 block %2×%3", title, blockRows, groupSize);
    case Scaling::None: break;
    }
    return title;
}

} // namespace sw
