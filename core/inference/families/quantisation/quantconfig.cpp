#include "core/inference/families/quantisation/quantconfig.h"

#include "core/inference/families/quantisation/modulelist.h"

#include <algorithm>

namespace sw {

namespace {

/// A config, and what in it the tensors do not show. The value is null if the method cannot describe the modules.
struct Derived {
    Json value;
    Text toReview;
};

const Packing& mainPacking(const ModuleSurvey& survey)
{
    return *survey.sampleOf(survey.schemes.front()).packing;
}

bool packsLeaf(const ModuleSurvey& survey, std::string_view leaf)
{
    return std::ranges::any_of(survey.packed, [&](const PackedModule& module) { return leafOf(module.name) == leaf; });
}

std::vector<std::string> exclusionsOf(const ModuleSurvey& survey)
{
    std::vector<std::string> names;
    for (const PlainModule& module : survey.plain) {
        if (std::string entry = exclusionEntry(module); names.empty() || names.back() != entry)
            names.push_back(std::move(entry));
    }
    // A tied head is not stored, and a list of our own replaces the default that excludes it.
    if (!packsLeaf(survey, "lm_head") && std::ranges::count(names, "lm_head") == 0)
        names.emplace_back("lm_head");
    return names;
}

Json groupSizeOrWholeRow(const QuantScheme& scheme)
{
    return scheme.scaling == Scaling::Group ? Json(scheme.groupSize) : Json(-1);
}

Derived fp8Config(const ModuleSurvey& survey)
{
    const Packing& packing = mainPacking(survey);
    const QuantScheme& scheme = packing.scheme;
    const bool isBlock = scheme.scaling == Scaling::Block || scheme.scaling == Scaling::Group;
    if (survey.schemes.size() > 1 || (!isBlock && scheme.scaling != Scaling::Tensor))
        return {};
    Json config = {{"quant_method", "fp8"},
                   {"activation_scheme", packing.has(QuantPart::InputScale) ? "static" : "dynamic"},
                   {"modules_to_not_convert", exclusionsOf(survey)},
                   {"ignored_layers", exclusionsOf(survey)},
                   {"weight_block_size", nullptr}};
    if (packing.codesType == DType::F8E4M3)
        config["fmt"] = "e4m3";
    if (packing.scaleType == DType::F8E8M0)
        config["scale_fmt"] = "ue8m0";
    if (isBlock)
        config["weight_block_size"] = {std::max<std::uint64_t>(scheme.blockRows, 1), scheme.groupSize};
    return {config, isBlock ? say("scale_fmt, which some models set to ue8m0")
                            : say("quant_method, since three writers store FP8 under these names")};
}

Json compressedArguments(const Packing& packing)
{
    const QuantScheme& scheme = packing.scheme;
    const bool isInteger = scheme.format == QuantFormat::Int8 || scheme.format == QuantFormat::CompressedInt;
    Json arguments = {
        {"num_bits", scheme.bits},
        {"type", isInteger ? "int" : "float"},
        {"strategy", scheme.format == QuantFormat::CompressedNvfp4 ? "tensor_group" : scheme.scalingName()},
        {"symmetric", !packing.has(QuantPart::Zeros)},
        {"dynamic", false}};
    if (scheme.scaling == Scaling::Group)
        arguments["group_size"] = scheme.groupSize;
    if (scheme.scaling == Scaling::Block)
        arguments["block_structure"] = {scheme.blockRows, scheme.groupSize};
    if (packing.has(QuantPart::GroupIndex))
        arguments["actorder"] = "group";
    if (packing.scaleType == DType::U8 || packing.scaleType == DType::F8E4M3)
        arguments["scale_dtype"] = packing.scaleType == DType::U8 ? "torch.uint8" : "torch.float8_e4m3fn";
    return arguments;
}

/// As llm-compressor's presets have them: 8-bit weights go with 8-bit activations, and the others with none.
Json compressedActivations(const Packing& packing)
{
    const QuantScheme& scheme = packing.scheme;
    const bool isStatic = packing.has(QuantPart::InputScale);
    Json arguments = compressedArguments(packing);
    if (scheme.format == QuantFormat::CompressedNvfp4 && isStatic) {
        arguments["dynamic"] = "local";
        return arguments;
    }
    if (scheme.format != QuantFormat::Fp8 && scheme.format != QuantFormat::Int8)
        return {};
    const bool isGrouped = !isStatic && scheme.groupSize > 0;
    arguments.erase("block_structure");
    arguments.erase("group_size");
    arguments.update({{"strategy", isStatic ? "tensor" : "token"}, {"symmetric", true}, {"dynamic", !isStatic}});
    if (isGrouped)
        arguments.update({{"strategy", "group"}, {"group_size", scheme.groupSize}});
    return arguments;
}

std::string_view compressedFormatOf(const Packing& packing)
{
    switch (packing.scheme.format) {
    case QuantFormat::Fp8: return packing.scaleType == DType::U8 ? "mxfp8-quantized" : "float-quantized";
    case QuantFormat::Int8: return "int-quantized";
    case QuantFormat::CompressedNvfp4: return "nvfp4-pack-quantized";
    case QuantFormat::CompressedMxfp4: return "mxfp4-pack-quantized";
    case QuantFormat::CompressedMxfp6: return "mxfp6-pack-quantized";
    default: return "pack-quantized";
    }
}

Derived compressedConfig(const ModuleSurvey& survey)
{
    Json config = {{"quant_method", "compressed-tensors"},
                   {"quantization_status", "compressed"},
                   {"format", compressedFormatOf(mainPacking(survey))},
                   {"ignore", exclusionsOf(survey)}};
    for (std::size_t index = 0; index < survey.schemes.size(); ++index) {
        const Packing& packing = *survey.sampleOf(survey.schemes[index]).packing;
        Json targets = index == 0 ? Json::array({"Linear"}) : Json::array();
        for (const PackedModule& module : survey.packed) {
            const bool isEmbedding = leafOf(module.name).starts_with("embed_tokens");
            if (module.packing->scheme == packing.scheme && (index > 0 || isEmbedding))
                targets.push_back(module.standsForOthers ? "re:" + expressionFor(module.name, true) : module.name);
        }
        config["config_groups"]["group_" + std::to_string(index)] = {
            {"targets", targets},
            {"format", compressedFormatOf(packing)},
            {"weights", compressedArguments(packing)},
            {"input_activations", compressedActivations(packing)}};
        if (compressedFormatOf(packing) != compressedFormatOf(mainPacking(survey)))
            config["format"] = "mixed-precision";
    }
    if (survey.hasCacheScales)
        config["kv_cache_scheme"] = {{"num_bits", 8}, {"type", "float"}, {"strategy", "tensor"}, {"dynamic", false}};
    return {config, survey.hasCacheScales
                        ? say("input_activations, and the type of kv_cache_scheme")
                        : say("input_activations, since the tensors show only static activation scales")};
}

Derived modelOptConfig(const ModuleSurvey& survey)
{
    const Packing& packing = mainPacking(survey);
    const bool isNvfp4 = packing.scheme.format == QuantFormat::ModelOptNvfp4;
    const bool isStatic = packing.has(QuantPart::InputScale);
    const bool isFp8 = packing.scheme.format == QuantFormat::Fp8 && packing.scheme.scaling == Scaling::Tensor;
    const bool isMxfp8 = packing.scheme.format == QuantFormat::Fp8 && packing.scaleType == DType::U8;
    if (survey.schemes.size() > 1 || !(isNvfp4 || isMxfp8 || (isFp8 && isStatic)))
        return {};
    Json arguments = {{"num_bits", packing.scheme.bits}, {"type", "float"}, {"dynamic", false}};
    Json config = {{"quant_method", "modelopt"}, {"quant_algo", "FP8"}, {"ignore", exclusionsOf(survey)}};
    if (isNvfp4 || isMxfp8) {
        config["quant_algo"] = isMxfp8 ? "MXFP8" : isStatic ? "NVFP4" : "W4A16_NVFP4";
        config["group_size"] = arguments["group_size"] = packing.scheme.groupSize;
    }
    Json& group = config["config_groups"]["group_0"] = {{"targets", Json::array({"Linear"})}, {"weights", arguments}};
    if (isStatic)
        group["input_activations"] = arguments;
    if (survey.hasCacheScales)
        config["kv_cache_scheme"] = {{"num_bits", 8}, {"type", "float"}, {"dynamic", false}};
    return {config, say("kv_cache_scheme, which may be set without stored scales")};
}

Derived gptqConfig(const ModuleSurvey& survey)
{
    const QuantScheme& main = survey.schemes.front();
    Json config = {{"quant_method", "gptq"},
                   {"bits", main.bits},
                   {"group_size", groupSizeOrWholeRow(main)},
                   {"desc_act", false},
                   {"sym", true},
                   {"checkpoint_format", "gptq"},
                   {"lm_head", packsLeaf(survey, "lm_head")}};
    for (const PlainModule& module : survey.plain) {
        if (leafOf(module.name) != "lm_head")
            config["dynamic"]["-:" + expressionFor(exclusionEntry(module), false)] = Json::object();
    }
    for (const PackedModule& module : survey.packed) {
        if (const QuantScheme& scheme = module.packing->scheme; scheme != main)
            config["dynamic"]["+:" + expressionFor(module.name, module.standsForOthers)] = {
                {"bits", scheme.bits}, {"group_size", groupSizeOrWholeRow(scheme)}};
    }
    return {config, say("desc_act, sym and checkpoint_format, where a wrong value gives nonsense and no error")};
}

Derived awqConfig(const ModuleSurvey& survey)
{
    const QuantScheme& scheme = survey.schemes.front();
    const bool isGemv = scheme.format == QuantFormat::AwqGemv;
    if (survey.schemes.size() > 1)
        return {};
    return {{{"quant_method", "awq"},
             {"bits", scheme.bits},
             {"group_size", groupSizeOrWholeRow(scheme)},
             {"zero_point", true},
             {"version", isGemv ? "gemv" : "gemm"},
             {"modules_to_not_convert", exclusionsOf(survey)}},
            isGemv ? say("group_size, which GEMV's padding can hide") : say("zero_point")};
}

Derived mxfp4Config(const ModuleSurvey& survey)
{
    return {{{"quant_method", "mxfp4"}, {"modules_to_not_convert", exclusionsOf(survey)}},
            say("any modules that the model has but does not store")};
}

Derived bitsAndBytesConfig(const ModuleSurvey& survey)
{
    const Packing& packing = mainPacking(survey);
    const QuantFormat format = packing.scheme.format;
    if (std::ranges::count(survey.schemes, format, &QuantScheme::format) != std::ssize(survey.schemes))
        return {};
    const bool isInt8 = format == QuantFormat::BitsAndBytesInt8;
    Json config = {{"quant_method", "bitsandbytes"},
                   {"load_in_8bit", isInt8},
                   {"load_in_4bit", !isInt8},
                   {"llm_int8_skip_modules", exclusionsOf(survey)}};
    if (isInt8) {
        config["llm_int8_threshold"] = 6.0;
        return {config, say("llm_int8_threshold")};
    }
    const std::string_view storage = dtypeInfo(packing.codesType).torchName;
    config.update({{"bnb_4bit_quant_type", format == QuantFormat::BitsAndBytesNf4 ? "nf4" : "fp4"},
                   {"bnb_4bit_use_double_quant", packing.has(QuantPart::NestedAbsmax)},
                   {"bnb_4bit_quant_storage", storage.empty() ? "uint8" : storage},
                   {"bnb_4bit_compute_dtype", "float32"}});
    return {config, say("bnb_4bit_compute_dtype, which is the library's default")};
}

Derived mlxConfig(const ModuleSurvey& survey)
{
    const auto settingsOf = [](const QuantScheme& scheme) {
        return Json{{"bits", scheme.bits}, {"group_size", scheme.groupSize}, {"mode", mlxModeOf(scheme.format)}};
    };
    Json config = settingsOf(survey.schemes.front());
    for (const PackedModule& module : survey.packed) {
        if (module.packing->scheme != survey.schemes.front())
            config[module.name] = settingsOf(module.packing->scheme);
    }
    return {
        config,
        say("the bit width of any projection whose input size is unknown, which was copied from the other modules")};
}

struct ConfigWriter {
    const char* method;
    Derived (*write)(const ModuleSurvey&);
};

constexpr auto kConfigWriters = std::to_array<ConfigWriter>({
    {"compressed-tensors", compressedConfig},
    {"fp8", fp8Config},
    {"modelopt", modelOptConfig},
    {"gptq", gptqConfig},
    {"awq", awqConfig},
    {"mxfp4", mxfp4Config},
    {"bitsandbytes", bitsAndBytesConfig},
    {"mlx", mlxConfig},
});

bool canLoad(std::string_view method, const ModuleSurvey& survey)
{
    const std::vector<std::string> formats = stringsOf(quantisationTable()["methods"][method]["formats"]);
    return std::ranges::all_of(survey.schemes, [&](const QuantScheme& scheme) {
        const Packing& packing = *survey.sampleOf(scheme).packing;
        const bool hasRightNames = packing.has(QuantPart::InverseScale)
                                       ? method == "fp8"
                                       : method != "fp8" || scheme.scaling == Scaling::Tensor;
        return std::ranges::count(formats, scheme.formatName()) > 0 && hasRightNames &&
               packing.basis != ShapeBasis::Unknown && scheme.scaling != Scaling::None;
    });
}

/// Among the writers of FP8 with one scale, only llm-compressor keeps that scale in the model's own dtype.
std::string_view likeliestMethod(const ModuleSurvey& survey)
{
    if (survey.sideFile == "hf_quant_config.json")
        return "modelopt";
    return mainPacking(survey).scaleType == DType::F32 ? "fp8" : "compressed-tensors";
}

} // namespace

std::string exclusionEntry(const PlainModule& module)
{
    return module.isFused ? module.name.substr(0, module.name.rfind('.')) : module.name;
}

std::string_view mlxModeOf(QuantFormat format)
{
    return format == QuantFormat::MlxAffine ? "affine" : QuantScheme{.format = format}.formatName().substr(4);
}

Claim deriveQuantConfig(const ModuleSurvey& survey)
{
    Claim claim;
    std::vector<std::string> schemes;
    for (const QuantScheme& scheme : survey.schemes) {
        schemes.push_back(scheme.describe().english());
        claim.tensors.push_back(survey.sampleOf(scheme).tensor);
    }
    std::vector<Derived> configs;
    for (const ConfigWriter& writer : kConfigWriters) {
        Derived derived = canLoad(writer.method, survey) ? writer.write(survey) : Derived();
        if (!derived.value.is_null())
            configs.insert(writer.method == likeliestMethod(survey) ? configs.begin() : configs.end(), derived);
    }
    if (configs.empty()) {
        claim.evidence =
            say("The weights are stored as %1, for which Shapewright can write no config.", someOf(schemes));
        return claim;
    }
    claim.value = configs.front().value;
    claim.origin = Origin::Guess;
    for (const Derived& other : configs)
        claim.offer(other.value);
    claim.evidence = sentences(
        {say("The tensors show %1, and which modules are left unquantised.", someOf(schemes)),
         survey.isComplete ? Text() : say("Part of the checkpoint cannot be read, so that list may be short."),
         say("Review %1.", configs.front().toReview),
         survey.sideFile.empty() ? Text() : say("Compare it with %1 in this folder.", survey.sideFile)});
    return claim;
}

} // namespace sw
