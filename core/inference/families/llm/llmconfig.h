#pragma once

#include "core/inference/families/llm/llmfamily.h"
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

    /// `hasOnlyClass` says that the tensors are exactly those of the family's one class.
    static LlmConfig read(const LlmFamily& family, const Context& context, bool hasOnlyClass);
};

Json composeLlmConfig(const LlmFamily& family, const Resolution& resolution, const Json& existing);

/// The keys of a config that mean nothing to the family.
Json keysUnknownTo(const LlmFamily& family, const Json& config);

} // namespace sw
