#pragma once

#include "core/inference/analysis.h"

namespace sw {

/// The names of the files beside the weights that belong to this model: its tokenizer, its code and the like, but not
/// config.json. `config` is the one that goes with them. A drafter borrows its target's tokenizer, so it has none.
Result<std::vector<std::string>> companionFiles(const Analysis& analysis, const Json& config, const Job& job);

/// What the names of these weights must start with as safetensors: `model`, unless their loader wants another.
std::string stemForLoaders(const Checkpoint& checkpoint);

/// Whether loaders read a file of this name beside the weights, as they do `params.json`.
bool isCompanionName(const std::string& name);

} // namespace sw
