#include "core/inference/families/llm/llmaudit.h"

#include "core/inference/fields/configaudit.h"
#include "core/inference/fields/fieldvalue.h"

namespace sw {
namespace {

/// A sibling's class loads the same tensors, so only the name can give it away.
Findings checkClass(const LlmFamily::Type& type, const LlmConfig& config, const Fields& fields)
{
    const Field* field = findField(fields, "architectures");
    const std::vector<std::string> named = stringsOf(field->effective.value);
    if (field->effective.origin != Origin::Config || named.size() != 1 || config.stated.contains("auto_map") ||
        named.front().ends_with("Model") || lowerCase(named.front()) == lowerCase(type.architecture) ||
        named.front() == type.otherArchitecture)
        return {};
    return {
        Finding::warning(Code::ArchitectureDiffers,
                         say("architectures names %1, but the class of the model_type %2 is %3. vLLM and SGLang choose "
                             "their code by the class, and transformers by the type.",
                             named.front(), type.name, type.architecture),
                         say("Correct whichever is wrong."))
            .onField(field->key())
            .offering(action::SetField{type.architecture})};
}

/// A key that is left out is no fault in itself, but published models of the kind may all need another value.
Findings checkDefaults(const Fields& fields, const FieldResolver& resolver)
{
    Findings findings;
    for (const Field& field : fields) {
        const Claim& usual = field.withoutConfig;
        if (!field.isUsed || !field.isLeftOut || field.spec->harm != Harm::Severe ||
            field.effective.origin != Origin::Config || usual.origin != Origin::Guess ||
            usual.value == field.effective.value)
            continue;
        const auto rule = std::ranges::find_if(field.spec->guesses,
                                               [&](const Rule& one) { return holds(one.when, resolver.facts()); });
        const bool isOfThisModel = rule != field.spec->guesses.end() && !rule->when.empty();
        findings.push_back(
            Finding{isOfThisModel ? Severity::Warning : Severity::Note, Code::DefaultDiffers,
                    sentences({say("%1 leaves out %2, so engines take %3. Published models like this one have %4.",
                                   resolver.configName(), field.key(), summariseValue(field.effective.value),
                                   summariseValue(usual.value)),
                               field.spec->risk}),
                    say("Set the value that the model was trained with.")}
                .inFile(resolver.configName())
                .onField(field.key())
                .offering(action::SetField{formatValue(usual.value)}));
    }
    return findings;
}

Findings checkTokenizerSize(const Vocabulary& vocabulary, const Proofs& proofs)
{
    const auto rows = integerOf(proofs.provenValue("vocab_size"));
    const auto tokens = static_cast<std::int64_t>(vocabulary.tokens.size());
    if (rows && tokens > *rows) {
        return {Finding::warning(Code::TokensWithoutRows,
                                 say("The tokenizer has %1 tokens, but the embedding has only %2 rows. A text with one "
                                     "of the last %3, such as “%4”, fails with an index error.",
                                     tokens, *rows, tokens - *rows, vocabulary.tokens.back()),
                                 say("Resize the embedding, or use the tokenizer that the model was trained with."))
                    .onField("vocab_size")};
    }
    if (!rows || !vocabulary.isComplete || tokens == *rows)
        return {};
    return {Finding::note(Code::PaddedVocabulary,
                          say("The embedding has %1 rows for the tokenizer's %2 tokens. The %3 spare rows are padding, "
                              "and vocab_size must count them.",
                              *rows, tokens, *rows - tokens))
                .onField("vocab_size")};
}

Findings checkEndToken(const Vocabulary& vocabulary, const Fields& fields)
{
    // generation_config.json wins over config.json.
    std::set<std::int64_t> stops = vocabulary.generationEndIds;
    if (stops.empty())
        collectIds(effectiveValue(fields, "eos_token_id"), stops);
    const auto end = vocabulary.tokenizerEndId;
    if (!end || stops.empty() || stops.contains(*end))
        return {};
    const bool isInConfig = vocabulary.generationEndIds.empty();
    const std::string file = isInConfig ? "config.json" : "generation_config.json";
    Finding finding =
        Finding::warning(
            Code::EndTokenDiffers,
            say("The tokenizer ends a turn with token %1, “%2”, but eos_token_id in %3 is %4. transformers and MLX "
                "then keep generating past the end of an answer.",
                *end, vocabulary.tokens[*end], file, summariseValue(stops)),
            say("Add %1 to eos_token_id in %2.", *end, file))
            .inFile(file);
    stops.insert(*end);
    return {isInConfig ? std::move(finding).onField("eos_token_id").offering(action::SetField{formatValue(stops)})
                       : finding};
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

    if (type && type->defaults.is_object())
        append(findings, checkClass(*type, config, fields));
    append(findings, checkDefaults(fields, resolver));
    return findings;
}

Findings checkPredictionLayers(const Fields& fields, const Proofs& proofs)
{
    if (valueAt(proofs.facts, "has.prediction") == true)
        return {};
    for (const char* key : {"num_nextn_predict_layers", "mtp_num_hidden_layers"}) {
        const Field* field = findField(fields, key);
        if (!field || !field->configured || proofs.claims.contains(key) || integerOf(effectiveValue(fields, key)) <= 0)
            continue;
        return {
            Finding::warning(
                Code::MissingPredictionLayer,
                say("%1 is %2, but the weights have no prediction layer: fine-tuning and quantising often drop it. The "
                    "model loads, but speculative decoding with it fails or accepts nothing.",
                    key, formatValue(field->effective.value)),
                say("Copy the layer from the base model, or set the count to 0."))
                .onField(key)
                .offering(action::CopyPredictionLayer{})};
    }
    return {};
}

Findings checkTokenizer(const Vocabulary& vocabulary, const Proofs& proofs, const Fields& fields)
{
    Findings findings = checkTokenizerSize(vocabulary, proofs);
    append(findings, checkEndToken(vocabulary, fields));
    return findings;
}

} // namespace sw
