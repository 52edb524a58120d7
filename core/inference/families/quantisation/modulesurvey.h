#pragma once

#include "core/inference/shapes/weightset.h"

namespace sw {

/// `resources/quantisation.json`
const Json& quantisationTable();

/// The last part of a module's name.
std::string_view leafOf(std::string_view module);
/// Whether the module belongs to a vision or audio encoder, and not to the language model.
bool isInTower(std::string_view module);

/// The layer that engines fuse this module into, with its siblings; empty if they leave it alone.
std::string fusedNameOf(std::string_view module);

/// A packed module, or the first of a block's experts that are packed alike.
struct PackedModule {
    /// As a config names it.
    std::string name;
    const Packing* packing = nullptr;
    std::string tensor;
    /// Whether it also stands for the same projection of other experts.
    bool standsForOthers = false;
};

/// A linear layer that is stored unquantised.
struct PlainModule {
    std::string name;
    std::string tensor;
    /// Whether it is a parameter of fused experts, which engines exclude by their parent.
    bool isFused = false;
};

/// Which of a model's modules are packed, and which are not: all that a quantization_config has to get right.
struct ModuleSurvey {
    std::vector<PackedModule> packed;
    /// Empty where nothing is packed.
    std::vector<PlainModule> plain;
    /// Of `packed`, the scheme of most parameters first.
    std::vector<QuantScheme> schemes;
    /// Pairs of modules that engines fuse into one layer, of which the first is packed and the second is not.
    std::vector<std::pair<std::string, std::string>> halfPacked;
    bool hasCacheScales = false;
    /// Whether every tensor could be read.
    bool isComplete = true;
    /// A file beside the weights from which some engines take the settings; empty without one.
    std::string sideFile;

    /// Names lose `wrapperPrefix`, as they must before an engine loads them.
    static ModuleSurvey of(const Checkpoint& checkpoint, const WeightSet& weights, const std::string& wrapperPrefix);

    /// FP8 numbers without any scale, which loaders convert like any other dtype.
    bool isPlainCast() const { return schemes == std::vector<QuantScheme>{{.format = QuantFormat::Fp8, .bits = 8}}; }
    /// Whether any module has a scale for its inputs.
    bool hasInputScales() const;
    /// The first module with this scheme, which must be one of `schemes`.
    const PackedModule& sampleOf(const QuantScheme& scheme) const;
};

} // namespace sw
