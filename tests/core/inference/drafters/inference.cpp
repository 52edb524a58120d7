#include "core/inference/analysis.h"
#include "core/inference/catalogue/catalogue.h"
#include "core/inference/families/drafters/drafterresolver.h"
#include "core/inference/families/drafters/family.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/storage/example/examplestorage.h"
#include "core/storage/locator.h"
#include "tests/core/inference/drafters/drafterfixture.h"

namespace sw::test {

namespace {

using Inference = DrafterFixture;

TEST_F(Inference, TargetGivesFactsAndGuessesButNeverItsHeads)
{
    const CliResult result = run("infer");
    EXPECT_EQ(result.field("num_attention_heads"), "8 proven");
    EXPECT_EQ(result.field("num_target_layers"), "12 target");
    EXPECT_EQ(result.field("target_layer_ids"), "1, 5, 9 guess");
    EXPECT_EQ(result.field("rope_theta"), "1000000 guess");
    EXPECT_EQ(result.field("mask_token_id"), "none unknown");
    EXPECT_EQ(result.problems(), Codes());
}

TEST_F(Inference, NestedTargetConfigLendsOnlyItsBase)
{
    folder.writeJson("t/config.json", Json::parse(R"({"model_type": "qwen3_5", "text_config": {"hidden_size": 64,
        "num_hidden_layers": 12, "vocab_size": 256, "partial_rotary_factor": 0.25, "rope_parameters":
        {"rope_theta": 1e7, "rope_type": "default", "mrope_section": [1, 1, 1]}}})"));
    const Json config = exportAndCheck({"--set", "mask_token_id=9"});
    EXPECT_EQ(config["rope_parameters"].dump(), R"({"rope_theta":10000000,"rope_type":"default"})");
    EXPECT_FALSE(config.contains("partial_rotary_factor"));
}

TEST_F(Inference, UnknownValueRefusesTheExportWithItsOption)
{
    const CliResult result = runCli({"export", folder.path("d")});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.out, "");
    EXPECT_NE(result.err.find("--set vocab_size=VALUE"), std::string::npos);
    EXPECT_NE(result.err.find("--target"), std::string::npos);
}

TEST_F(Inference, EditsAreValidated)
{
    for (const auto& [setting, code] : std::vector<std::pair<std::string, std::string>>{
             {"head_dim=8", "edit-conflict"},
             {"vocab_size=300", "edit-conflict"},
             {"block_size=1", "bad-block-size"},
             {"block_size=eight", "bad-block-size"},
             {"target_layer_ids=1,5", "bad-layer-ids"},
             {"target_layer_ids=5,1,9", "bad-layer-ids"},
             {"target_layer_ids=1,1,9", "bad-layer-ids"},
             {"target_layer_ids=-1,5,9", "bad-layer-ids"},
             {"mask_token_id=256", "bad-mask-token"},
             {"layer_types=S", "bad-value"},
             {"layer_types=linear,full", "bad-value"},
             {"rope_theta=0", "bad-value"},
         }) {
        const CliResult result = run("export", {"--set", "mask_token_id=9", "--set", setting});
        EXPECT_EQ(result.status, 1) << setting;
        EXPECT_EQ(result.problems(), Codes{code}) << setting;
    }
    EXPECT_EQ(run("infer", {"--set", "target_layer_ids=2,6,12"}).finding("bad-layer-ids")["set"],
              "target_layer_ids=1,5,11");
    EXPECT_EQ(run("infer", {"--set", "target_layer_ids=[2, 4, 6]", "--set", "layer_types=SF"}).field("layer_types"),
              "1 sliding, 1 full edited");
    EXPECT_EQ(run("infer", {"--set", "blocksize=8"}).status, 2);
}

TEST_F(Inference, TemplateGivesOnlyGuessesThatFit)
{
    Json other = tinyDrafterConfig();
    other.merge_patch(Json::parse(R"({"head_dim": 99, "dflash_config": {"target_layer_ids": [1, 2]}})"));
    const CliResult result = run("infer", {"--template", folder.writeJson("other.json", other)});
    EXPECT_EQ(result.field("block_size"), "8 guess");
    EXPECT_EQ(result.field("mask_token_id"), "253 guess");
    EXPECT_EQ(result.field("head_dim"), "16 proven");
    EXPECT_EQ(result.field("target_layer_ids"), "1, 5, 9 guess");
}

