#include "core/inference/analysis.h"
#include "tests/support/languagemodels.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

/// A null removes its key.
Json qwen3ConfigWith(const Json& changes)
{
    Json config = qwen3Config();
    config.merge_patch(changes);
    return config;
}

CliResult checkWithTokenizerOf(int size)
{
    const TempFolder folder;
    folder.writeWeights("model.safetensors", qwen3Tensors());
    Json tokenizer;
    for (int id = 0; id < size; ++id)
        tokenizer["model"]["vocab"]["t" + std::to_string(id)] = id;
    folder.writeJson("tokenizer.json", tokenizer);
    return runCli({"check", folder.path(), "--json"});
}

} // namespace

TEST(LlmFindings, AHealthyConfigRaisesNothingAndKeepsItsMeaning)
{
    const Json config = qwen3ConfigWith({{"my_key", 7}});
    EXPECT_EQ(runOn("check", qwen3Tensors(), config).problems(), Codes{});
    const Json exported = exportedFor(qwen3Tensors(), config);
    EXPECT_EQ(exported["my_key"], 7);
    EXPECT_EQ(exported["rope_parameters"]["rope_theta"], 500);
}

TEST(LlmFindings, AnOmittedKeyKeepsItsDefaultAndNotOurGuess)
{
    const Json config =
        qwen3ConfigWith({{"model_type", "llama"}, {"architectures", {"LlamaForCausalLM"}}, {"rope_theta", nullptr}});
    EXPECT_EQ(runOn("check", llamaTensors(), config).problems(), Codes{});
    EXPECT_EQ(runOn("infer", llamaTensors()).field("rms_norm_eps"), "1e-05 guess");
    EXPECT_EQ(exportedFor(llamaTensors(), config)["rms_norm_eps"], 1e-06);
}

TEST(LlmFindings, EveryExportPassesItsOwnCheck)
{
    for (const Listing& tensors : {llamaTensors(), qwen3Tensors(), deepseekTensors(), hybridTensors()})
        EXPECT_EQ(runOn("check", tensors, exportedFor(tensors)).problems(), Codes{});
}

TEST(LlmFindings, WrongAndMissingKeysAreReportedAndRepaired)
{
    const std::vector<std::pair<Json, std::string>> faults = {
        {{{"head_dim", nullptr}}, "config-missing-key"},
        {{{"vocab_size", 252}}, "config-mismatch"},
        {{{"model_type", "llama"}, {"architectures", {"LlamaForCausalLM"}}}, "config-mismatch"},
        {{{"architectures", {"LlamaForCausalLM"}}}, "config-mismatch"},
        {{{"hidden_size", 64.0}}, "bad-config"},
    };
    for (const auto& [change, code] : faults) {
        EXPECT_EQ(runOn("check", qwen3Tensors(), qwen3ConfigWith(change)).problems(), Codes{code}) << change;
        const Json repaired = exportedFor(qwen3Tensors(), qwen3ConfigWith(change));
        EXPECT_EQ(runOn("check", qwen3Tensors(), repaired).problems(), Codes{}) << change;
    }
    EXPECT_TRUE(runOn("check", llamaTensors(), qwen3Config()).problems().contains("config-mismatch"));
}

TEST(LlmFindings, ASiblingsOrMistypedClassIsAWarning)
{
    const auto problemsWith = [](const char* name) {
        return runOn("check", llamaTensors(), qwen3ConfigWith({{"model_type", "llama"}, {"architectures", {name}}}))
            .problems();
    };
    EXPECT_EQ(problemsWith("GemmaForCausalLM"), Codes{"architecture-differs"});
    EXPECT_EQ(problemsWith("LlamaForCasualLM"), Codes{"architecture-differs"});
    EXPECT_EQ(problemsWith("LLaMAForCausalLM"), Codes{});
    EXPECT_EQ(problemsWith("Qwen2ForCausalLM"), Codes{"config-mismatch"});
}

TEST(LlmFindings, APrunedModelLosesItsStaleLayerList)
{
    const Json config = qwen3ConfigWith({{"num_hidden_layers", 3}, {"layer_types", Json(3, "full_attention")}});
    EXPECT_EQ(runOn("check", qwen3Tensors(), config).problems(), Codes{"config-mismatch"});
    EXPECT_EQ(exportedFor(qwen3Tensors(), config)["layer_types"], Json(2, "full_attention"));
}

TEST(LlmFindings, AWindowWithoutALayerListKeepsItsLayers)
{
    const Json config = qwen3ConfigWith({{"use_sliding_window", true}, {"max_window_layers", 1}});
    EXPECT_EQ(exportedFor(qwen3Tensors(), config)["layer_types"], Json({"full_attention", "sliding_attention"}));
}

TEST(LlmFindings, ATypeThatWeDoNotKnowIsKept)
{
    const Json config = qwen3ConfigWith({{"model_type", "sdar"}, {"architectures", {"SDARForCausalLM"}}});
    EXPECT_EQ(runOn("check", qwen3Tensors(), config).problems(), Codes{});
    EXPECT_EQ(exportedFor(qwen3Tensors(), config)["architectures"][0], "SDARForCausalLM");
}

