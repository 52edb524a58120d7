#include "core/base/strings.h"
#include "core/inference/overview/legend.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <deque>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

class AtGlance : public testing::Test {
protected:
    void add(const std::string& layer, const Listing& parts)
    {
        for (const TensorListing& part : parts)
            tensors.push_back({layer + '.' + part.name, part.shape, part.dtype});
    }

    void addLayers(int first, int last, const Listing& parts)
    {
        for (int number = first; number <= last; ++number)
            add("model.layers." + std::to_string(number), parts);
    }

    void set(const std::string& key, const Json& value, Origin origin)
    {
        specs.push_back({.key = key});
        fields.push_back({.spec = &specs.back(), .effective = {value, origin}});
    }

    Overview overview(std::optional<std::uint64_t> context = {})
    {
        folder.writeWeights("model.safetensors", tensors);
        census = takeCensus(*analyse(folder.at(), {}).value());
        return makeOverview(census, fields, context);
    }

    static std::string letters(const LayerStack& stack)
    {
        std::string text;
        for (const StackLayer& layer : stack.layers)
            text += attentionLetter(layer.attention);
        return text;
    }

    static std::vector<std::string> oddities(const LayerStack& stack)
    {
        std::vector<std::string> found;
        for (const StackLayer& layer : stack.layers) {
            if (!layer.oddity.empty())
                found.push_back(std::to_string(layer.number) + ": " + layer.oddity.english());
        }
        return found;
    }

    const Listing attention = {{"self_attn.q_proj.weight", {32, 10}}, {"self_attn.k_proj.weight", {8, 10}}};
    const Listing dense = {{"mlp.up_proj.weight", {20, 10}}};
    const Listing experts = {{"mlp.experts.0.up_proj.weight", {5, 10}},      {"mlp.experts.1.up_proj.weight", {5, 10}},
                             {"mlp.experts.2.up_proj.weight", {5, 10}},      {"mlp.experts.3.up_proj.weight", {5, 10}},
                             {"mlp.shared_experts.up_proj.weight", {7, 10}}, {"mlp.gate.weight", {4, 10}}};
    TempFolder folder;
    Listing tensors;
    std::deque<FieldSpec> specs;
    Fields fields;
    Census census;
};

using Lines = std::vector<std::string>;

TEST_F(AtGlance, TheKeyProjectionProvesTheCacheWhereHeadsAreGuessed)
{
    addLayers(0, 2, with(attention, dense));
    set("num_key_value_heads", 2, Origin::Guess);
    set("head_dim", 4, Origin::Guess);
    const Overview seen = overview(100);
    EXPECT_EQ(seen.cacheBytes.value, 3 * 100 * 2 * 8 * 2);
    EXPECT_EQ(seen.cacheBytes.basis.origin, Origin::Proven);
    EXPECT_EQ(seen.totalBytes.value, 9600 + 3 * 600 * 2);
    EXPECT_EQ(seen.activeParameters.value, 1800);
    EXPECT_EQ(letters(seen.stacks.at(0)), "AAA");
}

TEST_F(AtGlance, FusedProjectionsRestOnTheFields)
{
    addLayers(0, 1, {{"self_attn.qkv_proj.weight", {48, 10}}});
    set("num_key_value_heads", 2, Origin::Config);
    set("head_dim", 4, Origin::Guess);
    EXPECT_EQ(overview(10).cacheBytes.value, 2 * 10 * 2 * 8 * 2);
    EXPECT_EQ(overview().totalBytes.basis.origin, Origin::Guess);
    EXPECT_EQ(overview().cacheBytes.basis.guesses, Lines{"head_dim"});

    for (const Claim& claim : {Claim(), Claim{"many", Origin::Edited}, Claim{-4, Origin::Edited}}) {
        fields.back().effective = claim;
        EXPECT_EQ(overview().cacheBytes.value, std::nullopt);
        EXPECT_EQ(overview().cacheBytes.basis.unknowns, Lines{"head_dim"});
        EXPECT_EQ(overview().totalBytes.value, std::nullopt);
    }
}

