#include "core/formats/gguf/conversion.h"
#include "core/formats/gguf/gguffile.h"
#include "core/inference/families/families.h"

namespace sw {

std::unique_ptr<Model> recogniseConverted(const Checkpoint& checkpoint, const WeightSet& weights)
{
    const Conversion& conversion = *checkpoint.conversion;
    const bool isDrafter = valueAt(ggufArchitecture(conversion.architecture), "drafter") == true;
    if (auto model = isDrafter                 ? recogniseDrafter(checkpoint, weights)
                     : conversion.isUnderstood ? recogniseLanguageModel(checkpoint, weights)
                                               : nullptr)
        return model;
    const bool generatesText =
        checkpoint.find("token_embd.weight") && valueAt(ggufKeysOf(checkpoint), "model.attention.causal") != false;
    return std::make_unique<Model>(Identity{
        .kind = generatesText ? "llm" : "other",
        .title = conversion.architecture.empty() ? say("Checkpoint") : say("GGUF model (%1)", conversion.architecture),
        .advice = say("llama.cpp needs none: the settings are in the file's header.")});
}

Result<Target> targetFromGguf(const Checkpoint& checkpoint, const Record& record, const std::string& name,
                              const Job& job)
{
    Json config = Json::object();
    for (const auto& [key, recorded] : record.values)
        config[key] = recorded.rule ? recorded.rule->value : recorded.claim.value;
    const Json keys = ggufKeysOf(checkpoint);
    config["tie_word_embeddings"] = checkpoint.isWhole() ? Json(!checkpoint.find("output.weight")) : Json();
    config["pad_token_id"] = valueAt(keys, "tokenizer.ggml.padding_token_id");
    SW_TRY_VALUE(target, Target::fromConfig(config, name));
    target.configFile = checkpoint.folder.withPath(checkpoint.absoluteFolder) / checkpoint.files.front().name;
    target.pathNames = checkpoint.pathNames;
    target.pathNames.push_back(stringOf(valueAt(keys, "general.name")));

    Vocabulary& vocabulary = target.vocabulary;
    SW_TRY_VALUE(tokens, orIfUnusable(readGgufTokens(target.configFile, job)));
    vocabulary.tokens = std::move(tokens);
    // The converter names the spare rows of the embedding so.
    while (!vocabulary.tokens.empty() && vocabulary.tokens.back().starts_with("[PAD"))
        vocabulary.tokens.pop_back();
    vocabulary.isComplete = !vocabulary.tokens.empty();
    vocabulary.maskId = integerOf(valueAt(keys, "tokenizer.ggml.mask_token_id"));
    return std::move(target);
}

} // namespace sw