TEST(LlmFindings, TheBiasesThatAutoGptqAddsProveNothing)
{
    Listing tensors;
    for (const TensorListing& tensor : llamaTensors()) {
        if (!tensor.name.ends_with("_proj.weight")) {
            tensors.push_back(tensor);
            continue;
        }
        const std::uint64_t outputs = tensor.shape[0];
        const std::uint64_t inputs = tensor.shape[1];
        const Listing parts = {{"qweight", {inputs / 8, outputs}, "I32"},
                               {"qzeros", {inputs / 32, outputs / 8}, "I32"},
                               {"scales", {inputs / 32, outputs}, "F16"},
                               {"bias", {outputs}}};
        tensors = with(std::move(tensors), prefixed(parts, tensor.name.substr(0, tensor.name.rfind('.') + 1)));
    }
    EXPECT_EQ(runOn("infer", tensors).field("mlp_bias"), "true guess");
    for (const auto& [type, name] : {std::pair("llama", "LlamaForCausalLM"), std::pair("qwen2", "Qwen2ForCausalLM")}) {
        Json config = qwen3ConfigWith({{"model_type", type}, {"attention_bias", false}});
        config["architectures"][0] = name;
        config["quantization_config"] = {
            {"quant_method", "gptq"}, {"bits", 4}, {"group_size", 32}, {"desc_act", false}, {"sym", true}};
        EXPECT_EQ(runOn("check", tensors, config).problems(), Codes{}) << type;
        EXPECT_EQ(exportedFor(tensors, config)["model_type"], type);
    }
}

TEST(LlmFindings, TiedEmbeddings)
{
    const Listing tied = without(qwen3Tensors(), "lm_head");
    EXPECT_EQ(runOn("infer", tied).field("tie_word_embeddings"), "true proven");
    EXPECT_EQ(runOn("check", tied, qwen3Config()).problems(), Codes{"tied-embeddings"});
    EXPECT_EQ(runOn("check", tied, qwen3ConfigWith({{"tie_word_embeddings", nullptr}})).problems(),
              Codes{"tied-embeddings"});
    EXPECT_EQ(runOn("check", qwen3Tensors(), qwen3ConfigWith({{"tie_word_embeddings", true}})).problems(), Codes{});
    EXPECT_EQ(runOn("check", without(qwen3Tensors(), "embed_tokens")).problems(),
              (Codes{"missing-tensor", "tied-embeddings"}));

    Listing embeddingModel = tied;
    for (TensorListing& tensor : embeddingModel)
        tensor.name.erase(0, std::string("model.").size());
    EXPECT_EQ(runOn("check", embeddingModel, qwen3Config()).problems(), Codes{});
}

TEST(LlmFindings, TheTokenizerAgainstTheRows)
{
    EXPECT_EQ(checkWithTokenizerOf(250).finding("padded-vocabulary")["severity"], "note");
    EXPECT_TRUE(checkWithTokenizerOf(256).finding("padded-vocabulary").is_null());
    EXPECT_EQ(checkWithTokenizerOf(258).finding("tokens-without-rows")["severity"], "warning");
}

TEST(LlmFindings, AWrapperPrefixIsExactlyWhatMustGo)
{
    for (const Listing& tensors : {qwen3Tensors(), without(qwen3Tensors(), "lm_head")}) {
        for (const std::string prefix : {"", "module._orig_mod.", "language_model.", "base_model.model."}) {
            const TempFolder folder;
            folder.writeWeights("model.safetensors", prefixed(tensors, prefix));
            const auto analysis = analyse(folder.at(), {}).value();
            EXPECT_EQ(analysis->identity().wrapperPrefix, prefix);
            EXPECT_EQ(analysis->identity().layerCount, 2U);
            EXPECT_EQ(problemCodes(analysis->findings()), prefix.empty() ? Codes{} : Codes{"wrapper-prefix"});
        }
    }
}

TEST(LlmFindings, AWrapperPrefixNamesItsRepair)
{
    const Json finding = runOn("check", prefixed(qwen3Tensors(), "module.")).finding("wrapper-prefix");
    EXPECT_EQ(finding["remedy"], "Save a copy without the prefix “module.” (repair --strip-prefix -o DIR).");
}

TEST(LlmFindings, AShapeIsExplainedAndAGuessedSplitIsMarked)
{
    const TempFolder folder;
    folder.writeWeights("model.safetensors", llamaTensors());
    const auto analysis = analyse(folder.at(), {}).value();
    const Resolution resolution = analysis->resolve({}, Catalogue::builtIn());
    const auto explain = [&](const char* name) { return analysis->model->explain(name, resolution).english(); };
    EXPECT_EQ(explain("model.layers.1.mlp.up_proj.weight"), "MLP width 160 × hidden 64.");
    EXPECT_EQ(
        explain("model.layers.1.self_attn.q_proj.weight"),
        "(4 heads × head size 32) × hidden 64. The shape proves only the product of these sizes, not each of them.");
}

} // namespace sw::test
