#pragma once

#include "core/analysis/analysis.h"
#include "core/values/valuediff.h"

namespace sw {

constexpr const char* kTyingKey = "tie_word_embeddings";

/// The embedding and the output head, where both are stored and only their values can tell whether they are tied.
std::optional<TensorPair> tyingPair(const Analysis& analysis);

/// The value of `tie_word_embeddings`. It stops at the first difference, so an untied model costs one read.
/// `configured` is what the existing config says.
Result<Claim> measureTying(const Analysis& analysis, const TensorPair& pair, const Json& configured, const Job& job);

} // namespace sw
