#pragma once

#include "core/inference/families/drafters/family.h"
#include "core/inference/families/drafters/nestedids.h"
#include "core/inference/fields/fieldresolver.h"

namespace sw {

inline const std::string kLayerConfigKey = "transformer_layer_config";

/// An existing drafter config in either format, with its keys where `FieldSpec::readPaths` look.
struct DrafterConfig {
    ConfigFormat format = ConfigFormat::Native;
    /// As written, but with the speculators format's layer settings at the top.
    Json flattened;
    /// `flattened`, with the RoPE scaling in one place and form, and the nested layer ids in DFlash numbering.
    Json stated;
    /// `stated`, with the values that other keys imply.
    Json implied;
    NestedIds nestedIds;

    /// A null `content` gives nulls, and so does a target's own config, which says nothing about a drafter.
    static DrafterConfig read(const Json& content, std::uint64_t layerCount, const NestedIds& nestedIds);

    /// Whether it is a whole config, which an engine may load as it is.
    bool describesModel() const;
};

/// Whether the speculators trainer writes this `model_type` for a drafter's layers.
bool isSpeculatorsLayerType(const Json& modelType);
bool hasSlidingLayer(const Json& layerTypes);
/// `count` layers, of which the first `sliding` slide.
Json layerTypesWith(std::uint64_t sliding, std::uint64_t count);

/// The paths of `config` that promise tensors which this drafter does not have.
std::vector<std::string> keysForAbsentTensors(const Family& family, const Json& config, const Fields& fields);

/// The paths of a config that describe a target rather than a drafter.
struct CopiedPaths {
    /// Those that no drafter has, or that equal the target's.
    std::vector<std::string> certain;
    /// Those that a drafter may have been trained with.
    std::vector<std::string> doubtful;

    static CopiedPaths in(const Family& family, const Json& config, const Json& facts);
};

/// Every fault of an existing drafter config, by the rules of `engine`.
Findings auditDrafterConfig(const Family& family, const DrafterConfig& config, const FieldResolver& resolver,
                            const Fields& fields, const Engine* engine);

} // namespace sw
