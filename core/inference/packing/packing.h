#pragma once

#include "core/checkpoint/tensor.h"

namespace sw {

/// How a writer lays out one quantised module. `docs/using/quantisation.md` lists the tensors of each.
enum class QuantFormat : std::uint8_t {
    Fp8,
    Int8,
    Gptq,
    AwqGemm,
    AwqGemv,
    CompressedInt,
    CompressedNvfp4,
    CompressedMxfp4,
    CompressedMxfp6,
    ModelOptNvfp4,
    Mxfp4Blocks,
    BitsAndBytesNf4,
    BitsAndBytesFp4,
    BitsAndBytesInt8,
    MlxAffine,
    MlxMxfp4,
    MlxNvfp4,
    MlxMxfp8,
    /// Packed, but in no layout that we know.
    Unknown,
};

/// What one scale covers.
enum class Scaling : std::uint8_t { None, Tensor, Channel, Group, Block };

/// What modules must share for one entry of a config to describe them all.
struct QuantScheme {
    QuantFormat format = QuantFormat::Unknown;
    unsigned bits = 0;
    Scaling scaling = Scaling::None;
    /// The inputs that share a scale, for `Group` and `Block`.
    std::uint64_t groupSize = 0;
    /// The outputs that share a scale, for `Block`.
    std::uint64_t blockRows = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0 that this generates.
    auto operator<=>(const QuantScheme&) const = default;

    /// The stable name, as in JSON.
    std::string_view formatName() const;
    std::string_view scalingName() const;
    /// "GPTQ 4-bit group 128"
    Text describe() const;
};

/// The tensors that make a quantised module.
enum class QuantPart : std::uint8_t {
    Codes,
    Scale,
    /// A block or tensor scale under DeepSeek's name for it, which only `quant_method` "fp8" reads.
    InverseScale,
    GlobalScale,
    Zeros,
    GroupIndex,
    InputScale,
    LogicalShape,
    Absmax,
    NestedAbsmax,
    Nf4State,
    Fp4State,
    RowMaxima,
    /// Belongs to the module, and tells nothing.
    Extra,
};

constexpr std::size_t kQuantPartCount = static_cast<std::size_t>(QuantPart::Extra) + 1;

/// How the logical shape and the bits are known.
enum class ShapeBasis : std::uint8_t {
    /// The module's own tensors fix them.
    Header,
    /// A norm or a neighbouring projection gives the missing width.
    Neighbour,
    /// The few bytes in which the writer recorded the shape.
    Record,
    /// It is packed like the checkpoint's other modules.
    Peers,
    /// Nothing tells. The bits are the writer's default, and the shape is not shown.
    Unknown,
};

/// All that modules with the same tensors, dtypes and shapes have in common.
struct Packing {
    QuantScheme scheme;
    /// As the unquantised model stores it. Empty where it is not known.
    Shape shape;
    std::uint64_t parameters = 0;
    ShapeBasis basis = ShapeBasis::Header;
    /// Whether the scales have a shape that fits the codes.
    bool isConsistent = true;
    DType codesType = DType::Unknown;
    DType scaleType = DType::Unknown;
    std::uint32_t parts = 0;

    bool has(QuantPart part) const { return ((parts >> static_cast<unsigned>(part)) & 1U) != 0; }
};

} // namespace sw
