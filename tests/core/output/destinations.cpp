#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/inference/opening.h"
#include "core/output/bundle.h"
#include "tests/core/inference/drafters/drafterfixture.h"
#include "tests/support/languagemodels.h"

#include <filesystem>

namespace sw::test {
namespace {

namespace fs = std::filesystem;

class Destinations : public DrafterFixture {
protected:
    Destinations() { setConfig(); }

    CliResult bundleModel(std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"export", folder.path("llm"), "--json", "--bundle", folder.path("b")});
        return runCli(more);
    }
};

TEST_F(Destinations, OnlyAModelsConfigIsReplaced)
{
    folder.writeWeights("blobs/1f1f", qwen3Tensors());
    folder.write("model.gguf", "");
    folder.write("huge.json", std::string(kMaxConfigBytes + 1, ' '));
    folder.writeJson("tokenizer.json", {{"model", {{"vocab", {{"a", 0}}}}}});
    folder.writeJson("tokenizer_config.json", {{"tokenizer_class", "Qwen2Tokenizer"}, {"vocab_size", 256}});
    folder.writeJson("generation_config.json", {{"eos_token_id", 1}});
    folder.writeJson("app/config.json", {{"port", 80}});
    folder.writeJson("params.json", {{"dim", 64}, {"vocab_size", 256}});
    folder.writeJson("llm.json", qwen3Config());
    for (const char* name : {"blobs/1f1f", "model.gguf", "huge.json", "tokenizer.json", "tokenizer_config.json",
                             "generation_config.json", "app/config.json", "params.json", "llm.json"}) {
        const std::string before = folder.read(name);
        EXPECT_EQ(run("export", {"-o", folder.path(name), "--force"}).problems(), Codes{"bad-destination"}) << name;
        EXPECT_TRUE(folder.read(name) == before) << name;
    }
}

TEST_F(Destinations, AConfigStaysAwayFromOtherWeights)
{
    folder.writeWeights("llm/model.safetensors", qwen3Tensors());
    EXPECT_EQ(run("export", {"-o", folder.path("llm")}).problems(), Codes{"bad-destination"});
    EXPECT_EQ(runCli({"export", folder.path("llm"), "--json", "-o", folder.path("d"), "--force"}).problems(),
              Codes{"bad-destination"});
    const std::string lone = folder.writeWeights("llm/drafter.safetensors", dflashTensors());
    EXPECT_EQ(runCli({"export", lone, "--json", "--config", folder.path("d"), "-o", folder.path("llm")}).problems(),
              Codes{"bad-destination"});
    folder.writeWeights("next-epoch/model.safetensors", dflashTensors());
    EXPECT_EQ(run("export", {"-o", folder.path("next-epoch")}).status, 0);
}

TEST_F(Destinations, EqualShapesDoNotMakeAConfigOurs)
{
    folder.writeWeights("other/model.safetensors", dflashTensors());
    const std::vector<std::string> options = {"-o", folder.path("other"), "--force"};
    folder.writeJson("other/config.json", tinyDrafterConfig());
    EXPECT_EQ(run("export", options).status, 0) << "a copy of the same weights";

    std::string weights = folder.read("other/model.safetensors");
    ++weights.back();
    folder.write("other/model.safetensors", weights);
    EXPECT_EQ(run("export", options).status, 0) << "the same text again";
    folder.writeJson("other/config.json", tinyDrafterConfig());
    EXPECT_EQ(run("export", options).problems(), Codes{"bad-destination"});
}

TEST_F(Destinations, RopeForEachKindOfLayerIsLeftAlone)
{
    setConfig(
        R"({"rope_parameters": {"rope_type": null, "rope_theta": null, "full_attention": {"rope_type": "default", "rope_theta": 1000000}}})");
    EXPECT_EQ(run("export").json()["config"]["rope_parameters"].size(), 1U);
}

TEST_F(Destinations, TheFileIsReadAgainJustBeforeItIsReplaced)
{
    const Catalogue catalogue;
    const Locator locator;
    const Opened opened = Opener(catalogue, locator).open({folder.path("d")}).value();
    const Resolution resolution = opened.analysis->resolve(opened.context, catalogue);
    for (const ExportKind kind : {ExportKind::File, ExportKind::Bundle}) {
        setConfig();
        const auto plan = ExportPlan::prepare({*opened.analysis, opened.context, resolution, catalogue}, locator,
                                              folder.path("d"), kind, {});
        setConfig(R"({"mine": 1})");
        EXPECT_EQ(codeOf(plan->write(Replace::Yes, {})), "file-changed");
        EXPECT_EQ(Json::parse(folder.read("d/config.json"))["mine"], 1);
    }
}

