#pragma once

#include "core/inference/families/drafters/family.h"
#include "core/inference/fields/fieldresolver.h"

namespace sw {

inline const std::string kLayerConfigKey = "transformer_layer_config";

/// An existing drafter config in either format, with its keys where `FieldSpec::readPaths` look.
struct DrafterConfig {
    ConfigFormat format = ConfigFormat::Native;
    /// As written, but with the speculators format's layer settings at the top.
    Json flattened;
    /// `flattened`, with the RoPE scaling in one place and form.
    Json stated;
    /// `stated`, with the layer types that other keys imply.
    Json implied;

    /// A null `content` gives nulls, and so does a target's own config, which says nothing about a drafter.
    static DrafterConfig read(const Json& content, std::uint64_t layerCount);
};

/// Whether the speculators trainer writes this `model_type` for a drafter's layers.
bool isSpeculatorsLayerType(const Json& modelType);
bool hasSlidingLayer(const Json& layerTypes);
/// `count` layers, of which the first `sliding` slide.
Json layerTypesWith(std::uint64_t sliding, std::uint64_t count);

/// The one writer of drafter configs, in `resolution.format`.
Result<Json> composeDrafterConfig(const Family& family, const Resolution& resolution, const Json& existing);

/// The paths of `config` that promise tensors which this drafter does not have.
std::vector<std::string> keysForAbsentTensors(const Family& family, const Json& config, const Fields& fields);

/// The paths of `config` that describe a target rather than a drafter.
std::vector<std::string> copiedTargetPaths(const Family& family, const Json& config);

/// Every fault of an existing drafter config, by the rules of `engine`.
Findings auditDrafterConfig(const Family& family, const DrafterConfig& config, const FieldResolver& resolver,
                            const Fields& fields, const Engine* engine);

} // namespace sw
