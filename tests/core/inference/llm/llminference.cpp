#include "core/inference/families/llm/llmfamily.h"
#include "tests/support/drafters.h"
#include "tests/support/languagemodels.h"

#include <gtest/gtest.h>

namespace sw::test {

TEST(LlmInference, EveryFamilyLoadsAndEveryUsualValueHasAField)
{
    const Json signatures = parseResource("models/signatures.json");
    std::set<std::string> keys;
    for (const Json& row : signatures["families"]) {
        const LlmFamily family = LlmFamily::load(stringOf(row["family"]));
        EXPECT_FALSE(family.types.empty()) << family.name;
        for (const FieldSpec& spec : family.fields) {
            EXPECT_FALSE(spec.risk.empty()) << spec.key;
            keys.insert(spec.key);
        }
    }
    const Json families = parseResource("models/families.json");
    for (const Json& part : families["parts"]) {
        for (const Json& usual : valueAt(part, "usual")) {
            for (const auto& value : usual["values"].items())
                EXPECT_TRUE(keys.contains(value.key())) << value.key();
        }
    }
}

TEST(LlmInference, HeadNormsProveTheHeads)
{
    const CliResult reply = runOn("infer", qwen3Tensors());
    EXPECT_EQ(reply.json()["kind"], "llm");
    EXPECT_EQ(reply.field("model_type"), "qwen3 guess");
    EXPECT_EQ(reply.field("head_dim"), "16 proven");
    EXPECT_EQ(reply.field("num_key_value_heads"), "2 proven");
    EXPECT_EQ(reply.field("tie_word_embeddings"), "false guess");
    EXPECT_EQ(reply.problems(), Codes{});
}

TEST(LlmInference, WithoutThemTheSplitsAndTheTypesAreOffered)
{
    const Json fields = runOn("infer", llamaTensors()).json()["fields"];
    EXPECT_EQ(fields["num_attention_heads"]["origin"], "guess");
    EXPECT_EQ(fields["num_attention_heads"]["value"], 4);
    EXPECT_EQ(fields["num_attention_heads"]["alternatives"], Json({8, 16, 32, 64}));
    EXPECT_EQ(fields["model_type"]["origin"], "guess");
    EXPECT_EQ(fields["model_type"]["alternatives"][0], "mistral");
}

TEST(LlmInference, EditsCarryTheValuesThatFollowFromThem)
{
    const Json config =
        exportedFor(llamaTensors(), {}, {"--set", "num_attention_heads=8", "--set", "model_type=granite"});
    EXPECT_EQ(config["head_dim"], 16);
    EXPECT_EQ(config["num_key_value_heads"], 2);
    EXPECT_EQ(config["architectures"][0], "GraniteForCausalLM");
    EXPECT_TRUE(config.contains("residual_multiplier"));
    EXPECT_EQ(runOn("check", llamaTensors(), {}, {"--set", "num_attention_heads=7"}).problems(), Codes{"bad-value"});
    EXPECT_EQ(runOn("check", deepseekTensors(), {}, {"--set", "num_experts_per_tok=5"}).problems(), Codes{"bad-value"});
}

TEST(LlmInference, LatentAttentionAndAPredictionLayer)
{
    const CliResult reply = runOn("infer", deepseekTensors());
    EXPECT_EQ(reply.problems(), Codes{});
    EXPECT_EQ(reply.field("num_hidden_layers"), "3 proven");
    EXPECT_EQ(reply.field("num_nextn_predict_layers"), "1 proven");
    EXPECT_EQ(reply.field("first_k_dense_replace"), "1 proven");
    EXPECT_EQ(reply.field("num_attention_heads"), "4 proven");
    EXPECT_EQ(reply.field("qk_nope_head_dim"), "12 proven");
    EXPECT_EQ(reply.field("v_head_dim"), "20 proven");
    EXPECT_EQ(reply.field("n_shared_experts"), "2 proven");
    EXPECT_TRUE(exportedFor(deepseekTensors()).at("q_lora_rank").is_null());
}

TEST(LlmInference, ASizeThatEqualsAnotherCitesItsOwnTensorsIfItHasAny)
{
    const Json drafter = runOn("infer", dflashTensors()).json()["fields"];
    EXPECT_EQ(drafter["target_hidden_size"]["tensors"], Json::array({"fc.weight"}));
    const Json latent = runOn("infer", deepseekTensors()).json()["fields"];
    EXPECT_EQ(latent["num_key_value_heads"]["tensors"], latent["num_attention_heads"]["tensors"]);
}

TEST(LlmInference, AHybridShowsItsLayerTypes)
{
    const CliResult reply = runOn("infer", hybridTensors());
    EXPECT_EQ(reply.problems(), Codes{});
    EXPECT_EQ(reply.json()["fields"]["layer_types"]["origin"], "proven");
    EXPECT_EQ(reply.json()["fields"]["layer_types"]["value"],
              Json({"linear_attention", "linear_attention", "linear_attention", "full_attention"}));
    EXPECT_EQ(reply.field("num_attention_heads"), "8 proven");
    EXPECT_EQ(reply.field("linear_num_key_heads"), "2 guess");
    EXPECT_EQ(reply.field("mtp_num_hidden_layers"), "1 proven");
}

TEST(LlmInference, MissingTensorsNeverGiveASmallerModel)
{
    const CliResult lostExpert = runOn("infer", without(deepseekTensors(), "experts.3."));
    EXPECT_EQ(lostExpert.field("n_routed_experts"), "4 proven");
    EXPECT_EQ(lostExpert.problems(), Codes{"missing-tensor"});

    const Listing firstShard = without(without(without(qwen3Tensors(), "layers.1."), "model.norm"), "lm_head");
    for (const Listing& fragment : {firstShard, without(qwen3Tensors(3), "layers.1.")}) {
        const CliResult reply = runOn("infer", fragment);
        EXPECT_EQ(reply.json()["fields"]["num_hidden_layers"]["origin"], "unknown");
        EXPECT_EQ(reply.problems(), Codes{"missing-tensor"});
    }
    EXPECT_EQ(runOn("infer", firstShard).field("tie_word_embeddings"), "true guess");
}

TEST(LlmInference, PartOfATypesTensorsDoesNotProveIt)
{
    const CliResult reply = runOn("infer", without(qwen3Tensors(), "k_norm"));
    EXPECT_EQ(reply.field("model_type"), "qwen3 guess");
    EXPECT_EQ(reply.problems(), Codes{"missing-tensor"});
}

TEST(LlmInference, AMisshapenTensorIsOutvoted)
{
    const std::string name = "model.layers.0.self_attn.k_proj.weight";
    const CliResult reply = runOn("infer", with(llamaTensors(), {{name, {33, 64}}}));
    EXPECT_EQ(reply.problems(), Codes{"shape-mismatch"});
    EXPECT_NE(stringOf(reply.finding("shape-mismatch")["message"]).find(name), std::string::npos);
    EXPECT_EQ(reply.field("num_key_value_heads"), "1 guess");
}

TEST(LlmInference, HugeNumbersAreStrayNames)
{
    for (const char* name :
         {"model.layers.4000000000.input_layernorm.weight", "model.layers.1.mlp.experts.4000000000.up_proj.weight",
          "model.layers.1.mlp.experts.4.up_proj.weight"}) {
        const CliResult reply = runOn("infer", with(deepseekTensors(), {{name, {48, 64}}}));
        EXPECT_EQ(reply.problems(), Codes{"unexpected-tensor"}) << name;
        EXPECT_EQ(reply.field("num_hidden_layers"), "3 proven");
        EXPECT_EQ(reply.field("n_routed_experts"), "4 proven");
    }
}

TEST(LlmInference, OtherArchitecturesGetNoFields)
{
    const Listing withNormBiases = with(
        llamaTensors(), {{"model.layers.0.input_layernorm.bias", {64}}, {"model.layers.1.input_layernorm.bias", {64}}});
    const Listing withVision = with(llamaTensors(), {{"vision_tower.patch_embed.weight", {64, 48}}});
    const Listing encoder = {{"encoder.layer.0.attention.self.query.weight", {64, 64}}, {"pooler.dense.bias", {64}}};
    for (const Listing& tensors : {withNormBiases, withVision, encoder}) {
        const Json reply = runOn("infer", tensors).json();
        EXPECT_EQ(reply["kind"], "other");
        EXPECT_TRUE(reply["fields"].empty());
    }
}

TEST(LlmInference, Gpt2NamesWithTheOutputFirstAreAnotherArchitecture)
{
    const auto kindWith = [](const Shape& attention) {
        const Listing tensors = {{"wte.weight", {256, 64}},
                                 {"h.0.attn.c_attn.weight", attention},
                                 {"h.0.mlp.c_fc.weight", {64, 160}},
                                 {"ln_f.weight", {64}}};
        return stringOf(runOn("infer", tensors).json()["kind"]);
    };
    EXPECT_EQ(kindWith({64, 192}), "llm");
    EXPECT_EQ(kindWith({96, 64}), "other");
}

TEST(LlmInference, ATargetsWeightsGiveOnlyWhatTheyProve)
{
    const TempFolder target;
    target.writeWeights("llama/model.safetensors", llamaTensors(12));
    target.writeWeights("drafter/model.safetensors", dflashTensors());
    const CliResult reply = runOn("infer", dflashTensors(), {}, {"--target", target.path("llama")});
    EXPECT_EQ(reply.field("num_target_layers"), "12 target");
    EXPECT_EQ(reply.field("vocab_size"), "256 target");
    EXPECT_EQ(reply.json()["fields"]["rope_theta"]["origin"], "unknown");
    EXPECT_EQ(runOn("infer", dflashTensors(), {}, {"--target", target.path("drafter")}).problems(),
              Codes{"bad-target"});
}

} // namespace sw::test
