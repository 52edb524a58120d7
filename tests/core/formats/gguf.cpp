#include "core/base/strings.h"
#include "core/checkpoint/tensorstore.h"
#include "core/formats/format.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/gguffiles.h"
#include "tests/support/languagemodels.h"

#include <gtest/gtest.h>

namespace sw::test {
namespace {

class Gguf : public testing::Test {
protected:
    Checkpoint open(const std::string& bytes)
    {
        return openCheckpoint(folder.at().withPath(folder.write("a.gguf", bytes)), {}).value();
    }
    Codes problemsOf(const std::string& bytes) { return problemCodes(open(bytes).findings); }

    CliResult run(const std::string& command, const Json& keys, std::vector<std::string> options = {})
    {
        options.insert(options.begin(), {command, folder.write("d/drafter.gguf", ggufFile(keys, drafter)), "--json"});
        return runCli(options);
    }

    std::string target(std::uint64_t layers = 12)
    {
        std::vector<std::string> tokens(256, "[PAD]");
        std::fill_n(tokens.begin(), 250, "t");
        const Json keys = {{"general.architecture", "qwen3"},
                           {"qwen3.block_count", layers},
                           {"qwen3.embedding_length", 64},
                           {"qwen3.rope.freq_base", 5000.0},
                           {"tokenizer.ggml.tokens", tokens}};
        return folder.write("t/target.gguf", ggufFile(keys, underGgufNames(qwen3Tensors(layers))));
    }

