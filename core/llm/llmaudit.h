#pragma once

#include "core/llm/llmconfig.h"
#include "core/model/fieldresolver.h"

namespace sw {

/// What is wrong with a language model's existing config.
Findings auditLlmConfig(const LlmFamily& family, const LlmConfig& config, const FieldResolver& resolver,
                        const Fields& fields);

/// Holds the tokenizer's size against the rows of the embedding.
std::optional<Finding> checkTokenizerSize(const Vocabulary& vocabulary, const Proofs& proofs);

} // namespace sw
