#pragma once

#include "core/inference/families/llm/llmconfig.h"
#include "core/inference/fields/fieldresolver.h"

namespace sw {

/// What is wrong with a language model's existing config.
Findings auditLlmConfig(const LlmFamily& family, const LlmConfig& config, const FieldResolver& resolver,
                        const Fields& fields);

/// Compares the tokenizer's size with the rows of the embedding.
std::optional<Finding> checkTokenizerSize(const Vocabulary& vocabulary, const Proofs& proofs);

} // namespace sw
