#pragma once

#include "core/llm/llmfamily.h"
#include "core/model/model.h"

namespace sw {

/// A language model's existing config, with its keys where the family's fields look.
struct LlmConfig {
    /// What it says, for the audit.
    Json stated;
    /// What may be taken from it: without a type that these tensors cannot have, and at the level that they need.
    Json implied;
    /// Whether it is a whole config of the type in use, so that the keys that it lacks have their defaults.
    bool describesModel = false;

    static LlmConfig read(const LlmFamily& family, const Choices& choices);
};

Json composeLlmConfig(const LlmFamily& family, const Resolution& resolution, const Json& existing);

} // namespace sw
