#include "core/inference/packing/packedlayouts.h"

#include <algorithm>
#include <bit>

namespace sw {

namespace {

constexpr unsigned kWordBits = 32;
/// Far above any real tensor, and low enough that no product below overflows.
constexpr std::uint64_t kMaxElements = std::uint64_t{1} << 48U;

std::uint64_t rowsOf(const Shape& shape)
{
    return shape[shape.size() - 2];
}

bool hasSaneSize(const Tensor* tensor)
{
    return tensor && tensor->elements() > 0 && tensor->elements() < kMaxElements;
}

bool isMatrix(const Tensor* tensor)
{
    return hasSaneSize(tensor) && tensor->shape.size() == 2;
}

/// The size of each of `groups` groups over `length`, of which the last may be short; 0 if there is none.
std::uint64_t sizeOfGroups(std::uint64_t length, std::uint64_t groups)
{
    const std::uint64_t round = std::bit_ceil(divideUp(length, groups));
    if (divideUp(length, round) == groups)
        return round;
    return length % groups == 0 ? length / groups : 0;
}

Packing blankPacking(const ModuleTensors& module, QuantFormat format = QuantFormat::Unknown, unsigned bits = 0)
{
    Packing packing{.scheme = {.format = format, .bits = bits},
                    .parameters = module.codes().elements(),
                    .basis = ShapeBasis::Unknown,
                    .codesType = module.codes().dtype,
                    .scaleType = module.scale() ? module.scale()->dtype : DType::Unknown};
    for (std::size_t part = 0; part < kQuantPartCount; ++part)
        packing.parts |= module.parts[part] ? 1U << part : 0U;
    return packing;
}

Packing shaped(Packing packing, Shape shape)
{
    packing.parameters = elementCount(shape).value_or(0);
    packing.shape = std::move(shape);
    packing.basis = ShapeBasis::Header;
    return packing;
}

Packing inGroups(Packing packing, std::uint64_t groups)
{
    packing.scheme.scaling = groups == 1 ? Scaling::Channel : Scaling::Group;
    packing.scheme.groupSize = groups == 1 ? 0 : sizeOfGroups(packing.shape.back(), groups);
    packing.isConsistent = groups == 1 || packing.scheme.groupSize > 0;
    return packing;
}

/// Codes and scales that both have one row for each output.
Packing packedRows(const ModuleTensors& module, QuantFormat format, unsigned bits, std::uint64_t inputs)
{
    Shape shape = module.codes().shape;
    shape.back() = inputs;
    Packing packing = shaped(blankPacking(module, format, bits), shape);
    const Tensor* scale = module.scale();
    if (!hasSaneSize(scale))
        return packing;
    if (scale->elements() == 1) {
        packing.scheme.scaling = Scaling::Tensor;
    } else if (scale->shape.size() == shape.size() &&
               std::equal(shape.begin(), shape.end() - 1, scale->shape.begin())) {
        packing = inGroups(std::move(packing), scale->shape.back());
    } else {
        packing.isConsistent = false;
    }
    return packing;
}

/// FP8 and INT8, whose codes have the logical shape.
Packing oneByteEach(const ModuleTensors& module, QuantFormat format)
{
    const Shape& shape = module.codes().shape;
    Packing packing = shaped(blankPacking(module, format, 8), shape);
    if (!hasSaneSize(module.scale()))
        return packing;
    const Tensor& scale = *module.scale();
    QuantScheme& scheme = packing.scheme;
    const bool isGrid = scale.shape.size() == shape.size();
    const std::uint64_t matrices = packing.parameters / (rowsOf(shape) * shape.back());
    const std::uint64_t perMatrix = scale.elements() / matrices;
    const bool isOneBlock = isGrid && module[QuantPart::InverseScale] && std::max(rowsOf(shape), shape.back()) <= 128;

    if (perMatrix == 1 && !isOneBlock) {
        scheme.scaling = Scaling::Tensor;
    } else if (!isGrid) {
        // A fused projection may have one scale for each of the matrices that it joins.
        scheme.scaling = perMatrix == rowsOf(shape) ? Scaling::Channel : Scaling::Tensor;
        packing.isConsistent = perMatrix == rowsOf(shape) || perMatrix <= 4;
    } else if (rowsOf(scale.shape) == rowsOf(shape) && (rowsOf(shape) > 1 || !module[QuantPart::InverseScale])) {
        packing = inGroups(std::move(packing), scale.shape.back());
    } else if (rowsOf(scale.shape) == 1 && scale.shape.back() == shape.back()) {
        scheme.scaling = Scaling::Channel;
    } else {
        scheme.scaling = Scaling::Block;
        scheme.blockRows = sizeOfGroups(rowsOf(shape), rowsOf(scale.shape));
        scheme.groupSize = sizeOfGroups(shape.back(), scale.shape.back());
        packing.isConsistent = scheme.blockRows > 0 && scheme.groupSize > 0;
    }
    return packing;
}

/// AutoAWQ pads the zero points of a row to whole words, and further for small groups.
Packing awqGemv(const ModuleTensors& module)
{
    const Shape& codes = module.codes().shape;
    Packing packing = shaped(blankPacking(module, QuantFormat::AwqGemv, 4), {codes[0], codes[1] * 8});
    packing.scheme.scaling = Scaling::Group;
    for (const std::uint64_t size : {32, 64, 128}) {
        const std::uint64_t multiple = 128 / size;
        if (divideUp(divideUp(codes[1] * 8 / size, 8), multiple) * multiple == module[QuantPart::Zeros]->shape[1])
            packing.scheme.groupSize = size;
    }
    return packing;
}

Packing gptqOrAwq(const ModuleTensors& module)
{
    const Tensor* scale = module.scale();
    const Tensor* zeros = module[QuantPart::Zeros];
    if (module.codes().dtype != DType::I32 || !isMatrix(&module.codes()) || !isMatrix(scale) || !isMatrix(zeros))
        return blankPacking(module);
    const Shape& codes = module.codes().shape;
    const std::uint64_t groups = scale->shape[0];
    const std::uint64_t outputs = scale->shape[1];
    if (codes[0] == groups && outputs == 8 * zeros->shape[1] && !module[QuantPart::GroupIndex])
        return awqGemv(module);

    const bool isGptq = codes[1] == outputs;
    const std::uint64_t bits = kWordBits * zeros->shape[1] / outputs;
    if (bits < 2 || bits > 8 || (!isGptq && codes[1] != zeros->shape[1]))
        return blankPacking(module);
    const std::uint64_t inputs = isGptq ? codes[0] * kWordBits / bits : codes[0];
    const QuantFormat format = isGptq ? QuantFormat::Gptq : QuantFormat::AwqGemm;
    Packing packing =
        inGroups(shaped(blankPacking(module, format, static_cast<unsigned>(bits)), {outputs, inputs}), groups);
    packing.isConsistent = packing.isConsistent && zeros->shape[0] == groups;
    return packing;
}

/// gpt-oss stores [experts, outputs, groups, bytes], and its BF16 form is [experts, inputs, outputs].
Packing mxfp4Blocks(const ModuleTensors& module)
{
    const Tensor& codes = module.codes();
    if (codes.dtype != DType::U8 || codes.shape.size() < 3)
        return blankPacking(module);
    const Shape groups(codes.shape.begin(), codes.shape.end() - 1);
    Shape shape = groups;
    shape.back() *= 2 * codes.shape.back();
    // OpenAI's own `.blocks` keeps the outputs first.
    if (codes.name.ends_with("_blocks"))
        std::swap(shape.back(), shape[shape.size() - 2]);
    Packing packing = shaped(blankPacking(module, QuantFormat::Mxfp4Blocks, 4), shape);
    packing.scheme.scaling = Scaling::Group;
    packing.scheme.groupSize = 2 * codes.shape.back();
    packing.isConsistent = !module.scale() || module.scale()->shape == groups;
    return packing;
}

/// The float modes of MLX, each of which has its own number of words to a group.
Packing mlxFloat(const ModuleTensors& module)
{
    const Tensor& codes = module.codes();
    const std::uint64_t groups = module.scale()->shape.empty() ? 0 : module.scale()->shape.back();
    switch (groups == 0 ? 0 : codes.shape.back() / groups) {
    case 2: return packedRows(module, QuantFormat::MlxNvfp4, 4, inputsInWords(codes, 4));
    case 4: return packedRows(module, QuantFormat::MlxMxfp4, 4, inputsInWords(codes, 4));
    case 8: return packedRows(module, QuantFormat::MlxMxfp8, 8, inputsInWords(codes, 8));
    default: return blankPacking(module);
    }
}

Packing bitsAndBytes4(const ModuleTensors& module)
{
    const bool isFp4 = module[QuantPart::Fp4State] != nullptr;
    Packing packing = blankPacking(module, isFp4 ? QuantFormat::BitsAndBytesFp4 : QuantFormat::BitsAndBytesNf4, 4);
    packing.parameters = 2 * bytesCovering(module.codes().dtype, module.codes().elements());
    packing.scheme.scaling = Scaling::Group;
    if (hasSaneSize(module[QuantPart::Absmax]))
        packing.scheme.groupSize = sizeOfGroups(packing.parameters, module[QuantPart::Absmax]->elements());
    packing.isConsistent = packing.scheme.groupSize > 0;
    return packing;
}

/// Two 4-bit floats to a byte, or four 6-bit ones to three bytes.
Packing float4Pairs(const ModuleTensors& module)
{
    const DType scale = module.scale() ? module.scale()->dtype : DType::Unknown;
    const bool isNvfp4 = scale == DType::F8E4M3 || (!module.scale() && module[QuantPart::GlobalScale]);
    const bool isCompressed = module.spelling.kind == CodesName::WeightPacked;
    if (!isNvfp4 && !(isCompressed && scale == DType::U8))
        return blankPacking(module);
    // An MX group of 32 values takes 16 bytes at 4 bits, and 24 at 6.
    if (const std::uint64_t bytes = module.codes().shape.back();
        !isNvfp4 && !module.scale()->shape.empty() && bytes == 24 * module.scale()->shape.back())
        return packedRows(module, QuantFormat::CompressedMxfp6, 6, bytes / 3 * 4);
    const QuantFormat format = !isCompressed ? QuantFormat::ModelOptNvfp4
                               : isNvfp4     ? QuantFormat::CompressedNvfp4
                                             : QuantFormat::CompressedMxfp4;
    return packedRows(module, format, 4, 2 * module.codes().shape.back());
}

QuantFormat formatOfWords(const ModuleTensors& module)
{
    return module.codes().dtype == DType::U32 ? QuantFormat::MlxAffine : QuantFormat::CompressedInt;
}

} // namespace

std::uint64_t inputsInWords(const Tensor& codes, unsigned bits)
{
    return codes.shape.back() * kWordBits / bits;
}

bool leavesWidthOpen(const ModuleTensors& module)
{
    const DType codes = module.codes().dtype;
    const bool isMlxAffine = codes == DType::U32 && module.scale() && module.scale()->dtype != DType::U8;
    const bool isCompressedInt = codes == DType::I32 && module.spelling.kind == CodesName::WeightPacked;
    return (isMlxAffine || isCompressedInt || module[QuantPart::Absmax]) && hasSaneSize(&module.codes()) &&
           codes != DType::Unknown;
}

Packing readPacking(const ModuleTensors& module)
{
    const Tensor& codes = module.codes();
    if (!hasSaneSize(&codes) || codes.dtype == DType::Unknown)
        return blankPacking(module);
    if (module[QuantPart::Absmax])
        return bitsAndBytes4(module);
    if (leavesWidthOpen(module)) {
        Packing packing = blankPacking(module, formatOfWords(module), 0);
        packing.parameters *= kWordBits / 4;
        return packing;
    }
    if (module.spelling.kind == CodesName::QWeight)
        return gptqOrAwq(module);
    if (module.spelling.kind == CodesName::Blocks)
        return mxfp4Blocks(module);
    if (isKind(codes.dtype, DTypeKind::Float8))
        return oneByteEach(module, QuantFormat::Fp8);
    switch (codes.dtype) {
    case DType::U8: return float4Pairs(module);
    case DType::U32: return module.scale() ? mlxFloat(module) : blankPacking(module);
    case DType::I8:
        // With a power-of-two scale, the bytes hold 4-bit floats.
        if (module.scale() && module.scale()->dtype == DType::F8E8M0)
            return blankPacking(module);
        return oneByteEach(module, module[QuantPart::RowMaxima] ? QuantFormat::BitsAndBytesInt8 : QuantFormat::Int8);
    default: return blankPacking(module);
    }
}

std::optional<Packing> packingWithInputs(const ModuleTensors& module, std::uint64_t inputs)
{
    if (inputs == 0 || inputs >= kMaxElements)
        return std::nullopt;
    if (module[QuantPart::Absmax]) {
        const Packing packing = bitsAndBytes4(module);
        // An odd count is padded to a whole byte.
        const bool fits = packing.parameters >= inputs && packing.parameters % inputs <= inputs % 2;
        return fits ? std::optional(shaped(packing, {packing.parameters / inputs, inputs})) : std::nullopt;
    }
    const std::uint64_t words = module.codes().shape.back();
    const QuantFormat format = formatOfWords(module);
    for (const unsigned bits : {4, 8, 2, 3, 6, 5, 7, 1}) {
        // compressed-tensors once kept codes from straddling words.
        const bool fits = divideUp(inputs * bits, kWordBits) == words ||
                          (format == QuantFormat::CompressedInt && divideUp(inputs, kWordBits / bits) == words);
        if (fits) {
            Packing packing = packedRows(module, format, bits, inputs);
            // MLX has no scale for a whole row: a short row is one group.
            if (format == QuantFormat::MlxAffine && packing.scheme.scaling != Scaling::Group)
                packing.scheme = {format, bits, Scaling::Group, inputs};
            return packing;
        }
    }
    return std::nullopt;
}

} // namespace sw
