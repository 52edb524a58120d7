#pragma once

#include "core/inference/families/llm/llmfamily.h"
#include "core/inference/fields/fieldresolver.h"
#include "core/inference/model.h"

namespace sw {

/// A language model's existing config, with its keys where the family's fields look.
struct LlmConfig {
    /// What it says, for the audit.
    Json stated;
    /// The same for the resolver: without a `model_type` that these tensors cannot have, and with the language
    /// model's keys inside `text_config` or outside it, as the tensors need.
    Json implied;
    /// Whether it is a whole config of the type in use, so that the keys that it lacks have their defaults.
    bool describesModel = false;

    static LlmConfig read(const LlmFamily& family, const Context& context);
};

Json composeLlmConfig(const LlmFamily& family, const Resolution& resolution, const Json& existing);

/// What is wrong with a language model's existing config.
Findings auditLlmConfig(const LlmFamily& family, const LlmConfig& config, const FieldResolver& resolver,
                        const Fields& fields);

/// Compares the tokenizer's size with the rows of the embedding.
Findings checkTokenizerSize(const Vocabulary& vocabulary, const Proofs& proofs);

} // namespace sw
