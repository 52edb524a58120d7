#include "core/inference/families/quantisation/modulelist.h"
#include "tests/support/cli.h"
#include "tests/support/languagemodels.h"
#include "tests/support/packed.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

const std::string kKeptProjection = "layers.1.mlp.down_proj";
const Codes kMismatch = {"quantization-mismatch"};

class QuantConfig : public testing::Test {
protected:
    void writeDrafter(const std::string& layout, const std::vector<std::string>& kept = {"fc."}) const
    {
        folder.writeWeights("model/model.safetensors", packed(dflashTensors(kPackableDrafter), layout, kept));
    }

    CliResult run(std::vector<std::string> words) const
    {
        Json target = tinyTargetConfig();
        target["hidden_size"] = kPackableDrafter.hidden;
        words.insert(words.end(), {folder.path("model"), "--json", "--target", folder.writeJson("target.json", target),
                                   "--set", "mask_token_id=200"});
        return runCli(words);
    }

    Json derived() const { return run({"export", "--no-config"}).json()["config"]["quantization_config"]; }
    Json reexported() const { return run({"export"}).json()["config"]["quantization_config"]; }

    /// Gives the drafter a config that is right in all else, and checks it.
    Codes problemsWith(const Json& quantisation) const
    {
        Json config = run({"export", "--no-config"}).json()["config"];
        config.erase("quantization");
        config.erase("quantization_config");
        if (!quantisation.is_null())
            config["quantization_config"] = quantisation;
        folder.writeJson("model/config.json", config);
        return run({"check"}).problems();
    }

    static Json changed(Json config, const std::string& path, const Json& value)
    {
        setPath(config, path, value);
        return config;
    }

    TempFolder folder;
};

TEST_F(QuantConfig, EveryLayoutGetsAConfigThatPassesItsOwnAudit)
{
    for (const PackedLayout& layout : packedLayouts()) {
        SCOPED_TRACE(layout.name);
        writeDrafter(layout.name, {"fc.", kKeptProjection});
        const Json reply = run({"infer", "--no-config"}).json();
        EXPECT_EQ(reply["fields"]["quantization_config"]["origin"], "guess");
        EXPECT_NE(stringOf(reply["summary"]).find(layout.described + " + BF16"), std::string::npos);
        EXPECT_EQ(problemsWith(reply["fields"]["quantization_config"]["value"]), Codes());
    }
}

TEST_F(QuantConfig, DerivedConfigsStateTheSchemeAndTheExclusions)
{
    writeDrafter("fp8_block", {"fc.", kKeptProjection});
    EXPECT_EQ(derived(), Json::parse(R"({"quant_method": "fp8", "fmt": "e4m3", "activation_scheme": "dynamic",
        "weight_block_size": [128, 128], "ignored_layers": ["fc", "layers.1.mlp.down_proj", "lm_head"],
        "modules_to_not_convert": ["fc", "layers.1.mlp.down_proj", "lm_head"]})"));
    writeDrafter("gptq3");
    EXPECT_EQ(derived(), Json::parse(R"({"quant_method": "gptq", "bits": 3, "group_size": 32, "desc_act": false,
        "sym": true, "checkpoint_format": "gptq", "lm_head": false, "dynamic": {"-:^fc$": {}}})"));
    writeDrafter("mlx8");
    EXPECT_EQ(run({"export"}).json()["config"]["quantization"],
              Json::parse(R"({"bits": 8, "group_size": 32, "mode": "affine"})"));
}

TEST_F(QuantConfig, ListGivesTheLogicalShapeAndTheTrueCount)
{
    writeDrafter("awq");
    const Json reply = run({"list", "--filter", "layers.0 down_proj"}).json();
    EXPECT_EQ(reply["tensors"][0]["shape"], Json({640, 32}));
    EXPECT_EQ(reply["tensors"][0]["parameters"], 256 * 640);
    EXPECT_EQ(reply["tensors"][0]["quantization"], Json::parse(R"({"format": "awq", "bits": 4, "scaling": "group",
        "group_size": 128, "block_size": null, "logical_shape": [256, 640]})"));
    EXPECT_EQ(reply["tensors"][1]["parameters"], 0);
    EXPECT_EQ(reply["quantization"][0]["modules"], 14);
}

TEST_F(QuantConfig, ACorrectConfigIsKeptAsItIs)
{
    writeDrafter("compressed", {"fc.", "down_proj"});
    const Json own = changed(changed(derived(), "ignore", {"re:.*(down_proj|fc)$"}), "version", "0.20.1");
    EXPECT_EQ(problemsWith(own), Codes());
    EXPECT_EQ(reexported(), own);
    EXPECT_EQ(problemsWith({{"quant_method", "a-newer-one"}}), Codes());
}

