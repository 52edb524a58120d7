#include "core/inference/families/quantisation/statedquantisation.h"

#include "core/base/strings.h"
#include "core/inference/families/quantisation/quantconfig.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {

namespace {

std::string methodOf(const Json& config)
{
    std::string method = lowerCase(stringOf(valueAt(config, "quant_method")));
    if (method.empty() && config.contains("quant_algo"))
        return "modelopt";
    if (method.empty() && config.contains("bits") && config.contains("group_size") && !config.contains("desc_act") &&
        !config.contains("zero_point"))
        return "mlx";
    return method;
}

Text settingText(const Json& settings, const std::string& key)
{
    const Json& value = valueAt(settings, key);
    return value.is_null() ? say("no %1", key) : say("%1 %2", key, summariseValue(value));
}

/// The setting, if it is there and has another value.
Text unlessEqual(const Json& settings, const std::string& key, const Json& wanted)
{
    const Json& value = valueAt(settings, key);
    return value.is_null() || value == wanted ? Text() : settingText(settings, key);
}

Text firstOf(std::initializer_list<Text> texts)
{
    const auto* found = std::ranges::find_if(texts, [](const Text& text) { return !text.empty(); });
    return found == texts.end() ? Text() : *found;
}

/// Whether groups of `size` give a row of this length as many scales as groups of `stored`; 0 and less mean one.
bool givesSameGroups(std::int64_t size, std::uint64_t stored, std::uint64_t length)
{
    const auto groups = [&](std::uint64_t each) { return each == 0 || length == 0 ? 1 : (length - 1) / each + 1; };
    return groups(std::max<std::int64_t>(size, 0)) == groups(stored);
}

Text groupSizeContradiction(const Json& settings, const Packing& packing)
{
    const auto size = integerOf(valueAt(settings, "group_size"));
    const bool fits = !size || givesSameGroups(*size, packing.scheme.groupSize, packing.shape.back());
    return fits ? Text() : settingText(settings, "group_size");
}

Text blockContradiction(const Json& settings, const std::string& key, const Packing& packing)
{
    const QuantScheme& scheme = packing.scheme;
    const Json& block = valueAt(settings, key);
    const std::uint64_t rows = packing.shape[packing.shape.size() - 2];
    const std::uint64_t storedRows =
        scheme.scaling == Scaling::Block || scheme.scaling == Scaling::Tensor ? scheme.blockRows : 1;
    const bool isPair = block.is_array() && block.size() == 2;
    const bool fits =
        givesSameGroups(isPair ? integerOf(block[0]).value_or(0) : 0, storedRows, rows) &&
        givesSameGroups(isPair ? integerOf(block[1]).value_or(0) : 0, scheme.groupSize, packing.shape.back());
    return fits ? Text() : settingText(settings, key);
}

Text fp8Contradiction(const Json& config, const Packing& packing)
{
    // Some models pair quant_method "fp8" with a scale for each channel, which their own code reads.
    if (packing.scheme.scaling == Scaling::Channel && valueAt(config, "weight_block_size").is_null())
        return {};
    return blockContradiction(config, "weight_block_size", packing);
}

Text compressedContradiction(const Json& group, const Packing& packing)
{
    const Json& weights = valueAt(group, "weights");
    const QuantScheme& scheme = packing.scheme;
    const std::string strategy = stringOf(valueAt(weights, "strategy"));
    const bool isInteger = scheme.format == QuantFormat::Int8 || scheme.format == QuantFormat::CompressedInt;
    Text scaling = groupSizeContradiction(weights, packing);
    if (strategy == "block")
        scaling = blockContradiction(weights, "block_structure", packing);
    else if (strategy == "tensor" || strategy == "channel")
        scaling = unlessEqual(weights, "strategy", packing.shape.front() == 1 ? strategy : scheme.scalingName());
    const bool lacksZeros = valueAt(weights, "symmetric") == false && !packing.has(QuantPart::Zeros);
    // Codes of fewer bits may be stored one to a byte.
    return firstOf({scheme.format == QuantFormat::Int8 ? Text() : unlessEqual(weights, "num_bits", scheme.bits),
                    unlessEqual(weights, "type", isInteger ? "int" : "float"), scaling,
                    lacksZeros ? say("symmetric false, which needs a stored weight_zero_point") : Text()});
}

Text modelOptContradiction(const Json& config, const Packing& packing)
{
    const std::string algorithm = stringOf(valueAt(config, "quant_algo"));
    const QuantFormat format = packing.scheme.format;
    const bool differs = (algorithm == "FP8" && format != QuantFormat::Fp8) ||
                         (algorithm.ends_with("NVFP4") && format != QuantFormat::ModelOptNvfp4);
    return differs ? settingText(config, "quant_algo") : Text();
}

Text bitsAndBytesContradiction(const Json& config, const Packing& packing)
{
    const QuantFormat format = packing.scheme.format;
    if (format == QuantFormat::BitsAndBytesInt8)
        return unlessEqual(config, "load_in_8bit", true);
    return firstOf(
        {unlessEqual(config, "load_in_4bit", true),
         unlessEqual(config, "bnb_4bit_quant_type", format == QuantFormat::BitsAndBytesNf4 ? "nf4" : "fp4")});
}

Text mlxContradiction(const Json& config, const PackedModule& module)
{
    const Packing& packing = *module.packing;
    const bool hasOwn = config.contains(module.name) && config[module.name].is_object();
    const Json& settings = hasOwn ? config[module.name] : config;
    return firstOf({unlessEqual(settings, "bits", packing.scheme.bits),
                    unlessEqual(settings, "group_size", packing.scheme.groupSize),
                    unlessEqual(settings, "mode", mlxModeOf(packing.scheme.format))});
}

} // namespace

