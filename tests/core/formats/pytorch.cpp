#include "core/base/strings.h"
#include "core/checkpoint/tensorstore.h"
#include "core/formats/format.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/languagemodels.h"
#include "tests/support/torchfiles.h"

#include <filesystem>
#include <gtest/gtest.h>
#include <numeric>

namespace sw::test {
namespace {

class PyTorch : public testing::Test {
protected:
    Checkpoint open(const std::string& bytes)
    {
        folder.write("pytorch_model.bin", bytes);
        return openCheckpoint(folder.at(), {}).value();
    }

    Codes problemsOf(const std::string& bytes) { return problemCodes(open(bytes).findings); }

    static std::string floats(std::uint64_t offset, const Shape& shape, const Shape& strides)
    {
        return pickled::tensor("FloatStorage", 0, offset, shape, strides);
    }

    const std::string storage = bytesOf<float>({1, 2, 3, 4, 5, 6});
    TempFolder folder;
};

TEST_F(PyTorch, ViewsOfOneStorageReadAsTorchReadsThemWhoeverZippedIt)
{
    const std::string views = pickled::dict({{"whole", floats(0, {2, 3}, {3, 1})},
                                             {"turned", floats(0, {3, 2}, {1, 3})},
                                             {"row", floats(3, {3}, {1})},
                                             {"spread", floats(1, {2, 2}, {0, 1})},
                                             {"scalar", floats(5, {}, {})},
                                             {"none", floats(99, {0, 3}, {3, 1})}});
    for (const bool isPadded : {true, false}) {
        const Checkpoint checkpoint = open(torchFile(views, {storage}, isPadded));
        EXPECT_EQ(problemCodes(checkpoint.findings), Codes());
        const auto values = [&](const char* name) {
            return TensorStore(checkpoint)
                .readFloats(*checkpoint.find(name), 0, checkpoint.find(name)->elements(), {})
                .value();
        };
        using Floats = std::vector<float>;
        EXPECT_EQ(values("whole"), (Floats{1, 2, 3, 4, 5, 6}));
        EXPECT_EQ(values("turned"), (Floats{1, 4, 2, 5, 3, 6}));
        EXPECT_EQ(values("row"), (Floats{4, 5, 6}));
        EXPECT_EQ(values("spread"), (Floats{2, 3, 2, 3}));
        EXPECT_EQ(values("scalar"), Floats{6});
        EXPECT_EQ(values("none"), Floats());
    }
}

TEST_F(PyTorch, WeightsAmongOtherStateKeepTheirOwnNames)
{
    const std::string weights = pickled::dict({{"fc.weight", floats(0, {2, 3}, {3, 1})}});
    const Checkpoint checkpoint = open(torchFile(
        pickled::dict({{"epoch", pickled::value(3)}, {"optimizer", weights}, {"state_dict", weights}}), {storage}));
    ASSERT_EQ(checkpoint.tensors.size(), 1);
    EXPECT_EQ(checkpoint.tensors.front().name, "fc.weight");
    EXPECT_EQ(checkpoint.files.front().details.metadata, (Metadata{{"epoch", 3}}));
    EXPECT_TRUE(contains(checkpoint.findings.at(0).message.english(), "optimizer"));
    EXPECT_EQ(open(torchFile(pickled::dict({{"first", weights}, {"second", weights}}), {storage})).tensors.back().name,
              "second.fc.weight");
}

TEST_F(PyTorch, TensorsThatMayBeWeightsAreNotLeftOutSilently)
{
    const std::string one = pickled::dict({{"head.weight", floats(0, {6}, {1})}});
    const std::string two = pickled::dict({{"a.weight", floats(0, {6}, {1})}, {"b.weight", floats(0, {6}, {1})}});
    EXPECT_EQ(problemsOf(torchFile(pickled::dict({{"model", two}, {"optimizer_states", one}}), {storage})), Codes());
    EXPECT_EQ(
        open(torchFile(pickled::dict({{"state_dict", one}, {"model", two}, {"ema", two}}), {storage})).tensors.size(),
        2);
    const CliResult exported = runCli({"export", folder.path(), "--bundle", folder.path("out")});
    EXPECT_EQ(exported.status, 0);
    EXPECT_TRUE(contains(exported.err, "under state_dict, ema may be weights too")) << exported.err;
}

TEST_F(PyTorch, ALargeTransposedTensorIsReadInAnyPieces)
{
    std::vector<float> values(std::size_t{300} * 200);
    std::iota(values.begin(), values.end(), 0.0F);
    const std::string bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
    const Checkpoint checkpoint = open(torchFile(floats(0, {200, 300}, {1, 200}), {bytes}));
    const TensorStore store(checkpoint);
    for (const auto& [first, count] : {std::pair(0, 60'000), {7, 20'000}, {59'990, 10}}) {
        const std::vector<float> read = store.readFloats(checkpoint.tensors.front(), first, count, {}).value();
        for (int at = first; at < first + count; ++at)
            ASSERT_EQ(read[at - first], values[at % 300 * 200 + at / 300]) << at;
    }
}

TEST_F(PyTorch, AFlippedBitInAViewStopsABundle)
{
    for (const std::string& view : {floats(0, {3, 2}, {1, 3}), floats(3, {3}, {1})}) {
        std::string bytes = torchFile(pickled::dict({{"a.weight", view}}), {storage});
        bytes[bytes.find(storage) + 16] ^= 1;
        open(bytes);
        EXPECT_EQ(runCli({"export", folder.path(), "--bundle", folder.path("out"), "--json"}).problems(),
                  Codes{"checksum-mismatch"});
    }
}

TEST_F(PyTorch, WhatEnginesOrWeCannotReadIsNotPassedAsChecked)
{
    using namespace std::string_literals;
    EXPECT_EQ(problemsOf(zipOf({{"a/data.pkl", "\x80\x04" + floats(0, {6}, {1}) + '.'}, {"a/data/0", storage}})),
              Codes{"unsupported-format"});
    open(zipOf({{"a/data.pkl", floats(0, {6}, {1}) + '.'}, {"a/byteorder", "big"}, {"a/data/0", storage}}));
    EXPECT_EQ(runCli({"check", folder.path(), "--deep", "--json"}).problems(), Codes{"not-decoded"});
    open("\x80\x02\x8A\x0A\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19."s);
    EXPECT_EQ(runCli({"check", folder.path(), "--json"}).json()["verdict"], "unchecked");
}

TEST_F(PyTorch, AnAdapterKeepsTheNameAndTheConfigThatItsLoaderNeeds)
{
    const std::string module = "base_model.model.model.layers.0.self_attn.q_proj.";
    folder.write("a/adapter_model.bin",
                 torchFile(filled({{module + "lora_A.weight", {4, 64}}, {module + "lora_B.weight", {64, 4}}})));
    folder.write("a/adapter_config.json", R"({"r": 4, "lora_alpha": 8})");
    EXPECT_EQ(runCli({"export", folder.path("a"), "--bundle", folder.path("out")}).status, 0);
    EXPECT_EQ(folder.read("out/adapter_config.json"), folder.read("a/adapter_config.json"));
    EXPECT_EQ(runCli({"diff", folder.path("out/adapter_model.safetensors"), folder.path("a"), "--values"}).status, 0);
}

TEST_F(PyTorch, CodeInThePickleIsNamedAndNotRun)
{
    const std::string command = pickled::value("touch " + folder.path("ran"));
    const std::string byStack =
        pickled::value("builtins") + pickled::value("eval") + "\x93" + pickled::tuple({command}) + 'R';
    const Checkpoint checkpoint = open(torchFile(
        pickled::dict({{"a", pickled::call("posix", "system", {command})}, {"b", byStack}, {"w", floats(0, {6}, {1})}}),
        {storage}));
    ASSERT_EQ(problemCodes(checkpoint.findings), Codes{"pickle-code"});
    EXPECT_TRUE(contains(checkpoint.findings.front().message.english(), "posix.system, builtins.eval"));
    EXPECT_EQ(checkpoint.tensors.size(), 1);
    EXPECT_FALSE(std::filesystem::exists(folder.path("ran")));
    EXPECT_EQ(problemsOf(torchFile(pickled::call("posix", "system", {command}) + "\xFF")),
              (Codes{"bad-header", "pickle-code"}));
    EXPECT_EQ(problemsOf(zipOf({{"a/data.pkl", "N."}, {"a/DATA.pkl", "N."}})), Codes{"bad-header"});
}

TEST_F(PyTorch, ACutFileStillListsItsTensorsButGivesNoValues)
{
    const std::string whole = torchFile(filled(dflashTensors()));
    const Checkpoint checkpoint = open(whole.substr(0, whole.size() / 2));
    EXPECT_EQ(problemCodes(checkpoint.findings), Codes{"truncated"});
    EXPECT_EQ(checkpoint.tensors.size(), dflashTensors().size());
    EXPECT_EQ(codeOf(checkReadable(checkpoint, checkpoint.tensors.front())), "values-missing");
    for (const std::size_t size : {0, 3, 40, 300})
        EXPECT_NE(countOf(open(whole.substr(0, size)).findings, Severity::Error), 0) << size;
}

TEST_F(PyTorch, OtherContentIsNamed)
{
    using namespace std::string_literals;
    EXPECT_EQ(problemsOf("\x80\x02\x8A\x0A\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19."s), Codes{"unsupported-format"});
    EXPECT_EQ(problemsOf(zipOf({{"m/data.pkl", "N."}, {"m/constants.pkl", "N."}})), Codes{"unsupported-format"});
    EXPECT_EQ(problemsOf(zipOf({{"notes.txt", "text"}})), Codes{"wrong-format"});
    EXPECT_EQ(problemsOf("<!DOCTYPE html><html>"), Codes{"wrong-format"});
    EXPECT_EQ(problemsOf("version https://git-lfs.github.com/spec/v1\nsize 5\n"), Codes{"lfs-pointer"});
    EXPECT_EQ(problemsOf(torchFile(floats(4, {3}, {1}), {storage})), Codes{"bad-offsets"});
    EXPECT_EQ(problemsOf(torchFile(pickled::call("torch._utils", "_rebuild_sparse_tensor", {"N"}))),
              Codes{"unknown-dtype"});
    folder.write("other/model.safetensors", torchFile(dflashTensors()));
    EXPECT_EQ(problemCodes(openCheckpoint(folder.at("other"), {})->findings), Codes{"not-safetensors"});
    folder.write("iter/model/__0_0.distcp", "PK");
    EXPECT_TRUE(contains(openCheckpoint(folder.at("iter"), {}).error().remedy.english(), "dcp_to_torch"));
}

TEST_F(PyTorch, APickleThatUnfoldsWithoutEndIsRefused)
{
    // Each list holds the one before it twice.
    std::string doubling = floats(0, {6}, {1});
    for (int level = 0; level < 50; ++level)
        doubling += "2\x86";
    EXPECT_EQ(problemsOf(torchFile(doubling, {storage})), Codes{"header-too-large"});
    EXPECT_EQ(problemsOf(torchFile("N" + std::string(100'000, '\x85'))), Codes{"header-too-large"});
    EXPECT_EQ(problemsOf(torchFile(floats(0, {1U << 30, 1U << 30}, {0, 0}), {storage})), Codes{"too-large"});
    EXPECT_EQ(open(torchFile("]2a" + floats(0, {6}, {1}) + 'a', {storage})).tensors.size(), 1);
}

TEST_F(PyTorch, AFlippedBitFailsItsChecksumAndStopsABundle)
{
    const Listing tensors = filled(qwen3Tensors());
    std::string bytes = torchFile(tensors);
    folder.writeJson("config.json", qwen3Config());
    const Tensor norm = *open(bytes).find("model.norm.weight");
    EXPECT_EQ(runCli({"check", folder.path(), "--deep", "--json"}).problems(), Codes());
    bytes[norm.begin] ^= 1;
    open(bytes);
    const CliResult checked = runCli({"check", folder.path(), "--deep", "--json"});
    EXPECT_EQ(checked.problems(), Codes{"checksum-mismatch"});
    EXPECT_EQ(checked.finding("checksum-mismatch")["tensor"], norm.name);
    EXPECT_EQ(runCli({"export", folder.path(), "--bundle", folder.path("out"), "--json"}).problems(),
              Codes{"checksum-mismatch"});
    EXPECT_FALSE(std::filesystem::exists(folder.path("out")));
}

TEST_F(PyTorch, ShardsBecomeABundleWithTheSameValuesAndItCanBeMadeAgain)
{
    const Listing tensors = filled(qwen3Tensors());
    const Listing wrapped = prefixed(tensors, "module.");
    folder.write("bin/pytorch_model-00001-of-00002.bin", torchFile(Listing(wrapped.begin(), wrapped.begin() + 5)));
    folder.write("bin/pytorch_model-00002-of-00002.bin", torchFile(Listing(wrapped.begin() + 5, wrapped.end())));
    folder.write("bin/training_args.bin", torchFile("N"));
    folder.writeJson("bin/config.json", qwen3Config());
    folder.writeWeights("same/model.safetensors", tensors);
    EXPECT_EQ(runCli({"export", folder.path("bin"), "--bundle", folder.path("out")}).status, 0);
    EXPECT_EQ(runCli({"check", folder.path("out"), "--deep", "--json"}).problems(), Codes());
    for (const char* other : {"out", "bin"})
        EXPECT_EQ(runCli({"diff", folder.path("same"), folder.path(other), "--values"}).status, 0) << other;
    const CliResult again =
        runCli({"export", folder.path("bin"), "--bundle", folder.path("out"), "--force", "--set", "rope_theta=5000"});
    EXPECT_TRUE(contains(again.err, "already there")) << again.err;
}

TEST_F(PyTorch, AModelOfNoKnownFamilyIsConvertedWithItsOwnConfig)
{
    open(torchFile(filled({{"encoder.weight", {4, 4}}, {"pooler.bias", {4}}})));
    folder.write("config.json", R"({"model_type": "bert"})");
    folder.write("extra.pt", torchFile(floats(0, {6}, {1}), {storage}));
    EXPECT_EQ(runCli({"export", folder.path(), "--bundle", folder.path("out")}).status, 0);
    EXPECT_EQ(folder.read("out/config.json"), folder.read("config.json"));
    EXPECT_EQ(runCli({"diff", folder.path("out/model.safetensors"), folder.path(), "--values"}).status, 0);
}

TEST_F(PyTorch, SharedStorageProvesTyingUnlessTheConfigSaysOtherwise)
{
    const Listing tensors = with(without(qwen3Tensors(), "lm_head"), {{"lm_head.weight", {256, 64}}});
    folder.write("pytorch_model.bin", torchFile(tensors));
    Checkpoint checkpoint = openCheckpoint(folder.at(), {}).value();
    Tensor& head = checkpoint.tensors.front();
    Tensor& embedding = checkpoint.tensors[1];
    const auto tying = [&](const Json& config) {
        const Context context{{.ownConfig = config.is_null() ? nullptr
                                                             : std::make_shared<const JsonFile>(
                                                                   JsonFile{folder.at("config.json"), config})}};
        const Claim claim =
            findField(analyse(checkpoint, {}).value()->resolve(context, {}).fields, "tie_word_embeddings")->effective;
        return dumpJson(claim.value) + ' ' + std::string(originInfo(claim.origin).name);
    };
    EXPECT_EQ(tying({}), "false guess");
    embedding.sharesStorage = true;
    head = {head.name, head.shape, embedding.begin, embedding.end, 0, head.dtype, true};
    EXPECT_EQ(tying({}), "true proven");
    Json untied = qwen3Config();
    untied["tie_word_embeddings"] = false;
    EXPECT_EQ(tying(untied), "false config");
}

TEST_F(PyTorch, SafetensorsBesideItWinAndAStrayFileDoesNotTakeTheirConfig)
{
    folder.writeWeights("model.safetensors", qwen3Tensors());
    folder.writeJson("config.json", qwen3Config());
    folder.write("pytorch_model.bin.index.json", "not JSON");
    EXPECT_EQ(open("junk").name, "model.safetensors");
    EXPECT_EQ(runCli({"check", folder.path(), "--json"}).problems(), Codes());
    const std::string drafter = folder.write("drafter.pt", torchFile(dflashTensors()));
    const CliResult exported =
        runCli({"export", drafter, "--target", folder.writeJson("t/config.json", tinyTargetConfig()), "--set",
                "mask_token_id=1", "-o", folder.path(), "--force", "--json"});
    EXPECT_TRUE(exported.problems().contains("bad-destination"));
}

} // namespace
} // namespace sw::test
