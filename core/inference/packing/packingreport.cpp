#include "core/inference/packing/packingreport.h"

#include <algorithm>
#include <map>

namespace sw {

namespace {

Text basisSentence(ShapeBasis basis)
{
    switch (basis) {
    case ShapeBasis::Neighbour:
        return say("The packed tensors do not show the input width, so it is taken from a neighbouring tensor.");
    case ShapeBasis::Record: return say("The shape is the one that its writer recorded.");
    case ShapeBasis::Peers:
        return say("The packed tensors do not show the bit width, so it is taken from the other modules.");
    case ShapeBasis::Unknown: return say("Its shape cannot be worked out, so its parameter count is an estimate.");
    case ShapeBasis::Header: break;
    }
    return {};
}

/// The part that a module needs besides its scales. Others may be left out, or differ from module to module.
std::optional<QuantPart> neededPart(const QuantModule& module)
{
    const QuantFormat format = module.packing->scheme.format;
    if (format == QuantFormat::ModelOptNvfp4 || format == QuantFormat::CompressedNvfp4)
        return QuantPart::GlobalScale;
    return module.codes->name.ends_with(".qweight") ? std::optional(QuantPart::Zeros) : std::nullopt;
}

/// Only where other modules have the part, since a writer that we do not know may need none.
std::vector<std::string> modulesLackingAPart(const QuantModules& modules)
{
    std::vector<std::string> lacking;
    bool isUsual = false;
    for (const QuantModule& module : modules.all()) {
        const auto part = neededPart(module);
        if (part && module.packing->has(*part))
            isUsual = true;
        else if (part)
            lacking.push_back(module.codes->name);
    }
    return isUsual ? lacking : std::vector<std::string>();
}

} // namespace

Text describeStorage(const Checkpoint& checkpoint, const WeightSet& weights)
{
    constexpr std::size_t kSchemesShown = 2;
    const QuantModules& modules = weights.quantised();
    if (modules.all().empty())
        return {};
    Text storage = modules.schemes().front().scheme.describe();
    if (modules.schemes().size() > kSchemesShown)
        storage = say("%1 + %2 other schemes", storage, modules.schemes().size() - 1);
    else if (modules.schemes().size() == kSchemesShown)
        storage = say("%1 + %2", storage, modules.schemes().back().scheme.describe());

    std::map<DType, std::uint64_t> bytes;
    for (std::size_t index = 0; index < checkpoint.tensors.size(); ++index) {
        const Tensor& tensor = checkpoint.tensors[index];
        if (!modules.moduleOf(index) && !modules.isAuxiliary(index))
            bytes[tensor.dtype] = saturatingSum(bytes[tensor.dtype], tensor.bytes());
    }
    const auto usual = std::ranges::max_element(bytes, {}, [](const auto& entry) { return entry.second; });
    return usual == bytes.end() ? storage : say("%1 + %2", storage, dtypeName(usual->first));
}

Text describeCodes(const Packing& packing)
{
    const Text shape = packing.shape.empty() ? say("unknown shape") : shapeText(packing.shape);
    return say("%1 as %2", shape, packing.scheme.describe());
}

Text explainPacking(const WeightSet& weights, std::size_t tensor)
{
    const QuantModule* module = weights.quantised().moduleOf(tensor);
    const bool isAuxiliary = weights.quantised().isAuxiliary(tensor);
    if (!module)
        return isAuxiliary ? say("It is quantisation data, so it is left out of the parameter count.") : Text();
    const Packing& packing = *module->packing;
    if (isAuxiliary)
        return say("It is used to dequantise %1 (%2), so it is left out of the parameter count.", module->codes->name,
                   packing.scheme.describe());
    return sentences({say("It holds a weight of %1.", describeCodes(packing)), basisSentence(packing.basis)});
}

Findings checkPackings(const Checkpoint& checkpoint, const WeightSet& weights)
{
    std::vector<std::string> unscaled;
    std::vector<std::string> misshapen;
    std::vector<std::string> unread;
    bool hasScales = false;
    for (const QuantModule& module : weights.quantised().all()) {
        const Packing& packing = *module.packing;
        hasScales = hasScales || packing.scaleType != DType::Unknown;
        if (packing.scaleType == DType::Unknown)
            unscaled.push_back(module.codes->name);
        else if (!packing.isConsistent)
            misshapen.push_back(module.codes->name);
        else if (packing.shape.empty())
            unread.push_back(module.codes->name);
    }
    Findings findings;
    const auto report = [&](const std::vector<std::string>& names, Severity severity, Code code, const Text& message,
                            const Text& remedy) {
        if (!names.empty())
            findings.push_back(Finding{severity, code, message, remedy}.onTensor(names.front()));
    };
    // A lost shard has its own finding, and a checkpoint with no scale at all is a plain cast.
    if (checkpoint.isWhole()) {
        const Text remedy = say("No config can repair this. Get a complete copy of the weights.");
        report(hasScales ? unscaled : std::vector<std::string>(), Severity::Error, Code::MissingTensor,
               say("These quantised weights have no scales: %1. Engines may not notice, and then compute nonsense.",
                   someOf(unscaled)),
               remedy);
        const std::vector<std::string> lacking = modulesLackingAPart(weights.quantised());
        report(lacking, Severity::Error, Code::MissingTensor,
               say("These quantised weights lack the zero points or the global scale that the others have: %1. Engines "
                   "may not notice, and then compute nonsense.",
                   someOf(lacking)),
               remedy);
    }
    report(misshapen, Severity::Error, Code::ShapeMismatch,
           say("The scales of %1 do not fit the shape of the quantised weights. No engine can load them.",
               someOf(misshapen)),
           say("No config can repair this. Check that all tensors come from one model."));
    report(unread, Severity::Note, Code::UnknownPacking,
           say("Shapewright cannot work out the shape of %1, so the parameter count is an estimate.", someOf(unread)),
           say("Use the config that came with the weights."));
    return findings;
}

} // namespace sw