TEST_F(AtGlance, SlidingLayersKeepTheirWindowAndLinearLayersNothing)
{
    addLayers(0, 1, attention);
    addLayers(2, 2, {{"linear_attn.in_proj_qkv.weight", {30, 10}}});
    set("layer_types", {"sliding_attention", "full_attention", "linear_attention"}, Origin::Guess);
    set("sliding_window", 16, Origin::Config);
    const Overview seen = overview(100);
    EXPECT_EQ(letters(seen.stacks.at(0)), "SFL");
    EXPECT_EQ(seen.attentionBasis.origin, Origin::Guess);
    EXPECT_EQ(seen.cacheBytes.value, (16 + 100) * 2 * 8 * 2);
    EXPECT_EQ(seen.cacheBytes.basis.guesses, Lines{"layer_types"});
    EXPECT_EQ(overview(10).cacheBytes.value, (10 + 10) * 2 * 8 * 2);
}

TEST_F(AtGlance, AWindowWithoutLayerTypesHoldsForAllLayersUnlessSwitchedOff)
{
    addLayers(0, 1, attention);
    set("sliding_window", 16, Origin::Edited);
    EXPECT_EQ(letters(overview().stacks.at(0)), "SS");
    EXPECT_EQ(overview().cacheBytes.basis.origin, Origin::Edited);
    set("use_sliding_window", false, Origin::Config);
    EXPECT_EQ(letters(overview().stacks.at(0)), "FF");
}

TEST_F(AtGlance, UnknownLayerTypesHideAWindowOnlyWhereTheyAreRequired)
{
    addLayers(0, 1, attention);
    set("sliding_window", 16, Origin::Config);
    set("layer_types", Json(), Origin::Unknown);
    fields.back().isRequired = false;
    EXPECT_EQ(letters(overview().stacks.at(0)), "SS");
    EXPECT_EQ(overview(100).cacheBytes.value, 2 * 16 * 2 * 8 * 2);
    fields.back().isRequired = true;
    EXPECT_EQ(letters(overview().stacks.at(0)), "AA");
}

TEST_F(AtGlance, OtherSpellingsAndSharedCachesAreUnderstood)
{
    addLayers(0, 2, {{"attn.c_attn.weight", {10, 30}}});
    set("n_embd", 10, Origin::Proven);
    set("n_positions", 20, Origin::Proven);
    EXPECT_EQ(overview().cacheBytes.value, 3 * 20 * 2 * 10 * 2);
    set("num_kv_shared_layers", 2, Origin::Config);
    EXPECT_EQ(overview().cacheBytes.value, 1 * 20 * 2 * 10 * 2);
}

TEST_F(AtGlance, LatentAttentionIsCachedCompressed)
{
    addLayers(0, 1, {{"self_attn.kv_a_proj_with_mqa.weight", {12, 10}}, {"self_attn.o_proj.weight", {10, 32}}});
    set("max_position_embeddings", 50, Origin::Config);
    EXPECT_EQ(overview().context, 50);
    EXPECT_EQ(overview().cacheBytes.value, 2 * 50 * 12 * 2);
    EXPECT_TRUE(contains(overview(51).cacheBytes.assumptions.english(), "max_position_embeddings"));
}

TEST_F(AtGlance, ActiveParametersCountChosenAndSharedExpertsButNoIdleLayers)
{
    addLayers(0, 0, with(attention, dense));
    addLayers(1, 5, with(attention, experts));
    addLayers(5, 5, {{"eh_proj.weight", {10, 20}}});
    add("model.visual.blocks.0", {{"attn.qkv.weight", {30, 10}}});
    add("mtp.layers.0", attention);
    set("hidden_size", 10, Origin::Proven);
    EXPECT_EQ(overview().activeParameters.value, std::nullopt);
    EXPECT_EQ(overview().activeParameters.basis.unknowns, Lines{"num_experts_per_tok"});

    set("num_experts_per_tok", 1, Origin::Guess);
    const Overview seen = overview(1);
    EXPECT_EQ(seen.activeParameters.value, 600 + 4 * (400 + 50 + 70 + 40));
    EXPECT_EQ(seen.activeParameters.basis.origin, Origin::Guess);
    EXPECT_EQ(seen.cacheBytes.value, 5 * 2 * 8 * 2);
    EXPECT_EQ(oddities(seen.stacks.at(0)),
              (Lines{"0: Most other layers have experts.", "5: Only speculative decoding runs it."}));
    EXPECT_EQ(groupLayers(seen.stacks.at(0)).at(1).description().english(),
              "Layers 1–4: attention, 4 experts, 710 parameters each.");
    EXPECT_TRUE(seen.stacks.at(1).layers.at(0).isPrediction);
}