TEST_F(QuantConfig, AWrongExclusionListIsCorrectedAndTheRestKept)
{
    writeDrafter("fp8", {"fc.", kKeptProjection});
    const Json own = {{"quant_method", "fp8"}, {"activation_scheme", "dynamic"}, {"ours", 1}};
    EXPECT_EQ(problemsWith(changed(own, "ignored_layers", {"fc"})), kMismatch);
    EXPECT_EQ(reexported(), changed(own, "ignored_layers", {"fc", kKeptProjection}));
    EXPECT_EQ(problemsWith(changed(own, "ignored_layers", {"fc", "layers.*.mlp"})), kMismatch);
    EXPECT_EQ(reexported(), changed(own, "ignored_layers", {"fc", kKeptProjection}));

    writeDrafter("gptq", {"fc.", kKeptProjection});
    EXPECT_EQ(problemsWith({{"quant_method", "gptq"}, {"bits", 4}, {"desc_act", true}}), kMismatch);
    const Json corrected = reexported();
    EXPECT_EQ(corrected["desc_act"], true);
    EXPECT_EQ(problemsWith(corrected), Codes());
}

TEST_F(QuantConfig, AWrongOrAbsentSchemeIsAMismatchThatAnExportRepairs)
{
    for (const auto& [layout, path, value] : std::vector<std::tuple<std::string, std::string, Json>>{
             {"gptq", "bits", 8},
             {"gptq", "group_size", 32},
             {"gptq", "quant_method", "awq"},
             {"awq", "version", "gemv"},
             {"fp8_block", "weight_block_size", nullptr},
             {"fp8", "weight_block_size", {128, 128}},
             {"fp8", "activation_scheme", "static"},
             {"compressed", "config_groups.group_0.weights.num_bits", 8},
             {"compressed", "config_groups.group_0.weights.symmetric", false},
             {"nvfp4", "quant_algo", "FP8"},
             {"nf4", "bnb_4bit_quant_type", "fp4"},
             {"mlx", "bits", 8},
         }) {
        SCOPED_TRACE(testing::Message() << layout << ' ' << path);
        writeDrafter(layout);
        EXPECT_EQ(problemsWith(changed(derived(), path, value)), kMismatch);
        EXPECT_EQ(reexported(), derived());
    }
    EXPECT_EQ(problemsWith(nullptr), kMismatch);
    EXPECT_EQ(problemsWith("fp8"), kMismatch);
}

TEST_F(QuantConfig, AKeyThatEnginesCannotDoWithoutIsAdded)
{
    for (const auto& [layout, key] : std::vector<std::pair<std::string, std::string>>{{"gptq", "bits"},
                                                                                      {"gptq", "sym"},
                                                                                      {"gptq", "desc_act"},
                                                                                      {"awq", "group_size"},
                                                                                      {"fp8", "activation_scheme"}}) {
        SCOPED_TRACE(key);
        writeDrafter(layout);
        const Json whole = derived();
        Json lacking = whole;
        lacking.erase(key);
        EXPECT_EQ(problemsWith(lacking), kMismatch);
        EXPECT_EQ(reexported(), whole);
    }
}

TEST_F(QuantConfig, VllmRefusesGptqInActivationOrder)
{
    writeDrafter("gptq");
    EXPECT_EQ(problemsWith(changed(derived(), "desc_act", true)), Codes());
    EXPECT_EQ(run({"check", "--engine", "vllm"}).problems(), Codes{"engine-unsupported"});
}

TEST_F(QuantConfig, AFusedLayerHasOnePrecision)
{
    writeDrafter("fp8", {"fc.", "layers.0.self_attn.v_proj"});
    EXPECT_EQ(problemsWith(derived()), Codes{"fused-precision"});
    EXPECT_EQ(run({"check", "--engine", "transformers"}).problems(), Codes());
    writeDrafter("fp8", {"fc.", "layers.0.self_attn"});
    EXPECT_EQ(problemsWith(derived()), Codes());
}

TEST_F(QuantConfig, AModuleWithoutItsInputScaleIsNamedAndNotRepaired)
{
    Listing tensors = packed(dflashTensors(kPackableDrafter), "fp8", {"fc."});
    for (const TensorListing& tensor : Listing(tensors)) {
        if (tensor.name.ends_with("_proj.weight") && !tensor.name.starts_with(kKeptProjection))
            tensors.push_back({tensor.name.substr(0, tensor.name.rfind('.')) + ".input_scale", {1}, "F32"});
    }
    folder.writeWeights("model/model.safetensors", tensors);
    EXPECT_EQ(problemsWith(changed(derived(), "activation_scheme", "static")), Codes{"missing-tensor"});
    EXPECT_EQ(run({"check"}).finding("missing-tensor")["tensor"], kKeptProjection + ".weight");
    EXPECT_EQ(reexported()["activation_scheme"], "static");
}

