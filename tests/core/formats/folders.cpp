#include "core/checkpoint/checkpoint.h"
#include "core/formats/format.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <gtest/gtest.h>

#include <filesystem>

#include <sys/stat.h>

namespace sw::test {

namespace {

namespace fs = std::filesystem;

class Folders : public testing::Test {
protected:
    void writeSharded() const { folder.writeShards("m", dflashTensors({.layers = 4}), 3); }
    CliResult infer(const std::string& name = "m") const { return runCli({"infer", folder.path(name), "--json"}); }

    void changeIndex(const std::function<void(Json&)>& change) const
    {
        Json index = Json::parse(folder.read(kIndex));
        change(index["weight_map"]);
        folder.writeJson(kIndex, index);
    }

    const std::string kIndex = "m/model.safetensors.index.json";
    const std::string kLastShard = "m/model-00003-of-00003.safetensors";
    TempFolder folder;
};

TEST_F(Folders, EveryWayInOpensTheWholeCheckpoint)
{
    writeSharded();
    folder.writeJson("m/config.json", Json::object());
    for (const std::string& name :
         {std::string("m"), std::string("m/"), kIndex, kLastShard, std::string("m/config.json")}) {
        const auto checkpoint = openCheckpoint(folder.at(name), {});
        EXPECT_EQ(checkpoint->tensors.size(), 47U) << name;
        EXPECT_EQ(checkpoint->findings.size(), 0U) << name;
    }
    fs::remove(folder.path(kIndex));
    EXPECT_EQ(openCheckpoint(folder.at(kLastShard), {})->tensors.size(), 47U);
}

TEST_F(Folders, MissingShardNeverGivesASmallerModel)
{
    writeSharded();
    fs::remove(folder.path(kLastShard));
    EXPECT_EQ(infer().problems(), Codes{"missing-shard"});
    EXPECT_EQ(infer().field("num_hidden_layers"), "4 proven");

    fs::remove(folder.path(kIndex));
    EXPECT_TRUE(infer().problems().contains("missing-shard"));
    EXPECT_EQ(infer().field("num_hidden_layers"), "none unknown");
    EXPECT_EQ(infer().field("hidden_size"), "64 proven");
    EXPECT_EQ(infer().field("attention_bias"), "false guess");
}

TEST_F(Folders, AllDamagedShardsAreReportedAtOnce)
{
    writeSharded();
    folder.write("m/model-00002-of-00003.safetensors", "version https://git-lfs.github.com/spec/v1\n");
    fs::resize_file(folder.path(kLastShard), fs::file_size(folder.path(kLastShard)) - 1);
    EXPECT_EQ(infer().problems(), (Codes{"lfs-pointer", "truncated"}));
    EXPECT_EQ(infer().finding("truncated")["tensor"], "norm.weight");
}

TEST_F(Folders, IndexIsHeldAgainstTheHeaders)
{
    writeSharded();
    changeIndex([](Json& map) { map.erase("fc.weight"); });
    EXPECT_EQ(infer().problems(), Codes{"stale-index"});

    writeSharded();
    changeIndex([](Json& map) { map["layers.4.mlp.up_proj.weight"] = map["fc.weight"]; });
    EXPECT_EQ(infer().problems(), Codes{"missing-tensor"});
    EXPECT_EQ(infer().field("num_hidden_layers"), "5 proven");

    changeIndex([](Json& map) { map = {{"fc.weight", "model-00001-of-00005.safetensors"}}; });
    EXPECT_EQ(infer().problems(), Codes{"stale-index"});
    EXPECT_EQ(infer().json()["tensor_count"], 47);

    changeIndex([](Json& map) { map["fc.weight"] = "../elsewhere.safetensors"; });
    EXPECT_EQ(infer().problems(), Codes{"bad-index"});
    EXPECT_EQ(infer().json()["tensor_count"], 47);
}

TEST_F(Folders, TensorInTwoShardsIsCountedOnce)
{
    folder.writeWeights("m/model-00001-of-00002.safetensors", dflashTensors());
    folder.writeWeights("m/model-00002-of-00002.safetensors", {{"norm.weight", {64}}});
    EXPECT_EQ(infer().problems(), Codes{"duplicate-tensor"});
    EXPECT_EQ(infer().json()["tensor_count"], 25);
}

TEST_F(Folders, TwoSetsAreNeverAddedTogether)
{
    writeSharded();
    folder.writeWeights("m/consolidated.safetensors", {{"output.weight", {4, 4}}});
    EXPECT_EQ(infer().problems(), Codes{"several-checkpoints"});
    EXPECT_EQ(infer().json()["tensor_count"], 47);
    EXPECT_EQ(infer("m/consolidated.safetensors").problems(), Codes());
    EXPECT_EQ(infer("m/consolidated.safetensors").json()["tensor_count"], 1);
}

TEST_F(Folders, CacheFolderOpensItsCurrentSnapshot)
{
    folder.writeWeights("models--a--b/blobs/new", dflashTensors());
    folder.writeWeights("models--a--b/snapshots/00/model.safetensors", {{"old", {1}}});
    folder.write("models--a--b/refs/main", "1f\n");
    fs::create_directory(folder.path("models--a--b/snapshots/1f"));
    fs::create_symlink("../../blobs/new", folder.path("models--a--b/snapshots/1f/model.safetensors"));
    EXPECT_EQ(openCheckpoint(folder.at("models--a--b"), {})->title(), "a/b");
    EXPECT_EQ(infer("models--a--b").json()["kind"], "dflash");

    fs::remove(folder.path("models--a--b/blobs/new"));
    EXPECT_EQ(infer("models--a--b").problems(), Codes{"dangling-link"});
    EXPECT_EQ(infer("models--a--b").status, 1);
}

TEST_F(Folders, NothingToReadIsAClearError)
{
    folder.write("m/model.onnx", "x");
    EXPECT_EQ(infer().problems(), Codes{"no-tensors"});
    folder.writeWeights("empty/model.safetensors", {{"a", {0}}});
    EXPECT_EQ(infer("empty").problems(), Codes{"no-tensors"});
    folder.writeWeights("many/model-00001-of-99999999.safetensors", dflashTensors());
    EXPECT_EQ(infer("many").problems(), Codes{"too-many-shards"});
    ASSERT_EQ(mkfifo(folder.path("pipe.safetensors").c_str(), 0600), 0);
    EXPECT_EQ(infer("pipe.safetensors").problems(), Codes{"unreadable"});
    EXPECT_EQ(infer("absent").status, 2);
}

TEST_F(Folders, CancellingStopsTheOpening)
{
    writeSharded();
    const std::stop_source source;
    source.request_stop();
    EXPECT_EQ(openCheckpoint(folder.at("m"), {source.get_token()}).error().code, "cancelled");
}

} // namespace

} // namespace sw::test