StatedQuantisation::StatedQuantisation(const Json& config)
    : m_config(config), m_method(methodOf(config)), m_rules(&valueAt(quantisationTable()["methods"], m_method))
{
    if (m_method.empty() || contains(m_method, "."))
        m_rules = &nullJson();
    const Json& groups = valueAt(config, m_method == "gptq" ? "dynamic" : "config_groups");
    if (!groups.is_object())
        return;
    for (const auto& entry : groups.items()) {
        const std::string& key = entry.key();
        if (m_method == "gptq" && !key.starts_with("-:")) {
            m_groups.push_back(
                {&entry.value(), {{"re:" + key.substr(key.starts_with("+:") ? 2 : 0)}, ModuleList::Matching::Exact}});
        } else if (m_method == "compressed-tensors" && valueAt(entry.value(), "weights").is_object()) {
            const std::vector<std::string> targets = stringsOf(valueAt(entry.value(), "targets"));
            const auto isClass = [](const std::string& name) { return name.front() >= 'A' && name.front() <= 'Z'; };
            m_groups.push_back(
                {&entry.value(),
                 {targets, ModuleList::Matching::Exact},
                 std::ranges::count(targets, "Linear") > 0,
                 std::ranges::any_of(targets, [&](const auto& name) { return !name.empty() && isClass(name); })});
        }
    }
}

bool StatedQuantisation::packsWeights() const
{
    if (m_method == "compressed-tensors")
        return !m_groups.empty() && valueAt(m_config, "format") != "dense" &&
               unlessEqual(m_config, "quantization_status", "compressed").empty();
    if (m_method == "modelopt")
        return valueAt(m_config, "quant_algo").is_string();
    return true;
}

bool StatedQuantisation::surelyTargets(const std::string& module) const
{
    if (m_method == "compressed-tensors") {
        return std::ranges::any_of(
            m_groups, [&](const Group& group) { return group.targetsLinear || group.targets.surelyHolds(module); });
    }
    // These two list what is quantised, and so leave out the rest.
    return valueAt(m_config, "quantized_layers").is_null() &&
           valueAt(m_config, "modules_in_block_to_quantize").is_null();
}

bool StatedQuantisation::needsInputScale(const PackedModule& module) const
{
    if (m_method == "compressed-tensors") {
        const auto mayTarget = [&](const Group& group) {
            return group.targetsClass || group.targets.mayHold(module.name);
        };
        const auto isStatic = [](const Group& group) {
            return valueAt(*group.settings, "input_activations").is_object() &&
                   valueAt(*group.settings, "input_activations.dynamic") != true;
        };
        return std::ranges::any_of(m_groups, mayTarget) &&
               std::ranges::all_of(m_groups, [&](const Group& group) { return !mayTarget(group) || isStatic(group); });
    }
    const Json& algorithm = valueAt(m_config, "quant_algo");
    return m_method == "fp8"
               ? valueAt(m_config, "activation_scheme") == "static" && module.packing->scheme.format == QuantFormat::Fp8
               : m_method == "modelopt" && (algorithm == "NVFP4" || algorithm == "FP8");
}

Text StatedQuantisation::groupContradiction(const PackedModule& module) const
{
    Text first = say("no group that targets it");
    for (const Group& group : m_groups) {
        if (!group.targetsClass && !group.targets.mayHold(module.name))
            continue;
        first = compressedContradiction(*group.settings, *module.packing);
        if (first.empty())
            break;
    }
    return first;
}

Text StatedQuantisation::integerContradiction(const PackedModule& module) const
{
    const Packing& packing = *module.packing;
    const auto against = [&](const Json& settings) {
        const bool isGemv = packing.scheme.format == QuantFormat::AwqGemv;
        const std::string version = lowerCase(stringOf(valueAt(settings, "version")));
        return firstOf(
            {unlessEqual(settings, "bits", packing.scheme.bits),
             isGemv ? Text() : groupSizeContradiction(settings, packing),
             m_method == "awq" && version == (isGemv ? "gemm" : "gemv") ? settingText(settings, "version") : Text()});
    };
    const bool isOverridden = std::ranges::any_of(m_groups, [&](const Group& group) {
        return group.targets.mayHold(module.name) && against(*group.settings).empty();
    });
    return isOverridden ? Text() : against(m_config);
}

Text StatedQuantisation::contradiction(const PackedModule& module) const
{
    const Packing& packing = *module.packing;
    if (packing.scheme.format == QuantFormat::Unknown)
        return {};
    const Json& formats = rules()["formats"];
    if (std::find(formats.begin(), formats.end(), Json(packing.scheme.formatName())) == formats.end()) {
        // MXFP4 experts may stand in a model whose method describes the rest.
        const bool hasOwnKey = m_config.contains("store_dtype") || m_config.contains("expert_dtype");
        return hasOwnKey ? Text() : settingText(m_config, "quant_method");
    }
    if (packing.has(QuantPart::InverseScale) && m_method == "compressed-tensors")
        return settingText(m_config, "quant_method");
    if (packing.shape.empty() || !packing.isConsistent || packing.scheme.scaling == Scaling::None ||
        packing.basis == ShapeBasis::Peers)
        return {};
    if (m_method == "fp8")
        return fp8Contradiction(m_config, packing);
    if (m_method == "compressed-tensors")
        return groupContradiction(module);
    if (m_method == "modelopt")
        return modelOptContradiction(m_config, packing);
    if (m_method == "gptq" || m_method == "awq")
        return integerContradiction(module);
    if (m_method == "bitsandbytes")
        return bitsAndBytesContradiction(m_config, packing);
    return m_method == "mlx" ? mlxContradiction(m_config, module) : Text();
}

} // namespace sw