TEST_F(QuantConfig, MxFormatsAreToldApart)
{
    const auto write = [&](const char* codes, std::uint64_t bits, const char* dtype) {
        Listing tensors = without(dflashTensors(kPackableDrafter), "_proj");
        for (const TensorListing& tensor : dflashTensors(kPackableDrafter)) {
            const std::string module = tensor.name.substr(0, tensor.name.rfind('.') + 1);
            if (module.ends_with("_proj."))
                tensors = with(tensors, {{module + codes, {tensor.shape[0], tensor.shape[1] * bits / 8}, dtype},
                                         {module + "weight_scale", {tensor.shape[0], tensor.shape[1] / 32}, "U8"}});
        }
        folder.writeWeights("model/model.safetensors", tensors);
    };
    write("weight_packed", 6, "U8");
    EXPECT_EQ(derived()["format"], "mxfp6-pack-quantized");
    EXPECT_EQ(problemsWith(derived()), Codes());
    write("weight", 8, "F8_E4M3");
    folder.writeJson("model/hf_quant_config.json", Json::object());
    EXPECT_EQ(derived()["quant_algo"], "MXFP8");
}

TEST_F(QuantConfig, AnEditIsHeldAgainstTheTensors)
{
    writeDrafter("gptq");
    const auto exportWith = [&](const std::string& value) {
        return run({"export", "--set", "quantization_config=" + value});
    };
    EXPECT_EQ(exportWith(R"({"quant_method": "gptq", "bits": 4, "group_size": 128, "desc_act": false, "sym": true})")
                  .json()["config"]["quantization_config"]
                  .size(),
              5);
    EXPECT_EQ(exportWith(R"({"quant_method": "gptq", "bits": 8})").problems(), kMismatch);
    EXPECT_EQ(exportWith("none").status, 1);
    EXPECT_EQ(exportWith("gptq").problems(), Codes{"bad-value"});
}

TEST_F(QuantConfig, FormatsThatNoOneMethodLoadsStopTheExport)
{
    folder.writeWeights("model/model.safetensors",
                        packed(packed(dflashTensors(kPackableDrafter), "awq", {"fc.", "mlp"}), "nvfp4", {"fc."}));
    EXPECT_EQ(run({"export"}).problems(), Codes{"unknown-value"});
}

TEST_F(QuantConfig, APackedFusionWarnsUnlessTheEngineLoadsIt)
{
    writeDrafter("compressed", {});
    EXPECT_EQ(run({"check"}).problems(), Codes{"quantized-fusion"});
    EXPECT_EQ(run({"check", "--engine", "vllm"}).problems(), Codes());
}

TEST_F(QuantConfig, AbsentAndMisshapenScalesAreErrors)
{
    const Listing whole = packed(dflashTensors(kPackableDrafter), "fp8_block", {"fc."});
    const std::string scale = kKeptProjection + ".weight_scale_inv";
    folder.writeWeights("model/model.safetensors", without(whole, scale));
    EXPECT_EQ(run({"list"}).problems(), Codes{"missing-tensor"});
    folder.writeWeights("model/model.safetensors", with(whole, {{scale, {7, 9}, "F32"}}));
    EXPECT_EQ(run({"list"}).problems(), Codes{"shape-mismatch"});
}

TEST_F(QuantConfig, UnquantisedWeightsLoseAConfigThatSaysOtherwise)
{
    Json config = qwen3Config();
    config["quantization_config"] = {{"quant_method", "fp8"}};
    EXPECT_EQ(runOn("check", qwen3Tensors(), config).problems(), kMismatch);
    EXPECT_FALSE(exportedFor(qwen3Tensors(), config).contains("quantization_config"));

    config["quantization_config"] = {{"quant_method", "compressed-tensors"}, {"kv_cache_scheme", Json::object()}};
    EXPECT_EQ(runOn("check", qwen3Tensors(), config).problems(), Codes());
    EXPECT_EQ(exportedFor(qwen3Tensors(), config)["quantization_config"], config["quantization_config"]);
}

TEST(ModuleLists, EntriesAreReadAsEnginesReadThem)
{
    using Matching = ModuleList::Matching;
    const std::string module = "model.layers.11.mlp.gate_proj";
    for (const auto& [entry, matching, may, surely] : std::vector<std::tuple<std::string, Matching, bool, bool>>{
             {"gate", Matching::Path, false, false},
             {"gate", Matching::Substring, true, false},
             {"gate_proj", Matching::Path, true, true},
             {"gate_proj", Matching::Exact, false, false},
             {"model.layers.1", Matching::Path, false, false},
             {"model.layers.11", Matching::Path, true, true},
             {"model.layers.*.mlp", Matching::Path, true, true},
             {"model.layers.11.mlp.gate_up_proj", Matching::Exact, true, false},
             {"language_model.model.layers.11.mlp.gate_proj", Matching::Exact, true, false},
             {"re:.*mlp.gate$", Matching::Exact, false, false},
             {R"(re:.*layers\.\d+\.mlp)", Matching::Exact, true, true},
             {"re:(.*)*(.*)*[xyz]$", Matching::Exact, true, false},
             {"re:(?P<root>model)(?!.*experts)", Matching::Exact, true, true},
             {"re:(unclosed", Matching::Exact, true, false},
         }) {
        const ModuleList list({entry}, matching);
        EXPECT_EQ(list.mayHold(module), may) << entry;
        EXPECT_EQ(list.surelyHolds(module), surely) << entry;
    }
}

} // namespace

} // namespace sw::test
