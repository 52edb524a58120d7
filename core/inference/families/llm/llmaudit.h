#pragma once

#include "core/inference/families/llm/llmconfig.h"
#include "core/inference/fields/fieldresolver.h"

namespace sw {

/// What is wrong with a language model's existing config.
Findings auditLlmConfig(const LlmFamily& family, const LlmConfig& config, const FieldResolver& resolver,
                        const Fields& fields);

/// Warns of prediction layers that the config declares and the weights lack.
Findings checkPredictionLayers(const Fields& fields, const Proofs& proofs);

/// Compares the tokenizer's size with the rows of the embedding, and its end token with those that stop generation.
Findings checkTokenizer(const Vocabulary& vocabulary, const Proofs& proofs, const Fields& fields);

} // namespace sw