TEST_F(AtGlance, FusedExpertsAreCountedByTheirFirstDimension)
{
    addLayers(0, 0, with(attention, {{"mlp.experts.gate_up_proj", {8, 6, 10}}}));
    set("num_experts_per_tok", 2, Origin::Config);
    EXPECT_EQ(overview().activeParameters.value, 400 + 2 * 60);
}

TEST_F(AtGlance, OddLayersSayHowTheyDifferAndAHybridsKindsAreNotOdd)
{
    for (int number = 0; number < 16; ++number)
        addLayers(number, number, number % 4 == 3 ? attention : Listing{{"linear_attn.out_proj.weight", {10, 10}}});
    EXPECT_EQ(oddities(overview().stacks.at(0)), Lines());

    tensors = with(without(tensors, "layers.7.self_attn.k_proj"),
                   {{"model.layers.1.linear_attn.out_proj.weight", {10, 10}, "F32"},
                    {"model.layers.2.linear_attn.out_proj.bias", {10}}});
    EXPECT_EQ(oddities(overview().stacks.at(0)),
              (Lines{"1: Its linear_attn.out_proj.weight is F32 10×10, and that of layer 0 is BF16 10×10.",
                     "2: It has linear_attn.out_proj.bias, which layer 0 lacks.",
                     "7: It lacks self_attn.k_proj.weight, which layer 3 has."}));
}

TEST_F(AtGlance, AnUnknownKindOfModelGetsNoCacheOrActiveCount)
{
    add("encoder.layer.0", {{"attention.self.key.weight", {10, 10}}});
    EXPECT_EQ(overview().cacheBytes.value, std::nullopt);
    EXPECT_EQ(overview().activeParameters.value, std::nullopt);
    tensors = {{"table", {3}}, {"0.1", {2}, "F32"}, {"7..x", {0}}};
    EXPECT_EQ(overview().parameters.value, 5);
    EXPECT_EQ(census.dtypes.at(1).second.bytes, 8);
}

TEST_F(AtGlance, TheCommandDrawsADraftersTapsOnItsTarget)
{
    const Json reply = runCli({"overview", "example:", "--context", "4096", "--json"}).json();
    EXPECT_EQ(reply["taps"]["layers"], Json({1, 16, 31, 46, 61}));
    EXPECT_EQ(reply["taps"]["target_layer_count"], 64);
    EXPECT_EQ(reply["figures"]["kv_cache_bytes"]["value"], (4 * 2048 + 4096) * 2 * 1024 * 2);
    EXPECT_EQ(reply["figures"]["kv_cache_bytes"]["origin"], "matched");
    EXPECT_EQ(reply["roles"]["fusion"]["parameters"], 5120 * 25600);
    EXPECT_EQ(reply["dtypes"]["BF16"]["parameters"], reply["parameter_count"]);

    const CliResult text = runCli({"overview", "example:", "--set", "target_layer_ids=0,2,4,6,63"});
    EXPECT_EQ(text.status, 0);
    EXPECT_TRUE(contains(text.out, "SSSSF\n")) << text.out;
    EXPECT_TRUE(contains(text.out, " #.#.#.#" + std::string(56, '.') + "#\n")) << text.out;
}

TEST_F(AtGlance, AnEagle3DrafterHasOneLayer)
{
    const std::string path = folder.writeWeights("model.safetensors", eagle3Tensors());
    EXPECT_EQ(runCli({"overview", path, "--json"}).json()["stacks"][0]["layers"].size(), 1);
}

TEST_F(AtGlance, FiguresOfAnIncompleteCheckpointAreNotProven)
{
    const std::string path = folder.writeShards("model", dflashTensors(), 2);
    ASSERT_EQ(std::remove((path + "/model-00002-of-00002.safetensors").c_str()), 0);
    EXPECT_EQ(runCli({"overview", path, "--json"}).json()["figures"]["parameters"]["origin"], "unknown");
}

TEST_F(AtGlance, TheCommandRefusesABadContextAndAnUnreadableFile)
{
    for (const char* context : {"0", "lots", "1.5", "99999999999"})
        EXPECT_EQ(runCli({"overview", "example:", "--context", context}).status, 2) << context;
    EXPECT_EQ(runCli({"overview", folder.write("model.safetensors", "junk")}).status, 1);
}

} // namespace

} // namespace sw::test
