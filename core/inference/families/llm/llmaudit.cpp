#include "core/inference/families/llm/llmaudit.h"

#include "core/base/strings.h"
#include "core/inference/fields/configaudit.h"

namespace sw {

namespace {

/// A sibling's class loads the same tensors, so only the name can give it away.
std::optional<Finding> checkClass(const LlmFamily::Type& type, const LlmConfig& config, const Fields& fields)
{
    const Field* field = findField(fields, "architectures");
    const std::vector<std::string> named = stringsOf(field->effective.value);
    if (field->effective.origin != Origin::Config || named.size() != 1 || config.stated.contains("auto_map") ||
        named.front().ends_with("Model") || lowerCase(named.front()) == lowerCase(type.architecture))
        return std::nullopt;
    return Finding::warning(
               Code::ArchitectureDiffers,
               say("architectures names %1, but the class of the model_type %2 is %3. vLLM and SGLang choose "
                   "their code by the class, and transformers by the type.",
                   named.front(), type.name, type.architecture),
               say("Correct whichever is wrong."))
        .onField(field->key())
        .offering(action::SetField{type.architecture});
}

} // namespace

Findings auditLlmConfig(const LlmFamily& family, const LlmConfig& config, const FieldResolver& resolver,
                        const Fields& fields)
{
    const LlmFamily::Type* type = family.findType(effectiveValue(fields, "model_type"));
    const bool knowsDefaults = !config.describesModel || (type && !type->defaults.is_null());
    const std::vector<ConfigAudit::Reader> readers = {{"transformers", "transformers 5"},
                                                      {"transformers4", "transformers 4", Severity::Note}};
    Findings findings = ConfigAudit(resolver, config.stated, readers, knowsDefaults).check(fields);

    if (auto finding = type && type->defaults.is_object() ? checkClass(*type, config, fields) : std::nullopt)
        findings.push_back(std::move(*finding));
    return findings;
}

std::optional<Finding> checkTokenizerSize(const Vocabulary& vocabulary, const Proofs& proofs)
{
    const auto rows = integerOf(proofs.provenValue("vocab_size"));
    const auto tokens = static_cast<std::int64_t>(vocabulary.tokens.size());
    if (rows && tokens > *rows) {
        return Finding::warning(Code::TokensWithoutRows,
                                say("The tokenizer has %1 tokens, but the embedding has only %2 rows. A text with one "
                                    "of the last %3, such as “%4”, fails with an index error.",
                                    tokens, *rows, tokens - *rows, vocabulary.tokens.back()),
                                say("Resize the embedding, or use the tokenizer that the model was trained with."))
            .onField("vocab_size");
    }
    if (!rows || !vocabulary.isComplete || tokens == *rows)
        return std::nullopt;
    return Finding::note(Code::PaddedVocabulary,
                         say("The embedding has %1 rows for the tokenizer's %2 tokens. The %3 spare rows are padding, "
                             "and vocab_size must count them.",
                             *rows, tokens, *rows - tokens))
        .onField("vocab_size");
}

} // namespace sw
