#include "core/base/strings.h"
#include "tests/hardening/program.h"
#include "tests/support/drafters.h"
#include "tests/support/languagemodels.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

constexpr std::uint64_t kHuge = 4'000'000'000;
const std::string kHugeText = std::to_string(kHuge);

Listing renumbered(Listing tensors, const std::string& stack, int number)
{
    const std::string old = stack + '.' + std::to_string(number) + '.';
    for (TensorListing& tensor : tensors) {
        if (const std::size_t at = tensor.name.find(old); at != std::string::npos)
            tensor.name.replace(at + stack.size() + 1, old.size() - stack.size() - 2, kHugeText);
    }
    return tensors;
}

class HugeNumbers : public testing::Test {
protected:
    /// A bit or a step for each layer would pass one of these caps, of which a run needs about a hundredth.
    static CliResult runCapped(const std::vector<std::string>& words)
    {
        return runProgram(words, {.memoryBytes = 400'000'000, .processorSeconds = 3});
    }

    void expectEveryCommandToCope(const std::vector<std::string>& options = {}) const
    {
        const TempFolder output;
        for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
                 {"list"},
                 {"infer"},
                 {"overview"},
                 {"stats"},
                 {"check", "--deep"},
                 {"launch", "--engine", "vllm"},
                 {"export", "--bundle", output.path("bundle")},
                 {"repair", "--index"},
                 {"repair", "--strip-prefix", "-o", output.path("copy")},
                 {"diff", output.writeWeights("other.safetensors", qwen3Tensors()), "--values"},
             }) {
            if (words.front() != "diff")
                words.insert(words.end(), options.begin(), options.end());
            words.insert(words.end(), {folder.path("m"), "--json"});
            const CliResult result = runCapped(words);
            ASSERT_LE(result.status, 1) << join(words, " ") << '\n' << result.err;
            EXPECT_LT(result.out.size(), 100'000) << join(words, " ");
            EXPECT_FALSE(result.problems().contains("out-of-memory") || result.problems().contains("internal-error"))
                << join(words, " ");
        }
    }

    TempFolder folder;
};

TEST_F(HugeNumbers, InTheNameOfALayerOrAnExpert)
{
    const std::string adapted = "base_model.model.model.layers." + kHugeText + ".self_attn.q_proj";
    for (const Listing& tensors : {
             renumbered(prefixed(dflashTensors(), "_orig_mod."), "layers", 1),
             renumbered(qwen3Tensors(), "layers", 1),
             renumbered(deepseekTensors(), "experts", 3),
             Listing{{adapted + ".lora_A.weight", {2, 16}}, {adapted + ".lora_B.weight", {32, 2}}},
         }) {
        folder.writeWeights("m/model.safetensors", tensors);
        expectEveryCommandToCope();
    }
}

TEST_F(HugeNumbers, InAnIndexWhoseShardIsMissing)
{
    for (const Listing& tensors : {dflashTensors(), qwen3Tensors()}) {
        folder.writeShards("m", tensors, 2);
        Json index = Json::parse(folder.read("m/model.safetensors.index.json"));
        for (const TensorListing& tensor : renumbered(tensors, "layers", 1))
            index["weight_map"].emplace(tensor.name, "absent.safetensors");
        folder.writeJson("m/model.safetensors.index.json", index);
        expectEveryCommandToCope();
    }
}

TEST_F(HugeNumbers, InAConfigOrATarget)
{
    Json config = tinyTargetConfig();
    for (const char* key : {"num_hidden_layers", "num_target_layers", "num_experts", "n_routed_experts",
                            "max_window_layers", "num_nextn_predict_layers", "full_attention_interval"})
        config[key] = kHuge;
    config["target_layer_ids"] = {1, 2, kHuge - 1};
    const std::string path = folder.writeJson("huge.json", config);
    for (const Listing& tensors : {deepseekTensors(), hybridTensors(), dflashTensors()}) {
        folder.writeWeights("m/model.safetensors", tensors);
        expectEveryCommandToCope({"--config", path});
    }
    expectEveryCommandToCope({"--target", path});
}

TEST_F(HugeNumbers, InAnyFieldThatIsSet)
{
    for (const Listing& tensors : {dflashTensors(), deepseekTensors()}) {
        const std::string path = folder.writeWeights("m/model.safetensors", tensors);
        expectEveryCommandToCope({"--set", "num_hidden_layers=" + kHugeText});
        const Json fields = runCli({"infer", path, "--json"}).json()["fields"];
        ASSERT_FALSE(fields.empty());
        for (auto field = fields.begin(); field != fields.end(); ++field) {
            const CliResult result = runCapped({"overview", path, "--set", field.key() + '=' + kHugeText});
            EXPECT_EQ(result.status, 0) << field.key() << '\n' << result.err;
        }
    }
}

} // namespace

} // namespace sw::test
