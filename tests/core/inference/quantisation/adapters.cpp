#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

class Adapters : public testing::Test {
protected:
    CliResult run(const std::string& command, const Listing& tensors, std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {command, folder.writeWeights("adapter_model.safetensors", tensors), "--json"});
        return runCli(more);
    }

    TempFolder folder;
    const std::string query = "base_model.model.model.layers.3.self_attn.q_proj";
    const Listing adapter = {{query + ".lora_A.weight", {2, 16}}, {query + ".lora_B.weight", {32, 2}}};
};

TEST_F(Adapters, OneForTheTextClassMatchesNothingInTheMultimodalOne)
{
    const auto problemsOn = [&](const char* type, const Listing& tensors) {
        const Json base = {{"model_type", type}, {"text_config", {{"hidden_size", 16}, {"num_hidden_layers", 4}}}};
        return run("check", tensors, {"--target", folder.writeJson("base.json", base)}).problems();
    };
    EXPECT_EQ(problemsOn("qwen3_5", adapter), Codes{"adapter-unmatched"});
    EXPECT_EQ(problemsOn("qwen2_5_vl", adapter), Codes());
    const std::string nested = "base_model.model.model.language_model.layers.3.self_attn.q_proj";
    EXPECT_EQ(problemsOn("qwen3_5", {{nested + ".lora_A.weight", {2, 16}}, {nested + ".lora_B.weight", {32, 2}}}),
              Codes());
}

TEST_F(Adapters, OneIsNamedWithItsRankAndItsBaseAndGetsNoConfig)
{
    const CliResult result = run("infer", adapter);
    EXPECT_EQ(result.json()["kind"], "lora");
    EXPECT_EQ(result.json()["fields"], Json::object());
    EXPECT_EQ(result.json()["adapter"], Json::parse(R"({"rank": 2, "ranks": [2], "modules": ["q_proj"], "dora": false,
        "layers": [3], "min_layers": 4, "hidden_size": 16, "vocab_size": null})"));
    EXPECT_EQ(result.problems(), Codes());
    EXPECT_EQ(run("export", adapter).problems(), Codes{"no-config-for-kind"});
}

TEST_F(Adapters, OtherWritersNamesGiveTheSameSizes)
{
    const std::string down = "model.layers.0.mlp.down_proj";
    for (const Listing& tensors : std::vector<Listing>{
             {{down + ".lora_a", {40, 4}}, {down + ".lora_b", {4, 16}}},
             {{down + ".lora_a.weight", {4, 40}}, {down + ".lora_b.weight", {16, 4}}},
             {{down + ".lora_A.default.weight", {4, 40}}, {down + ".lora_B.default.weight", {16, 4}}},
             {{down + ".lora_down.weight", {4, 40}}, {down + ".lora_up.weight", {16, 4}}, {down + ".alpha", {}}},
         }) {
        const Json facts = run("infer", tensors).json()["adapter"];
        EXPECT_EQ(facts["rank"], 4) << tensors.front().name;
        EXPECT_EQ(facts["hidden_size"], 16) << tensors.front().name;
    }
}

TEST_F(Adapters, BrokenPairsAndTheWrongBaseAreErrors)
{
    EXPECT_EQ(run("check", without(adapter, "lora_B")).problems(), Codes{"missing-tensor"});
    EXPECT_EQ(run("check", with(adapter, {{query + ".lora_B.weight", {32, 4}}})).problems(), Codes{"shape-mismatch"});
    EXPECT_EQ(run("check", adapter, {"--target", folder.writeJson("base.json", tinyTargetConfig())}).problems(),
              Codes{"target-mismatch"});
}

TEST_F(Adapters, AWholeModelWithAdaptersInItIsNotOne)
{
    for (const char* own : {".weight", ".base_layer.weight", ".linear.weight"})
        EXPECT_NE(run("infer", with(adapter, {{query + own, {32, 16}}})).json()["kind"], "lora") << own;
    const Listing savedHead = {
        {"output.base_layer.weight", {99, 16}}, {"output.lora_A.weight", {2, 16}}, {"output.lora_B.weight", {99, 2}}};
    EXPECT_EQ(run("infer", with(adapter, savedHead)).json()["kind"], "lora");
}

TEST_F(Adapters, OnlyTheLanguageModelsModulesGiveItsWidth)
{
    const auto widthWith = [&](const std::string& module, std::uint64_t inputs, std::uint64_t outputs) {
        return run("infer",
                   with(adapter, {{module + ".lora_A.weight", {2, inputs}}, {module + ".lora_B.weight", {outputs, 2}}}))
            .json()["adapter"]["hidden_size"];
    };
    EXPECT_EQ(widthWith("audio_tower.layers.0.q_proj", 40, 40), 16);
    EXPECT_EQ(widthWith("layer.0.intermediate.dense", 16, 64), 16);
    EXPECT_EQ(widthWith("other.layers.0.q_proj", 40, 40), nullptr);
}

TEST_F(Adapters, StackedAndNamedFactorsKeepTheirRanks)
{
    const CliResult stacked =
        run("check", {{query + ".lora_A.weight", {8, 4, 16}}, {query + ".lora_B.weight", {8, 32, 4}}});
    EXPECT_EQ(stacked.problems(), Codes());
    const Listing named = {{query + ".lora_A.a.weight", {4, 16}},
                           {query + ".lora_B.a.weight", {32, 4}},
                           {query + ".lora_A.b.weight", {8, 16}}};
    EXPECT_EQ(run("infer", named).json()["adapter"]["ranks"], Json({4, 8}));
    EXPECT_EQ(run("check", named).problems(), Codes{"missing-tensor"});
    EXPECT_EQ(run("check", with(adapter, {{query + ".lora_A.weight", {16}}})).problems(), Codes{"shape-mismatch"});
}

TEST_F(Adapters, AConvolutionIsNoStackAndADoraScaleNoBaseWeight)
{
    const Listing convolution = {
        {"unet.lora_down.weight", {8, 32, 1, 1}}, {"unet.lora_up.weight", {32, 4, 1, 1}}, {"unet.dora_scale", {1, 32}}};
    const CliResult result = run("check", convolution);
    EXPECT_EQ(result.json()["kind"], "lora");
    EXPECT_EQ(result.problems(), Codes{"shape-mismatch"});
}

TEST_F(Adapters, AnotherVocabularyIsAWarning)
{
    const Listing head = {{"lm_head.lora_A.weight", {2, 64}}, {"lm_head.lora_B.weight", {999, 2}}};
    EXPECT_EQ(run("check", head, {"--target", folder.writeJson("base.json", tinyTargetConfig())}).problems(),
              Codes{"adapter-vocabulary"});
    EXPECT_EQ(run("infer", without(head, "lora_B")).json()["adapter"]["vocab_size"], nullptr);
}

} // namespace

} // namespace sw::test
