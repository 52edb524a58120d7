#include "tests/support/packed.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw::test {

namespace {

using Size = std::uint64_t;

template <Size Bits, Size Group>
Listing gptqLayout(Size out, Size in)
{
    return {{"qweight", {in * Bits / 32, out}, "I32"},
            {"qzeros", {in / Group, out * Bits / 32}, "I32"},
            {"scales", {in / Group, out}, "F16"},
            {"g_idx", {in}, "I32"}};
}

template <Size Bits, Size Group>
Listing compressedLayout(Size out, Size in)
{
    return {{"weight_packed", {out, in * Bits / 32}, "I32"},
            {"weight_scale", {out, Group > 0 ? in / std::max<Size>(Group, 1) : 1}},
            {"weight_shape", {2}, "I64"}};
}

template <Size Bits, Size Group>
Listing mlxLayout(Size out, Size in)
{
    return {{"weight", {out, in * Bits / 32}, "U32"}, {"scales", {out, in / Group}}, {"biases", {out, in / Group}}};
}

} // namespace

const std::vector<PackedLayout>& packedLayouts()
{
    static const std::vector<PackedLayout> layouts = {
        {"fp8", "FP8 per tensor",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out, in}, "F8_E4M3"}, {"weight_scale", {}, "F32"}};
         }},
        {"fp8_channel", "FP8 per channel",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out, in}, "F8_E4M3"}, {"weight_scale", {out, 1}}};
         }},
        {"fp8_block", "FP8 block 128×128",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out, in}, "F8_E4M3"},
                     {"weight_scale_inv", {(out + 127) / 128, (in + 127) / 128}, "F32"}};
         }},
        {"int8", "INT8 per channel",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out, in}, "I8"}, {"weight_scale", {out, 1}}};
         }},
        {"gptq", "GPTQ 4-bit group 128", gptqLayout<4, 128>},
        {"gptq3", "GPTQ 3-bit group 32", gptqLayout<3, 32>},
        {"awq", "AWQ 4-bit group 128",
         [](Size out, Size in) -> Listing {
             return {{"qweight", {in, out / 8}, "I32"},
                     {"qzeros", {in / 128, out / 8}, "I32"},
                     {"scales", {in / 128, out}, "F16"}};
         }},
        {"awq_gemv", "AWQ GEMV 4-bit group 128",
         [](Size out, Size in) -> Listing {
             const Size words = (in / 128 + 7) / 8;
             return {{"qweight", {out, in / 8}, "I32"},
                     {"qzeros", {out, words}, "I32"},
                     {"scales", {out, 8 * words}, "F16"}};
         }},
        {"compressed", "compressed-tensors 4-bit group 128", compressedLayout<4, 128>},
        {"compressed8", "compressed-tensors 8-bit per channel", compressedLayout<8, 0>},
        {"compressed_nvfp4", "compressed-tensors NVFP4 group 16",
         [](Size out, Size in) -> Listing {
             return {{"weight_packed", {out, in / 2}, "U8"},
                     {"weight_scale", {out, in / 16}, "F8_E4M3"},
                     {"weight_global_scale", {1}, "F32"}};
         }},
        {"compressed_mxfp4", "compressed-tensors MXFP4 group 32",
         [](Size out, Size in) -> Listing {
             return {{"weight_packed", {out, in / 2}, "U8"}, {"weight_scale", {out, in / 32}, "U8"}};
         }},
        {"nvfp4", "NVFP4 group 16",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out, in / 2}, "U8"},
                     {"weight_scale", {out, in / 16}, "F8_E4M3"},
                     {"weight_scale_2", {}, "F32"},
                     {"input_scale", {}, "F32"}};
         }},
        {"nf4", "bitsandbytes NF4 group 64",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out * in / 2, 1}, "U8"},
                     {"weight.absmax", {out * in / 64}, "U8"},
                     {"weight.nested_absmax", {(out * in / 64 + 255) / 256}, "F32"},
                     {"weight.nested_quant_map", {256}, "F32"},
                     {"weight.quant_map", {16}, "F32"},
                     {"weight.quant_state.bitsandbytes__nf4", {170}, "U8"}};
         }},
        {"fp4_in_f32", "bitsandbytes FP4 group 64",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out * in / 8, 1}, "F32"},
                     {"weight.absmax", {out * in / 64}, "F32"},
                     {"weight.quant_map", {16}, "F32"},
                     {"weight.quant_state.bitsandbytes__fp4", {80}, "U8"}};
         }},
        {"bnb8", "bitsandbytes INT8 per channel",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out, in}, "I8"}, {"SCB", {out}, "F32"}, {"weight_format", {}, "U8"}};
         }},
        // The first two have the same product of bits and group size.
        {"mlx", "MLX 4-bit group 64", mlxLayout<4, 64>},
        {"mlx8", "MLX 8-bit group 32", mlxLayout<8, 32>},
        {"mlx6", "MLX 6-bit group 64", mlxLayout<6, 64>},
        {"mlx_mxfp4", "MLX MXFP4 group 32",
         [](Size out, Size in) -> Listing {
             return {{"weight", {out, in / 8}, "U32"}, {"scales", {out, in / 32}, "U8"}};
         }},
    };
    return layouts;
}

Listing packed(const Listing& tensors, const std::string& layout, const std::vector<std::string>& kept)
{
    const PackedLayout& writer = *std::ranges::find(packedLayouts(), layout, &PackedLayout::name);
    Listing result;
    for (const TensorListing& tensor : tensors) {
        const bool isKept = std::ranges::any_of(kept, [&](const auto& part) { return contains(tensor.name, part); });
        if (isKept || tensor.shape.size() != 2 || tensor.dtype != "BF16" || !tensor.name.ends_with(".weight")) {
            result.push_back(tensor);
            continue;
        }
        for (TensorListing part : writer.tensors(tensor.shape[0], tensor.shape[1])) {
            part.name = tensor.name.substr(0, tensor.name.rfind('.') + 1) + part.name;
            result.push_back(std::move(part));
        }
    }
    return result;
}

} // namespace sw::test
