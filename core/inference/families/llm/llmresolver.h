#pragma once

#include "core/inference/families/llm/llmfamily.h"
#include "core/inference/fields/fieldresolver.h"

namespace sw {

/// Adds what is particular to language models: class defaults, the tokenizer, and limits between sizes.
class LlmResolver final : public FieldResolver {
public:
    LlmResolver(Sources sources, const LlmFamily& family);

private:
    Claim published(const FieldSpec& spec) const override;
    Claim compute(const FieldSpec& spec, const Rule& rule) const override;
    Text problemInContext(const FieldSpec& spec, const Json& value) const override;
    void deriveFacts() override;

    Claim architectureOfType() const;
    /// The value of the key that the field names as this limit.
    std::optional<std::int64_t> limitOf(const FieldSpec& spec, const char* limit) const;
    Claim spreadLayers(const FieldSpec& spec) const;
    Text problemWithAdjustedWidth(std::int64_t configured) const;
    Text problemWithDenseLayers(const Json& listed) const;

    const LlmFamily& m_family;
};

} // namespace sw
