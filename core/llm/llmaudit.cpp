#include "core/llm/llmaudit.h"

#include "core/base/strings.h"
#include "core/model/configaudit.h"

namespace sw {

namespace {

/// A sibling's class loads the same tensors, so only the name can give it away.
std::optional<Finding> checkClass(const LlmFamily::Type& type, const LlmConfig& config, const Fields& fields)
{
    const Field* field = findField(fields, "architectures");
    const std::vector<std::string> named = stringsOf(field->current.value);
    if (field->current.origin != Origin::Config || named.size() != 1 || config.stated.contains("auto_map") ||
        named.front().ends_with("Model") || lowerCase(named.front()) == lowerCase(type.architecture))
        return std::nullopt;
    return Finding::warning(
               "architecture-differs",
               say("architectures names %1, but the class of the model_type %2 is %3. vLLM and SGLang choose "
                   "their code by the class, and transformers by the type.",
                   named.front(), type.name, type.architecture),
               say("Correct whichever is wrong."))
        .onField(field->key())
        .withFix({say("Use %1", type.architecture), type.architecture});
}

} // namespace

Findings auditLlmConfig(const LlmFamily& family, const LlmConfig& config, const FieldResolver& resolver,
                        const Fields& fields)
{
    Findings findings =
        ConfigAudit(resolver, config.stated,
                    {{"transformers", "transformers 5"}, {"transformers4", "transformers 4", Severity::Note}})
            .check(fields);

    // Without a type's defaults there is no telling what a missing key does.
    const LlmFamily::Type* type = family.findType(currentValue(fields, "model_type"));
    if (config.describesModel && (!type || type->defaults.is_null()))
        std::erase_if(findings, [](const Finding& finding) { return finding.code == "config-missing-key"; });

    if (auto finding = type && type->defaults.is_object() ? checkClass(*type, config, fields) : std::nullopt)
        findings.push_back(std::move(*finding));
    for (Finding& finding : findings) {
        const bool isWrongValue = finding.code == "config-mismatch" || finding.code == "config-conflict";
        if (finding.field == "tie_word_embeddings" && (isWrongValue || finding.code == "config-missing-key"))
            finding.code = "tied-embeddings";
        // Weights are often stored in another dtype than they are meant to run in.
        if (finding.field == "dtype" && isWrongValue) {
            finding = Finding::note("dtype-differs",
                                    say("%1 names another dtype than %2, in which the weights are stored. Loaders "
                                        "convert them.",
                                        finding.file, stringOf(currentValue(fields, "dtype"))),
                                    say("An export names the stored dtype."))
                          .onField("dtype");
        }
    }
    return findings;
}

std::optional<Finding> checkTokenizerSize(const Vocabulary& vocabulary, const Proofs& proofs)
{
    const auto rows = integerOf(proofs.provenValue("vocab_size"));
    const auto tokens = static_cast<std::int64_t>(vocabulary.tokens.size());
    if (rows && tokens > *rows) {
        return Finding::warning("tokens-without-rows",
                                say("The tokenizer has %1 tokens, but the embedding has only %2 rows. A text with one "
                                    "of the last %3, such as “%4”, fails with an index error.",
                                    tokens, *rows, tokens - *rows, vocabulary.tokens.back()),
                                say("Resize the embedding, or use the tokenizer that the model was trained with."))
            .onField("vocab_size");
    }
    if (!rows || !vocabulary.isComplete || tokens == *rows)
        return std::nullopt;
    return Finding::note("padded-vocabulary",
                         say("The embedding has %1 rows for the tokenizer's %2 tokens. The %3 spare rows are padding, "
                             "and vocab_size must count them.",
                             *rows, tokens, *rows - tokens))
        .onField("vocab_size");
}

} // namespace sw