    Listing drafter = underGgufNames(filled(dflashTensors()));
    TempFolder folder;
};

TEST_F(Gguf, ShapesAreInPyTorchsOrderAndBlocksAreDecoded)
{
    // The scale is 0.5. Each byte holds element n in its low half, and element n + 16 in its high half.
    const std::string block = bytesOf<std::uint16_t>({0x3800}) + "\x1F" + std::string(15, '\x88');
    const Checkpoint checkpoint = open(ggufFile({{"general.name", "x"}, {"small", 1e-6}},
                                                {{"a", {2, 32}, "Q4_0", block + block}, {"b", {3, 256}, "IQ2_XXS"}}));
    EXPECT_EQ(problemCodes(checkpoint.findings), Codes());
    EXPECT_EQ(checkpoint.tensors[0].shape, (Shape{2, 32}));
    EXPECT_EQ(checkpoint.tensors[1].bytes(), 3 * 66);
    const std::vector<float> values = TensorStore(checkpoint).readFloats(checkpoint.tensors[0], 31, 18, {}).value();
    EXPECT_EQ(std::tuple(values[0], values[1], values[2], values[17]), std::tuple(0, 3.5, 0, -3.5));
    EXPECT_EQ(codeOf(checkReadable(checkpoint, checkpoint.tensors[1])), "not-decoded");
    EXPECT_EQ(checkpoint.files.front().details.metadata.at("small"), 1e-6);
}

TEST_F(Gguf, DamageIsNamedAndWhatIsLeftIsListed)
{
    const std::string whole = ggufFile(ggufDrafterKeys(), drafter);
    const auto patched = [&](std::size_t at, const std::string& bytes) {
        return std::string(whole).replace(at, bytes.size(), bytes);
    };
    EXPECT_EQ(problemsOf(whole.substr(0, whole.size() - 100)), Codes{"truncated"});
    EXPECT_EQ(open(whole.substr(0, whole.size() - 100)).tensors.size(), drafter.size());
    EXPECT_EQ(problemsOf(whole.substr(0, 200)), Codes{"truncated"});
    const Checkpoint cutInTable = open(whole.substr(0, whole.find("blk.1.")));
    EXPECT_FALSE(cutInTable.tensors.empty() || cutInTable.namesAreComplete);
    EXPECT_EQ(problemsOf(whole + std::string(64, 'x')), Codes{"trailing-bytes"});
    EXPECT_EQ(problemsOf(patched(4, "\1")), Codes{"unsupported-format"});
    EXPECT_EQ(problemsOf(patched(4, bytesOf<std::uint32_t>({0x0300'0000}))), Codes{"unsupported-format"});
    EXPECT_EQ(problemsOf(patched(8, bytesOf<std::uint64_t>({1ULL << 60}))), Codes{"header-too-large"});
    EXPECT_EQ(problemsOf(ggufFile({{"general.alignment", 24}}, drafter)), Codes{"bad-header"});
    EXPECT_EQ(problemsOf(ggufFile({{"k", 1}}, {{"a", {8}, "F32", std::string(64, 'x')}, {"b", {8}, "F32"}})),
              Codes{"bad-offsets"});
    EXPECT_EQ(problemsOf("<html>Sign in</html>"), Codes{"wrong-format"});
}

TEST_F(Gguf, ATypeOfAForkIsSizedByTheNextTensor)
{
    for (const char* id : {"42", "139"}) {
        const Checkpoint checkpoint =
            open(ggufFile({{"k", 1}}, {{"a", {64}, id, std::string(96, 'x')}, {"b", {8}, "F32"}}));
        EXPECT_EQ(problemCodes(checkpoint.findings), Codes{"unknown-dtype"});
        EXPECT_EQ(checkpoint.tensors.front().bytes(), 96);
    }
}

TEST_F(Gguf, ASplitModelOpensFromAnyPartAndMissesNone)
{
    Json first = ggufDrafterKeys();
    Json second = {{"split.no", 1}, {"split.count", 2}, {"split.tensors.count", drafter.size()}};
    first.update(second);
    first["split.no"] = 0;
    const std::string start = ggufFile(first, Listing(drafter.begin(), drafter.begin() + 4));
    const std::string part = folder.write("s/d-00001-of-00002.gguf", start);
    EXPECT_TRUE(runCli({"check", part, "--json"}).problems().contains("missing-shard"));
    const CliResult whole =
        runCli({"infer",
                folder.write("s/d-00002-of-00002.gguf", ggufFile(second, Listing(drafter.begin() + 4, drafter.end()))),
                "--json"});
    EXPECT_EQ(whole.problems(), Codes());
    EXPECT_EQ(whole.field("block_size"), "6 config");
    EXPECT_EQ(problemsOf(start), Codes{"missing-shard"});
}

TEST_F(Gguf, ADraftersHeaderFillsTheFieldsInOurNumbering)
{
    folder.writeJson("d/config.json", qwen3Config());
    const CliResult reply = run("infer", ggufDrafterKeys(), {"--target", target()});
    EXPECT_EQ(reply.problems(), Codes());
    EXPECT_EQ(reply.json()["kind"], "dflash");
    EXPECT_EQ(reply.json()["verdict"], "ready");
    EXPECT_EQ(reply.json()["fields"]["target_layer_ids"]["value"], (Json{1, 5, 9}));
    EXPECT_EQ(reply.field("mask_token_id"), "200 config");
    EXPECT_EQ(reply.field("rope_theta"), "250000 config");
    EXPECT_EQ(reply.field("num_target_layers"), "12 target");
    EXPECT_EQ(run("infer", ggufDrafterKeys(), {"--target", target(8)}).problems(), Codes{"bad-layer-ids"});
    EXPECT_TRUE(run("export", ggufDrafterKeys(), {"--target", target(), "-o", folder.path("d"), "--force"})
                    .problems()
                    .contains("bad-destination"));
    EXPECT_EQ(run("export", ggufDrafterKeys(), {"--target", target(), "--bundle", folder.path("out")}).problems(),
              Codes{"cannot-convert"});
}

TEST_F(Gguf, AHeaderThatLacksAKeyOrContradictsTheTensorsIsAnError)
{
    Json keys = ggufDrafterKeys();
    keys.erase("dflash.target_layers");
    keys["dflash.block_count"] = 3;
    EXPECT_EQ(run("check", keys).problems(), (Codes{"config-missing-key", "config-mismatch"}));
}

TEST_F(Gguf, TheForksCountTapsAsWeDoAndLlamaCppDoesNotLoadThem)
{
    for (TensorListing& tensor : drafter)
        tensor.name = tensor.name == "fc.weight"                ? "dflash_fc.weight"
                      : tensor.name == "enc.output_norm.weight" ? "dflash_hidden_norm.weight"
                                                                : tensor.name;
    for (const std::string name : {"dflash-draft", "qwen35-dflash-draft"}) {
        const Json keys = {{"general.architecture", name},
                           {name + ".dflash.target_layer_ids", {1, 5, 9}},
                           {name + ".dflash.mask_token_id", 200}};
        const CliResult reply = run("infer", keys);
        EXPECT_EQ(reply.problems(), Codes());
        EXPECT_EQ(reply.json()["fields"]["target_layer_ids"]["value"], (Json{1, 5, 9}));
        EXPECT_FALSE(reply.finding("gguf-dialect").is_null());
        EXPECT_EQ(run("launch", keys, {"--engine", "llama.cpp"}).problems(), Codes{"engine-unsupported"});
    }
}

TEST_F(Gguf, ItIsServedAsItIsByLlamaCppAlone)
{
    const Json steps =
        run("launch", ggufDrafterKeys(), {"--engine", "llama.cpp", "--target", target()}).json()["steps"];
    ASSERT_EQ(steps.size(), 1);
    EXPECT_TRUE(join(stringsOf(steps[0]["arguments"]), " ")
                    .starts_with("llama-server -m " + target() + " -md " + folder.path("d/drafter.gguf") +
                                 " --spec-type draft-dflash --spec-draft-n-max 5"));
    EXPECT_EQ(run("launch", ggufDrafterKeys(), {"--engine", "vllm"}).problems(), Codes{"engine-unsupported"});
    EXPECT_EQ(run("check", ggufDrafterKeys(), {"--engine", "vllm"}).problems(), Codes{"engine-unsupported"});
}

TEST_F(Gguf, AsATargetItGivesItsSizesAndItsFirstSpareToken)
{
    const CliResult reply =
        runCli({"infer", folder.writeWeights("lone/x.safetensors", dflashTensors()), "--target", target(), "--json"});
    EXPECT_EQ(reply.field("vocab_size"), "256 target");
    EXPECT_EQ(reply.field("rope_theta"), "5000 guess");
    EXPECT_EQ(reply.field("mask_token_id"), "250 guess");
    EXPECT_EQ(runCli({"infer", target(), "--json"}).field("model_type"), "qwen3 config");
    EXPECT_EQ(runCli({"infer", target(), "--json"}).field("hidden_act"), "silu config");
    const std::string cut = folder.write("t/cut.gguf", folder.read("t/target.gguf").substr(0, 60));
    EXPECT_EQ(runCli({"check", folder.path("lone"), "--target", cut, "--json"}).problems(), Codes{"truncated"});
    EXPECT_EQ(runCli({"check", folder.path("lone"), "--target", "Qwen3-8B-Q4_K_M.gguf", "--json"}).problems(),
              Codes{"no-such-path"});
}

TEST_F(Gguf, ADiffWithItsSourceShowsWhatWasDroppedOrChanged)
{
    Json config = tinyDrafterConfig();
    config.update({{"layer_types", {"sliding_attention", "full_attention"}}, {"sliding_window", 128}});
    folder.writeJson("source/config.json", config);
    folder.writeWeights("source/model.safetensors", with(filled(dflashTensors()), {{"t2d", {256}, "BOOL"}}));
    drafter = overwritten(drafter, "fc.weight", 0, "xx");
    const Json reply = runCli({"diff", folder.path("source"),
                               folder.write("d.gguf", ggufFile(ggufDrafterKeys(), drafter)), "--values", "--json"})
                           .json();
    std::map<std::string, std::string> changes;
    for (const Json& tensor : reply["tensors"]) {
        if (tensor["change"] != "same")
            changes[stringOf(tensor["name"])] = stringOf(tensor["change"]);
    }
    EXPECT_EQ(changes, (std::map<std::string, std::string>{{"fc.weight", "values"}, {"t2d", "removed"}}));
    EXPECT_EQ(std::ranges::count(reply["config"], Json{{"key", "sliding_window"}, {"a", 128}}), 1) << reply["config"];
}

TEST_F(Gguf, AnArchitectureWhoseNamesWeDoNotKnowIsUncheckedAndNotBroken)
{
    const std::string path = folder.write(
        "m.gguf", ggufFile({{"general.architecture", "novel"}}, without(underGgufNames(qwen3Tensors()), "ffn_gate")));
    const CliResult reply = runCli({"check", path, "--json"});
    EXPECT_EQ(reply.problems(), Codes());
    EXPECT_EQ(reply.json()["verdict"], "unchecked");
}

} // namespace
} // namespace sw::test
