#include "core/output/repairs.h"
#include "core/formats/format.h"
#include "core/storage/hub/hubcache.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <filesystem>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

namespace fs = std::filesystem;

const std::string kIndexPath = "model/model.safetensors.index.json";
const std::string kStaleIndex = R"({"weight_map": {"fc.weight": "model-00001-of-00005.safetensors"}})";

/// Each tensor starts with its own name, so that a copy shows whose bytes it got.
Listing marked(Listing tensors, const std::string& prefix)
{
    for (TensorListing& tensor : tensors) {
        tensor.bytes = tensor.name.substr(0, 32);
        tensor.name = prefix + tensor.name;
    }
    return tensors;
}

class Repairs : public testing::Test {
protected:
    CliResult repair(std::vector<std::string> words) const
    {
        words.insert(words.begin(), {"repair", folder.path("model"), "--json"});
        return runCli(words);
    }

    CliResult strip() const { return repair({"--strip-prefix", "-o", folder.path("new/copy")}); }
    Codes problemsOf(const std::string& name) const { return runCli({"list", folder.path(name), "--json"}).problems(); }

    void expectCopyHolds(const Listing& tensors) const
    {
        const Checkpoint copy = openCheckpoint(folder.at("new/copy"), {}).value();
        EXPECT_EQ(problemCodes(copy.findings), Codes());
        ASSERT_EQ(copy.tensors.size(), tensors.size());
        for (const TensorListing& wanted : marked(tensors, "")) {
            const Tensor* tensor = copy.find(wanted.name);
            ASSERT_NE(tensor, nullptr) << wanted.name;
            const WeightFile& file = copy.files[tensor->file];
            EXPECT_EQ(tensor->shape, wanted.shape);
            EXPECT_EQ(tensor->begin % dtypeInfo(tensor->dtype).blockBytes, 0);
            EXPECT_EQ(file.details.metadata.at("format"), "pt");
            EXPECT_EQ(folder.read("new/copy/" + file.name).substr(tensor->begin, wanted.bytes.size()), wanted.bytes);
        }
    }

    TempFolder folder;
};

TEST_F(Repairs, AnIndexIsReplacedOnlyWithConsent)
{
    folder.writeShards("model", dflashTensors(), 3);
    const Json right = Json::parse(folder.read(kIndexPath))["weight_map"];
    for (const std::string& wrong : {kStaleIndex, std::string("{\"weight_")}) {
        folder.write(kIndexPath, wrong);
        EXPECT_EQ(repair({"--index"}).status, 1);
        EXPECT_EQ(folder.read(kIndexPath), wrong);
        const CliResult result = repair({"--index", "--force"});
        EXPECT_EQ(result.status, 0);
        EXPECT_EQ(result.problems(), Codes());
        EXPECT_EQ(Json::parse(folder.read(kIndexPath))["weight_map"], right);
    }
    EXPECT_EQ(repair({"--index"}).json()["written"], nullptr);
    fs::remove(folder.path(kIndexPath));
    EXPECT_EQ(repair({"--index"}).json()["written"], folder.path(kIndexPath));
}

TEST_F(Repairs, AnIndexIsNotWrittenThroughALink)
{
    folder.writeShards("model", dflashTensors(), 2);
    fs::remove(folder.path(kIndexPath));
    fs::create_symlink(folder.write("blob", kStaleIndex), folder.path(kIndexPath));
    EXPECT_EQ(repair({"--index", "--force"}).status, 0);
    EXPECT_EQ(folder.read("blob"), kStaleIndex);
    EXPECT_EQ(problemsOf("model"), Codes());
}

TEST_F(Repairs, NeitherHidesAMissingShard)
{
    folder.writeShards("model", marked(dflashTensors(), "module."), 3);
    fs::remove(folder.path("model/model-00002-of-00003.safetensors"));
    EXPECT_TRUE(repair({"--index", "--force"}).problems().contains("damaged-weights"));
    EXPECT_TRUE(strip().problems().contains("damaged-weights"));
    EXPECT_FALSE(fs::exists(folder.path("new")));
}

TEST_F(Repairs, ACopyHasTheSameBytesUnderPlainNames)
{
    folder.writeShards("model", marked(dflashTensors(), "module._orig_mod."), 2);
    folder.writeJson("model/config.json", tinyDrafterConfig());
    const std::string original = folder.read("model/model-00001-of-00002.safetensors");
    const CliResult result = strip();
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.problems(), Codes());
    expectCopyHolds(dflashTensors());
    EXPECT_EQ(folder.read("new/copy/config.json"), folder.read("model/config.json"));
    EXPECT_EQ(folder.read("model/model-00001-of-00002.safetensors"), original);
    EXPECT_TRUE(strip().problems().contains("bad-destination"));
}

