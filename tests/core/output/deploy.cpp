#include "app/cli/frame/command.h"
#include "core/base/strings.h"
#include "core/output/bundle.h"
#include "core/output/launch.h"
#include "tests/core/inference/drafters/drafterfixture.h"

#include <filesystem>

namespace sw::test {

namespace {

namespace fs = std::filesystem;

class Deploy : public DrafterFixture {
protected:
    Deploy() { setConfig(); }

    std::string command(const std::string& engine, const std::vector<std::string>& more = {}) const
    {
        std::vector<std::string> options = {"--engine", engine};
        options.insert(options.end(), more.begin(), more.end());
        return stringOf(run("launch", options).json()["command"]);
    }
};

TEST_F(Deploy, FileIsReplacedOnlyWithConsentAndKeepsItsOwnKeys)
{
    const std::string path =
        folder.writeJson("out.json", {{"mine", 1}, {"dflash_config", "x"}, {"eagle_aux_hidden_state_layer_ids", {3}}});
    const std::string before = folder.read("out.json");
    EXPECT_EQ(run("export", {"-o", path}).problems(), Codes{"file-exists"});
    EXPECT_EQ(folder.read("out.json"), before);
    EXPECT_EQ(run("export", {"-o", path, "--force"}).status, 0);
    const Json written = Json::parse(folder.read("out.json"));
    EXPECT_EQ(written["mine"], 1);
    EXPECT_FALSE(written.contains("eagle_aux_hidden_state_layer_ids"));
}

TEST_F(Deploy, ABackupNeverReplacesAnEarlierOne)
{
    for (const char* name : {"out.json.bak", "out.json.2.bak"}) {
        const std::string path = folder.writeJson("out.json", {{"model_type", "qwen3"}, {"mine", name}});
        const std::string before = folder.read("out.json");
        EXPECT_EQ(run("export", {"-o", path, "--force", "--backup"}).status, 0);
        EXPECT_EQ(folder.read(name), before);
    }
    EXPECT_EQ(Json::parse(folder.read("out.json.bak"))["mine"], "out.json.bak");
    EXPECT_EQ(run("export", {"--backup"}).status, 2);
}

TEST(Launching, TheCommandTakesTheServersPathsAndItsGpus)
{
    const auto launch = [](const std::string& engine, const std::string& gpus) {
        return runCli({"launch", "example:", "--engine", engine, "--tensor-parallel", gpus, "--drafter-path", "/d",
                       "--target-path", "/t"});
    };
    EXPECT_TRUE(launch("vllm", "4").out.ends_with(" --tensor-parallel-size 4\n"));
    EXPECT_TRUE(contains(launch("sglang", "2").out,
                         "--model-path /t --speculative-algorithm DFLASH --speculative-draft-model-path /d"));
    EXPECT_TRUE(launch("sglang", "2").out.ends_with(" --tp-size 2\n"));
    for (const auto& [engine, gpus] : {std::pair("vllm", "3"), {"vllm", "0"}, {"vllm", "16"}, {"llama.cpp", "2"}})
        EXPECT_EQ(launch(engine, gpus).status, 2) << engine << gpus;
}

TEST(Launching, APlaceholderForTheTargetWarnsAndStillSucceeds)
{
    const TempFolder folder;
    const CliResult result =
        runCli({"launch", folder.writeWeights("model.safetensors", dflashTensors()), "--engine", "vllm", "--json"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.problems(), Codes{"placeholder-target"});
}

TEST(Launching, AScriptReplacesOnlyAScript)
{
    const TempFolder folder;
    const LaunchPlan plan{{{{}, {"serve", "--port", "1"}}}};
    folder.write("config.json", "{}");
    EXPECT_EQ(writeScript(plan, folder.at("config.json"), Replace::Yes, {}).error().code, Code::BadDestination);
    EXPECT_TRUE(writeScript(plan, folder.at("s.sh"), Replace::No, {}));
    EXPECT_EQ(folder.read("s.sh"), "#!/usr/bin/env bash\nserve \\\n  --port 1 \\\n  \"$@\"\n");
    EXPECT_EQ(writeScript(plan, folder.at("s.sh"), Replace::No, {}).error().code, Code::FileExists);
}

TEST_F(Deploy, AFileThatCannotBeParsedIsNeverReplaced)
{
    for (const std::string content : {"{\"note\": \"\xC4\xE3\xBA\xC3\"}", R"({"mine": 1 "b": 2})", "{NaN: 1}"}) {
        EXPECT_EQ(run("export", {"-o", folder.write("out.json", content), "--force"}).problems(),
                  Codes{"bad-destination"});
        EXPECT_EQ(folder.read("out.json"), content);
    }
    EXPECT_EQ(run("export", {"-o", folder.write("out.json", ""), "--force"}).status, 0);
}

TEST_F(Deploy, AConfigInAnUnknownEncodingIsNotPassedOver)
{
    const std::string weights = folder.writeWeights("gbk/model.safetensors", dflashTensors(kQwen27bDrafter));
    folder.write("gbk/config.json", "{\"block_size\": 8, \"note\": \"\xC4\xE3\xBA\xC3\"}");
    EXPECT_EQ(runCli({"export", weights}).status, 1);
    EXPECT_EQ(runCli({"export", weights, "--no-config"}).status, 0);
}

TEST_F(Deploy, WriteNeverGoesThroughALinkOrOverWhatOthersNeed)
{
    fs::create_symlink(folder.write("blob", "{}"), folder.path("link.json"));
    EXPECT_EQ(run("export", {"-o", folder.path("link.json"), "--force"}).status, 0);
    EXPECT_EQ(folder.read("blob"), "{}");
    EXPECT_FALSE(fs::is_symlink(folder.path("link.json")));

    folder.writeWeights("llm/model.safetensors", {{"w", {1}}});
    folder.writeJson("llm/config.json", tinyTargetConfig());
    for (const char* name : {"d/model.safetensors", "t/config.json", "llm"})
        EXPECT_EQ(run("export", {"-o", folder.path(name), "--force"}).problems(), Codes{"bad-destination"}) << name;
    EXPECT_EQ(run("export", {"-o", folder.path("absent/config.json")}).problems(), Codes{"write-failed"});
}

TEST_F(Deploy, LaunchCountsAsEachEngineDoes)
{
    const std::string drafter = folder.path("d");
    const std::string target = folder.path("t");
    EXPECT_EQ(command("vllm"), "vllm serve " + target + R"( --speculative-config '{"method":"dflash","model":")" +
                                   drafter + R"(","num_speculative_tokens":7}')");
    EXPECT_TRUE(command("sglang").ends_with("--speculative-num-draft-tokens 8"));
    EXPECT_NE(command("llama.cpp").find("--spec-draft-n-max 7"), std::string::npos);
    EXPECT_TRUE(command("vllm", {"--set", "layer_types=S,F"}).starts_with("VLLM_USE_V2_MODEL_RUNNER=1 "));
    EXPECT_TRUE(command("vllm", {"--set", "layer_types=S,S"}).starts_with("vllm "));
    EXPECT_EQ(run("launch", {"--engine", "vllm"}).json()["tensor_parallel_sizes"], (Json{1, 2, 4, 8}));

    setWeights(dsparkTensors());
    EXPECT_NE(command("vllm").find(R"("num_speculative_tokens":8)"), std::string::npos);
    EXPECT_TRUE(command("sglang").ends_with("--speculative-num-draft-tokens 9"));
}

TEST_F(Deploy, QuotedWordsComeOutOfAShellUnchanged)
{
    for (const std::string word : {"a b", "it's", "$(exit 1)`x`", "\"\\", "tab\t\x1B é", "*", ""}) {
        const std::string script =
            folder.write("print.sh", "printf %s " + shellQuote(word) + " > " + shellQuote(folder.path("word")));
        ASSERT_EQ(std::system(("bash " + shellQuote(script)).c_str()), 0);
        EXPECT_EQ(folder.read("word"), word);
    }
}

TEST_F(Deploy, BundleLoadsAndCanBeMadeAgain)
{
    const std::string lone =
        folder.writeWeights("downloads/dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter));
    EXPECT_EQ(runCli({"export", lone, "--bundle", folder.path("new/served")}).status, 0);
    EXPECT_EQ(fs::file_size(folder.path("new/served/model.safetensors")), fs::file_size(lone));
    EXPECT_EQ(runCli({"check", folder.path("new/served"), "--strict"}).status, 0);

    folder.writeShards("s", dflashTensors(), 3);
    fs::remove(folder.path("s/model.safetensors.index.json"));
    const std::vector<std::string> words = {"export",   folder.path("s"), "--config", folder.path("d"),
                                            "--bundle", folder.path("b"), "--force"};
    EXPECT_EQ(runCli(words).status, 0);
    EXPECT_EQ(runCli(words).status, 0);
    EXPECT_EQ(Json::parse(folder.read("b/model.safetensors.index.json"))["weight_map"]["norm.weight"],
              "model-00003-of-00003.safetensors");
}

TEST_F(Deploy, NoBundleIsMadeOfTheExampleOrOfWeightsSeenToBeZeroed)
{
    EXPECT_EQ(runCli({"export", "example:", "--bundle", folder.path("b"), "--json"}).problems(), Codes{"no-weights"});
    const std::string zeroed = folder.writeWeights("zeroed/w.safetensors", dflashTensors());
    const std::string target = folder.writeJson("target.json", tinyTargetConfig());
    const CliResult deep =
        runCli({"export", zeroed, "--target", target, "--bundle", folder.path("b"), "--deep", "--json"});
    EXPECT_TRUE(deep.problems().contains("damaged-weights"));
    EXPECT_EQ(folder.at("b").kind({}), FileKind::Missing);
}

TEST_F(Deploy, LanguageModelsBundleHasACopyOfItsTokenizer)
{
    const Listing tensors = prefixed(without(without(dflashTensors(), "fc."), "hidden_norm"), "model.");
    folder.writeWeights("llm/model.safetensors", with(tensors, {{"model.embed_tokens.weight", {256, 64}}}));
    folder.write("llm/tokenizer.json", "{}");
    EXPECT_EQ(runCli({"export", folder.path("llm"), "--bundle", folder.path("b")}).status, 0);
    EXPECT_EQ(folder.read("b/tokenizer.json"), "{}");
    EXPECT_EQ(fs::hard_link_count(folder.path("b/tokenizer.json")), 1U);
    fs::copy(folder.path("llm/model.safetensors"), folder.path("llm/mine.safetensors"));
    EXPECT_EQ(runCli({"export", folder.path("llm/mine.safetensors"), "--bundle", folder.path("c")}).status, 0);
    EXPECT_FALSE(fs::exists(folder.path("c/tokenizer.json"))) << "it may be the other model's";
}

TEST_F(Deploy, BundleNeverLacksATokenizerInSilence)
{
    const Listing tensors = prefixed(without(without(dflashTensors(), "fc."), "hidden_norm"), "model.");
    folder.writeWeights("llm/model.safetensors", with(tensors, {{"model.embed_tokens.weight", {256, 64}}}));
    const auto bundle = [&] { return runCli({"export", folder.path("llm"), "--bundle", folder.path("b"), "--json"}); };
    fs::create_symlink("../blobs/lost", folder.path("llm/tokenizer.model"));
    EXPECT_TRUE(bundle().problems().contains("dangling-link"));
    fs::remove(folder.path("llm/tokenizer.model"));
    fs::resize_file(folder.write("llm/tokenizer.model", ""), 300'000'000);
    EXPECT_TRUE(bundle().problems().contains("too-large"));
    EXPECT_FALSE(fs::exists(folder.path("b")));
}

TEST_F(Deploy, WeightsThatNoEngineFindsByNameGetAWarningThatABundleEnds)
{
    const std::string upper = folder.writeWeights("upper/draft.SAFETENSORS", dflashTensors());
    EXPECT_FALSE(runCli({"check", upper, "--json"}).problems().contains("weights-misnamed"));
    folder.writeJson("upper/config.json", tinyDrafterConfig());
    EXPECT_TRUE(runCli({"check", upper, "--json"}).problems().contains("weights-misnamed"));
    ASSERT_EQ(runCli({"export", upper, "--bundle", folder.path("b")}).status, 0);
    EXPECT_FALSE(runCli({"check", folder.path("b"), "--json"}).problems().contains("weights-misnamed"));
}

TEST_F(Deploy, BundleRefusesWhatWouldNotLoad)
{
    EXPECT_EQ(run("export", {"--bundle", folder.path("t"), "--force"}).problems(), Codes{"bad-destination"});
    // A fine-tune has the same header and size.
    folder.writeWeights("tuned/model.safetensors", [] {
        Listing tensors = dflashTensors();
        tensors.back().bytes = "x";
        return tensors;
    }());
    EXPECT_EQ(run("export", {"--bundle", folder.path("tuned"), "--force"}).problems(), Codes{"bad-destination"});

    fs::resize_file(folder.path("d/model.safetensors"), 5000);
    EXPECT_EQ(run("export").status, 0);
    EXPECT_EQ(run("export", {"--bundle", folder.path("b")}).problems(), (Codes{"truncated", "damaged-weights"}));
    EXPECT_FALSE(fs::exists(folder.path("b")));
}

TEST_F(Deploy, InterruptedBundleLeavesNothing)
{
    folder.writeShards("s", dflashTensors(), 3);
    const auto analysis = analyse(folder.at("s"), {}).value();
    Context context;
    context.choices.otherConfig = std::make_shared<JsonFile>(JsonFile{folder.at("config.json"), tinyDrafterConfig()});
    context.choices.configSource = ConfigSource::Other;
    const Catalogue catalogue;
    const Resolution resolution = analysis->resolve(context, catalogue);
    const auto bundle = Bundle::prepare({*analysis, context, resolution, catalogue}, folder.at("b"), {});
    fs::remove(folder.path("s/model-00003-of-00003.safetensors"));
    EXPECT_EQ(bundle->write(Replace::No, {}).error().code, "file-changed");
    EXPECT_FALSE(fs::exists(folder.path("b")));
}

} // namespace

} // namespace sw::test
