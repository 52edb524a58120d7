#include "core/formats/gguf/conversion.h"
#include "core/formats/gguf/gguffile.h"
#include "core/inference/engine.h"
#include "core/inference/families/families.h"

#include <algorithm>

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

std::optional<Finding> refusalOfGguf(const Checkpoint& checkpoint, const Identity& identity, const Engine& engine)
{
    if (!checkpoint.conversion || !identity.isDrafter || (engine.readsGguf && checkpoint.conversion->forks.empty()))
        return std::nullopt;
    const std::string& forks = checkpoint.conversion->forks;
    const Engine& reader = *std::ranges::find_if(engines(), &Engine::readsGguf);
    return Finding::error(Code::EngineUnsupported,
                          say("%1 does not load %2, which is a GGUF drafter for %3.", engine.title, checkpoint.name,
                              forks.empty() ? reader.title : forks),
                          say("Serve it with that program, or start from the weights that it was made from."))
        .offering(forks.empty() ? Action(action::ChooseEngine{reader.name}) : Action());
}

Result<Target> targetFromGguf(const Checkpoint& checkpoint, const Record& record, const std::string& name,
                              const Job& job)
{
    Json config = Json::object();
    for (const auto& [key, recorded] : record.values) {
        if (recorded.claim.origin != Origin::Guess && !(recorded.rule && recorded.rule->compute))
            config[key] = recorded.rule ? recorded.rule->value : recorded.claim.value;
    }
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
