#pragma once

#include "core/checkpoint/checkpoint.h"

namespace sw {

/// The row of `resources/gguf.json` for an architecture; null if there is none.
const Json& ggufArchitecture(const std::string& name);
/// One of its lists of entries that fill fields.
const Json& ggufValues(const std::string& set);

/// The metadata as nested objects, in which the architecture's own keys are under `model`.
Json ggufKeysOf(const Checkpoint& checkpoint);

/// Undoes what llama.cpp's converter does to names and shapes.
Conversion conversionOf(const Checkpoint& checkpoint);

} // namespace sw