TEST_F(Inference, TensorsAreHeldAgainstTheLayout)
{
    setWeights(without(dflashTensors(), "layers.1.mlp.down"));
    EXPECT_EQ(run("check").finding("missing-tensor")["tensor"], "layers.1.mlp.down_proj.weight");
    setWeights(without(dflashTensors({.layers = 3}), "layers.1."));
    EXPECT_EQ(run("infer").field("num_hidden_layers"), "3 guess");
    setWeights(with(dflashTensors(), {{"layers.0.self_attn.q_proj.bias", {128}}}));
    EXPECT_EQ(run("check").problems(), Codes{"missing-tensor"});

    setWeights(with(dflashTensors(), {{"layers.0.mlp.gate_proj.weight", {96, 64}}}));
    EXPECT_EQ(run("check").finding("shape-mismatch")["tensor"], "layers.0.mlp.gate_proj.weight");
    EXPECT_EQ(run("infer").field("intermediate_size"), "160 proven");
    setWeights(with(dflashTensors(),
                    {{"layers.1.self_attn.q_norm.weight", {32}}, {"layers.1.self_attn.k_norm.weight", {32}}}));
    EXPECT_EQ(run("infer").field("num_attention_heads"), "8 guess");
    setWeights(with(dflashTensors(), {{"fc.weight", {64, 200}}}));
    EXPECT_EQ(run("check").problems(), Codes{"shape-mismatch"});
    EXPECT_EQ(run("export").status, 1);

    setWeights(with(dflashTensors(), {{"layers.4000000000.mlp.up_proj.weight", {160, 64}}}));
    EXPECT_EQ(run("check").problems(), (Codes{"unexpected-tensor", "unknown-variant"}));
}

TEST_F(Inference, WrapperPrefixIsSeenThroughAndReported)
{
    const Listing tensors = prefixed(dflashTensors(), "dflash_module.");
    setWeights(with(tensors, {{"model.embed_tokens.weight", {256, 64}}}));
    EXPECT_EQ(run("infer").field("tap_count"), "3 target");
    EXPECT_EQ(run("infer").problems(), Codes{"wrapper-prefix"});
}

TEST_F(Inference, TokenizerNamesTheMask)
{
    folder.write("t/tokenizer.json",
                 R"({"added_tokens": [{"id": 2, "content": "<pad>"}], "model": {"vocab": {"a": 0, "b": 1}}})");
    folder.writeJson("t/tokenizer_config.json", {{"pad_token", "<pad>"}});
    EXPECT_EQ(run("infer").field("mask_token_id"), "3 guess");
    EXPECT_EQ(run("check", {"--set", "mask_token_id=1"}).finding("mask-token")["message"], "The mask: Token 1 is “b”.");
    EXPECT_EQ(run("check", {"--set", "mask_token_id=2"}).problems(), Codes{"mask-is-special"});
    EXPECT_EQ(run("check", {"--set", "mask_token_id=250"}).problems(), Codes{"mask-is-special"});
}

TEST_F(Inference, UserCatalogueOfVersion1AddsEntries)
{
    folder.write("user/catalogue/mine.json", R"({"version": 1,
        "targets": [{"name": "acme/Base", "config": {"hidden_size": 64, "num_hidden_layers": 12, "vocab_size": 256}}],
        "drafters": [{"name": "acme/Draft", "family": "dflash", "target": "acme/Base", "values":
            {"num_hidden_layers": 2, "intermediate_size": 160, "block_size": 6, "target_layer_ids": [2, 4, 8]}}]})");
    const CliResult result =
        runCli({"infer", folder.path("d"), "--json", "--target", "acme/Base", "--as", "draft"}, folder.path("user"));
    EXPECT_EQ(result.field("block_size"), "6 matched");
    EXPECT_EQ(result.field("vocab_size"), "256 target");
    EXPECT_EQ(run("check", {"--as", "draft", "--set", "target_layer_ids=3,5,9"}).problems(),
              Codes{"layer-ids-shifted"});

    folder.write("user/catalogue/newer.json", R"({"version": 2})");
    EXPECT_EQ(run("infer").problems(), Codes{"bad-catalogue"});
    EXPECT_EQ(run("infer").field("block_size"), "6 guess");
}

TEST(Taps, HalvesRoundToEvenAsInPython)
{
    EXPECT_EQ(formatValue(evenlySpacedLayers(1, 27, 5)), "1,8,14,20,27");
    EXPECT_EQ(formatValue(evenlySpacedLayers(1, 61, 8)), "1,10,18,27,35,44,52,61");
}

TEST(BuiltInCatalogue, EveryValueIsAValidFieldOfItsFamily)
{
    const Catalogue catalogue = Catalogue::builtIn();
    EXPECT_TRUE(catalogue.findings().empty());
    ASSERT_FALSE(catalogue.drafters().empty());
    for (const KnownDrafter& drafter : catalogue.drafters()) {
        EXPECT_TRUE(catalogue.findTarget(drafter.target)) << drafter.name;
        for (const Finding& finding : checkCatalogueEntry(drafter, catalogue))
            ADD_FAILURE() << finding.message.english();
    }
}

TEST(UserCatalogue, MistypedEntriesAreReported)
{
    Catalogue catalogue = Catalogue::builtIn();
    catalogue.add(Json::parse(R"({"version": 1, "drafters": [
        {"name": "a", "family": "DFlash", "values": {}},
        {"name": "b", "family": "dflash", "target": "nobody", "values": {"blocksize": 8, "mask_token_id": "x"}}]})"),
                  "mine.json");
    const Findings findings =
        analyse(Locator().locate("example:", {}).value(), {}).value()->resolve({}, catalogue).findings;
    EXPECT_EQ(std::ranges::count(findings, Code::CatalogueEntry, &Finding::code), 4);
}

} // namespace

} // namespace sw::test