TEST_F(Repairs, OfADrafterBesideItsTargetOnlyTheDrafterIsCopied)
{
    const Listing target = marked(dflashTensors({.layers = 6}), "model.");
    folder.writeShards("model", with(target, marked(dflashTensors(), "dflash_module.")), 2);
    folder.writeJson("model/config.json", tinyTargetConfig());
    EXPECT_EQ(strip().status, 0);
    expectCopyHolds(dflashTensors());
    EXPECT_TRUE(fs::exists(folder.path("new/copy/model.safetensors")));
    EXPECT_FALSE(fs::exists(folder.path("new/copy/config.json")));
}

TEST_F(Repairs, ACopyNeverLooksCompleteAndLeavesNothingWhenCancelled)
{
    folder.writeShards("model", marked(dflashTensors(), "module."), 2);
    const auto analysis = analyse(folder.at("model"), {}).value();
    std::stop_source stop;
    const Job job{stop.get_token(), [&](std::uint64_t done, std::uint64_t total) {
                      EXPECT_FALSE(openCheckpoint(folder.at("new/copy"), {}));
                      if (done > total * 3 / 4)
                          stop.request_stop();
                  }};
    const auto written = UnwrappedCopy::prepare(*analysis, folder.at("new/copy"), {})->write(job);
    EXPECT_EQ(written.error().code, cancellation().code);
    EXPECT_FALSE(fs::exists(folder.path("new")));
}

TEST_F(Repairs, ACopyOfADrafterHasAllItsCode)
{
    folder.writeWeights("model/model.safetensors", prefixed(dflashTensors(), "module."));
    folder.writeJson("model/config.json", {{"auto_map", {{"AutoModel", "dflash.DFlashDraftModel"}}}});
    folder.write("model/dflash.py", "import os\nfrom .utils import sample\n");
    folder.write("model/utils.py", "pass");
    folder.write("model/train.py", "pass");
    EXPECT_EQ(strip().status, 0);
    EXPECT_EQ(folder.read("new/copy/utils.py"), "pass");
    EXPECT_FALSE(fs::exists(folder.path("new/copy/train.py")));
}

TEST_F(Repairs, EachNeedsItsOwnOptions)
{
    folder.writeWeights("model/model.safetensors", dflashTensors());
    EXPECT_EQ(repair({}).status, 2);
    EXPECT_EQ(repair({"--strip-prefix"}).status, 2);
    EXPECT_EQ(repair({"--index", "-o", folder.path("new")}).status, 2);
    EXPECT_EQ(strip().problems(), Codes{"cannot-repair"});
}

TEST(HubCache, ListsTheModelsThatHaveWeights)
{
    const TempFolder cache;
    const std::string blob = cache.writeWeights("models--owner--a--b/blobs/1", dflashTensors());
    cache.write("models--owner--a--b/snapshots/ab12/config.json", "{}");
    fs::create_symlink("../../blobs/1", cache.path("models--owner--a--b/snapshots/ab12/model.safetensors"));
    cache.write("models--owner--tokenizer/snapshots/ab12/tokenizer.json", "{}");
    cache.writeWeights("datasets--owner--data/snapshots/ab12/model.safetensors", dflashTensors());

    const std::vector<CachedModel> models = cachedModels(cache.at(), isWeightFileName, {});
    ASSERT_EQ(models.size(), 1);
    EXPECT_EQ(models.front().name, "owner/a--b");
    EXPECT_EQ(models.front().bytes, fs::file_size(blob));
    EXPECT_TRUE(openCheckpoint(models.front().folder, {}));
    EXPECT_TRUE(cachedModels(cache.at("absent"), isWeightFileName, {}).empty());
}

TEST(HubCacheDeathTest, TheMostSpecificVariableWins)
{
    // In a process of its own, since it changes the environment.
    const auto followsEach = [] {
        ::clearenv();
        bool isRight = true;
        for (const auto& [variable, value, folder] : std::vector<std::array<const char*, 3>>{
                 {"HOME", "/home/me", "/home/me/.cache/huggingface/hub"},
                 {"XDG_CACHE_HOME", "/xdg", "/xdg/huggingface/hub"},
                 {"HF_HOME", "~/hf", "/home/me/hf/hub"},
                 {"HF_HUB_CACHE", "/hub", "/hub"},
             }) {
            ::setenv(variable, value, 1);
            isRight = isRight && hubCacheFolder().path() == folder;
        }
        std::_Exit(isRight ? 0 : 1);
    };
    EXPECT_EXIT(followsEach(), testing::ExitedWithCode(0), "");
}

} // namespace

} // namespace sw::test
