#include "core/evidence/probe.h"
#include "core/inference/opening.h"
#include "tests/support/filledweights.h"
#include "tests/support/languagemodels.h"

#include <filesystem>
#include <gtest/gtest.h>

namespace sw::test {
namespace {

/// A language model whose head is a copy of its embedding.
class Lapsing : public testing::Test {
protected:
    Lapsing()
    {
        const auto bytesIn = [&](const char* name) -> std::string& {
            return std::ranges::find(tensors, name, &TensorListing::name)->bytes;
        };
        bytesIn("lm_head.weight") = bytesIn("model.embed_tokens.weight");
    }

    void verify()
    {
        folder.writeWeights("model.safetensors", tensors);
        analysis = analysisOf(folder.at());
        context.evidence.record(Verification::plan(*analysis, context, catalogue, {}, {})->run({}).observations);
    }

    void useConfig(const Json& content)
    {
        context.choices.useConfig(ConfigSource::Other,
                                  std::make_shared<JsonFile>(JsonFile{folder.at("other.json"), content}));
    }
    Origin tying() const { return findField(resolve().fields, "tie_word_embeddings")->effective.origin; }
    Resolution resolve() const { return analysis->resolve(context, catalogue); }

    TempFolder folder;
    Listing tensors = filled(with(qwen3Tensors(), {{"lm_head.weight", {256, 64}}}));
    const Catalogue catalogue;
    Context context;
    std::shared_ptr<const Analysis> analysis;
};

TEST_F(Lapsing, AProofOfTyingLapsesWithTheConfigKeyThatItRestedOnAndReturnsWithIt)
{
    verify();
    EXPECT_EQ(tying(), Origin::Proven);
    useConfig({{"rope_theta", 5}});
    context.choices.edits["rope_theta"] = "7";
    EXPECT_EQ(tying(), Origin::Proven);
    useConfig({{"tie_word_embeddings", false}});
    EXPECT_EQ(tying(), Origin::Config);
    EXPECT_FALSE(problemCodes(resolve().findings).contains("tied-embeddings"));
    context.choices.useConfig(ConfigSource::None);
    EXPECT_EQ(tying(), Origin::Proven);
}

TEST_F(Lapsing, EvidenceOutlastsReopeningButNotAChangeOfTheWeights)
{
    verify();
    analysis = analysisOf(folder.at());
    EXPECT_EQ(tying(), Origin::Proven);
    const std::string path = folder.path("model.safetensors");
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(1));
    analysis = analysisOf(folder.at());
    EXPECT_EQ(tying(), Origin::Guess);
}

TEST_F(Lapsing, OnlyDamageThatAModelTypeCouldExcuseLapsesWithTheType)
{
    tensors = overwritten(tensors, "model.norm.weight", 0, std::string(128, '\0'));
    tensors = overwritten(tensors, "model.layers.0.mlp.up_proj.weight", 0, "\xC0\x7F");
    verify();
    EXPECT_EQ(problemCodes(resolve().evidence.findings()), (Codes{"non-finite", "zero-tensor"}));
    useConfig({{"model_type", "gemma"}});
    EXPECT_EQ(problemCodes(resolve().evidence.findings()), Codes{"non-finite"});
}

TEST_F(Lapsing, AMistypedHashAndAFailureToReadEndAtReopening)
{
    verify();
    const VerifyOptions options{.expectedHashes = {std::string(64, 'a')}};
    const auto verification = Verification::plan(*analysis, context, catalogue, options, {});
    std::stop_source stop;
    stop.request_stop();
    for (const auto& [job, code] : {std::pair(Job(), "hash-mismatch"), std::pair(Job{stop.get_token()}, "cancelled")}) {
        context.evidence.record(verification->run(job).observations);
        EXPECT_EQ(problemCodes(resolve().evidence.findings()), Codes{code});
        EXPECT_EQ(problemCodes(analysisOf(folder.at())->resolve(context, catalogue).evidence.findings()), Codes());
    }
}

TEST_F(Lapsing, ASecondRunReplacesTheFirst)
{
    tensors = overwritten(tensors, "model.layers.0.mlp.up_proj.weight", 0, "\xC0\x7F");
    verify();
    context.evidence.record(Verification::plan(*analysis, context, catalogue, {}, {})->run({}).observations);
    EXPECT_EQ(std::ranges::count(resolve().findings, Code::NonFinite, &Finding::code), 1);
}

TEST(ValueTypes, StatsAndTheDeepCheckReadScalesAlike)
{
    const TempFolder folder;
    const std::string path =
        folder.writeWeights("m.safetensors", {{"experts.w_scales", {4}, "U8", "\x7F\x80\xFF\x7F"}});
    EXPECT_EQ(runCli({"stats", path, "--json"}).json()["tensors"][0]["nan"], 1);
    EXPECT_EQ(runCli({"check", path, "--deep", "--json"}).problems(), Codes{"non-finite"});
}

} // namespace

} // namespace sw::test