TEST_F(Destinations, TheKnownKeysOfAnIgnoredConfigAreNotCarriedOver)
{
    Json config = qwen3Config();
    config.update({{"quantization_config", {{"quant_method", "gptq"}, {"bits", 4}}}, {"mine", 1}});
    folder.writeWeights("llm/model.safetensors", qwen3Tensors());
    folder.writeJson("llm/config.json", config);
    EXPECT_EQ(runCli({"export", folder.path("llm"), "--no-config", "-o", folder.path("llm"), "--force"}).status, 0);
    EXPECT_EQ(runCli({"check", folder.path("llm")}).status, 0);
    EXPECT_EQ(Json::parse(folder.read("llm/config.json"))["mine"], 1);
}

TEST_F(Destinations, TheSameExportTwiceSucceedsTwice)
{
    fs::remove(folder.path("d/config.json"));
    for (const auto& [option, path] : {std::pair("--bundle", "b"), std::pair("-o", "out.json"), std::pair("-o", "d")}) {
        for (int round = 0; round < 2; ++round)
            EXPECT_EQ(run("export", {option, folder.path(path), "--set", "mask_token_id=200"}).status, 0) << path;
    }
}

TEST_F(Destinations, PathsAreReadAsPeopleTypeThem)
{
    EXPECT_EQ(run("export", {"-o", folder.path("new") + '/'}).problems(), Codes{"write-failed"});
    EXPECT_FALSE(fs::exists(folder.path("new")));
    EXPECT_EQ(run("export", {"-o=" + folder.path("x.json")}).json()["written"], folder.path("x.json"));
    for (const char* path : {"one/.", "two/../three"})
        EXPECT_EQ(run("export", {"--bundle", folder.path(path)}).status, 0) << path;
    EXPECT_EQ(Locator().locate("~/x", {})->path(), homeFolder() + "/x");
}

TEST_F(Destinations, ABundleTakesOnlyTheModelsFilesAndListsThem)
{
    folder.writeWeights("llm/model.safetensors", qwen3Tensors());
    folder.writeJson("llm/tokenizer_config.json", {{"auto_map", {{"AutoTokenizer", {"tok.Slow", nullptr}}}}});
    for (const char* name : {"tok.py", "chat_template.jinja", "passwords.txt", "notes.json", "train.py"})
        folder.write(std::string("llm/") + name, "1");
    EXPECT_TRUE(contains(bundleModel().err, "chat_template.jinja, tokenizer_config.json, tok.py."));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("b")), {}), 5);

    folder.write("llm/chat_template.jinja", "2");
    EXPECT_EQ(bundleModel({"--force"}).problems(), Codes{"bad-destination"});
    EXPECT_EQ(folder.read("b/chat_template.jinja"), "1");
}

TEST_F(Destinations, UnknownValuesSurviveAsTheyAreAndCannotActOnATerminal)
{
    std::string text = tinyDrafterConfig().dump();
    folder.write("d/config.json", text.insert(1, R"("seed": 123456789012345678901234567890, "\u202eabc": 1,)"));
    const std::string exported = runCli({"export", folder.path("d")}).out;
    EXPECT_TRUE(contains(exported, R"("seed": 123456789012345678901234567890,)"));
    EXPECT_TRUE(contains(exported, R"("\u202eabc")"));
}

TEST_F(Destinations, LlamaCppGetsACommandOnlyForWhatItRuns)
{
    const auto launch = [&](const Listing& tensors) {
        setWeights(tensors);
        return run("launch", {"--no-config", "--engine", "llama.cpp"});
    };
    for (const auto& [tensors, type] :
         {std::pair(dflashTensors(), "draft-dflash "), std::pair(dflash2Tensors(), "draft-dflash2 "),
          std::pair(dsparkTensors(), "draft-dspark "), std::pair(eagle3Tensors(), "draft-eagle3 ")})
        EXPECT_TRUE(contains(stringOf(launch(tensors).json()["command"]), type)) << type;
    for (const Listing& tensors :
         {ownVocabularyTensors(), dominoTensors(), with(eagle3Tensors(), {{"fc.weight", {64, 320}}})})
        EXPECT_EQ(launch(tensors).problems(), Codes{"engine-unsupported"});
}

} // namespace

} // namespace sw::test
