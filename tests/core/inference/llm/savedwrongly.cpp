#include "core/base/strings.h"
#include "core/checkpoint/roles/namepatterns.h"
#include "tests/support/languagemodels.h"

#include <filesystem>
#include <gtest/gtest.h>

namespace sw::test {
namespace {

Listing renamed(Listing tensors, std::string_view from, std::string_view to)
{
    for (TensorListing& tensor : tensors) {
        if (const std::size_t at = tensor.name.find(from); at != std::string::npos)
            tensor.name.replace(at, from.size(), to);
    }
    return tensors;
}

class SavedWrongly : public testing::Test {
protected:
    CliResult run(const char* command, std::vector<std::string> words = {}, const char* name = "m") const
    {
        words.insert(words.begin(), {command, folder.path(name), "--json"});
        return runCli(words);
    }

    TempFolder folder;
};

TEST_F(SavedWrongly, WrappersInsideNamesAreFoundAndRemoved)
{
    const Listing nested = renamed(hybridTensors(), "model.", "model.language_model.");
    for (const auto& [right, wrong, code] : std::vector<std::tuple<Listing, Listing, std::string>>{
             {qwen3Tensors(), renamed(qwen3Tensors(), ".self_attn", "._orig_module.self_attn"), "wrapper-infix"},
             {qwen3Tensors(),
              prefixed(renamed(qwen3Tensors(), ".mlp", "._checkpoint_wrapped_module.mlp"), "_orig_mod."),
              "wrapper-infix"},
             {qwen3Tensors(), renamed(qwen3Tensors(), "model.", "model._orig_mod."), "wrapper-prefix"},
             {nested, renamed(nested, "language_model.", "language_model.language_model.language_model."),
              "wrapper-prefix"},
         }) {
        SCOPED_TRACE(wrong.back().name);
        std::filesystem::remove_all(folder.path("copy"));
        std::filesystem::permissions(folder.writeWeights("m/model.safetensors", wrong), std::filesystem::perms(0600));
        folder.writeWeights("right/model.safetensors", right);
        EXPECT_TRUE(run("check").problems().contains(code));
        EXPECT_EQ(run("repair", {"--strip-prefix", "-o", folder.path("copy")}).problems(), Codes());
        EXPECT_EQ(run("list", {}, "copy").json()["tensors"], run("list", {}, "right").json()["tensors"]);
        EXPECT_EQ(std::filesystem::status(folder.path("copy/model.safetensors")).permissions(),
                  std::filesystem::perms(0600));
    }
    EXPECT_EQ(withoutInnerWrappers("model.language_model.visual.blocks.0.norm1.bias"),
              "model.visual.blocks.0.norm1.bias");
}

TEST_F(SavedWrongly, AnUnmergedAdapterIsNotRenamedAway)
{
    Listing tensors = renamed(qwen3Tensors(), "q_proj.", "q_proj.base_layer.");
    for (const char* layer : {"model.layers.0.self_attn.q_proj.", "model.layers.1.self_attn.q_proj."})
        tensors =
            with(tensors, prefixed({{"lora_A.default.weight", {4, 64}}, {"lora_B.default.weight", {128, 4}}}, layer));
    folder.writeWeights("m/model.safetensors", prefixed(tensors, "base_model.model."));
    EXPECT_EQ(run("check").problems(), Codes{"unmerged-adapter"});
    EXPECT_TRUE(run("repair", {"--strip-prefix", "-o", folder.path("copy")}).problems().contains("cannot-repair"));
}

TEST_F(SavedWrongly, ALostPredictionLayerIsCopiedBackFromTheBase)
{
    for (const auto& [whole, part, key] : {std::tuple(hybridTensors(), "mtp.", "mtp_num_hidden_layers"),
                                           std::tuple(deepseekTensors(), "layers.3.", "num_nextn_predict_layers")}) {
        SCOPED_TRACE(key);
        std::filesystem::remove_all(folder.path("copy"));
        folder.writeWeights("base/model.safetensors", whole);
        folder.writeWeights("m/model.safetensors", without(whole, part));
        folder.writeJson("m/config.json", exportedFor(whole));
        folder.write("m/tokenizer.json", "{}");
        EXPECT_EQ(run("check").problems(), Codes{"missing-prediction-layer"});
        EXPECT_EQ(run("check", {"--set", std::string(key) + "=0"}).problems(), Codes());

        const auto copyFrom = [&](const char* base) {
            return run("repair", {"--prediction-layer-from", folder.path(base), "-o", folder.path("copy")});
        };
        EXPECT_TRUE(copyFrom("m").problems().contains("cannot-repair"));
        const CliResult repaired = copyFrom("base");
        EXPECT_EQ(repaired.problems(), Codes()) << repaired.err;
        EXPECT_EQ(repaired.json()["tensor_count"], whole.size());
        EXPECT_EQ(run("infer", {}, "copy").field(key), "1 proven");
        EXPECT_EQ(folder.read("copy/tokenizer.json"), "{}");
    }
}

TEST_F(SavedWrongly, TheTokenizersEndTokenMustStopGeneration)
{
    Json config = qwen3Config();
    config["eos_token_id"] = 1;
    folder.writeWeights("m/model.safetensors", qwen3Tensors());
    folder.writeJson("m/config.json", config);
    folder.write("m/tokenizer.json", R"({"model": {"vocab": {"<eod>": 0, "<eot>": 1}}})");
    folder.writeJson("m/tokenizer_config.json", {{"eos_token", "<eot>"}});
    EXPECT_EQ(run("check").problems(), Codes());
    folder.writeJson("m/generation_config.json", {{"eos_token_id", 0}});
    EXPECT_EQ(run("check").problems(), Codes{"end-token-differs"});
    folder.writeJson("m/generation_config.json", {{"eos_token_id", {0, 1}}});
    EXPECT_EQ(run("check").problems(), Codes());
}

TEST(LeftOutKeys, AreFaultsOnlyWhereTheDefaultDoesNotFit)
{
    Json config = qwen3Config();
    config.erase("head_dim");
    EXPECT_EQ(runOn("check", qwen3Tensors(), config).problems(), Codes{"config-missing-key"});
    Listing wide = qwen3Tensors();
    for (TensorListing& tensor : wide) {
        if (contains(tensor.name, "self_attn."))
            tensor.shape[contains(tensor.name, "o_proj")] *= 8;
    }
    EXPECT_EQ(runOn("check", wide, config).problems(), Codes()) << "Qwen3's default head size is 128";

    config = qwen3Config();
    config.update({{"model_type", "granite"}, {"architectures", {"GraniteForCausalLM"}}});
    EXPECT_EQ(runOn("check", llamaTensors(), config).problems(), Codes{"default-differs"});
}

TEST(StoredDtype, DoesNotReplaceTheConfigs)
{
    Json config = qwen3Config();
    config["torch_dtype"] = "float16";
    EXPECT_EQ(exportedFor(qwen3Tensors(), config)["torch_dtype"], "float16");
}

TEST_F(SavedWrongly, AnIndexThatLoadersRejectIsRebuilt)
{
    const std::string name = "m/model.safetensors.index.json";
    folder.writeShards("m", qwen3Tensors(), 2);
    const std::string text = folder.read(name);
    Json bare = Json::parse(text);
    bare.erase("metadata");
    for (const std::string& saved : {"\xEF\xBB\xBF" + text, "// shards\n" + text, bare.dump()}) {
        folder.write(name, saved);
        EXPECT_EQ(run("check").problems(), Codes{"bad-index"});
        EXPECT_EQ(run("repair", {"--index", "--force"}).problems(), Codes());
    }
    folder.write(name, bare.dump().insert(1, R"("metadata": {"loss": NaN},)"));
    EXPECT_EQ(run("check").problems(), Codes());
}

TEST_F(SavedWrongly, TheWeightsAreThoseThatLoadersWouldTake)
{
    folder.writeWeights("m/model.safetensors", llamaTensors());
    folder.writeWeights("m/tuned.safetensors", qwen3Tensors());
    folder.writeJson("m/config.json", {{"transformers_weights", "tuned.safetensors"}});
    EXPECT_EQ(run("list").json()["family"], "qwen3");

    folder.writeWeights("models--a--b/snapshots/aa/model.safetensors", qwen3Tensors());
    folder.writeJson("models--a--b/snapshots/bb/config.json", qwen3Config());
    folder.write("models--a--b/refs/main", "bb");
    EXPECT_EQ(run("list", {}, "models--a--b").finding("other-snapshot")["severity"], "note");
}

} // namespace

} // namespace sw::test
