#pragma once

#include "core/inference/families/llm/llmfamily.h"

namespace sw {

// Some configs hold the layer types in a code, such as "M*E" or [0, 4, 128]. The family's `layerCodes` give, for each
// such path, the `codes` by layer type, whether they are joined (`isText`), and the code of `predictionLayers`.

/// The config with a list of layer types at each of those paths. What is in no code stays as it is.
Json withLayerTypesDecoded(const LlmFamily& family, Json config);

/// The reverse. A path whose meaning has not changed keeps the text that it has in `original`.
Json withLayerTypesEncoded(const LlmFamily& family, Json config, const Json& original);

} // namespace sw
