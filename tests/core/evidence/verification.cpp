#include "core/base/sha256.h"
#include "core/base/strings.h"
#include "core/evidence/probe.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/networkstorage.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <mutex>

namespace sw::test {

namespace {

std::string sha256Of(const std::string& bytes)
{
    Sha256 hash;
    hash.add(bytes);
    return hash.finish();
}

std::string zeroBytes(std::size_t count)
{
    return std::string(count, '\0');
}

class DeepCheck : public testing::Test {
protected:
    CliResult check(const std::string& name, std::vector<std::string> options = {"--deep"}) const
    {
        options.insert(options.begin(), {"check", folder.path(name), "--json"});
        return runCli(options, folder.path("settings"));
    }

    Verification plan(const Analysis& analysis, const VerifyOptions& options = {}, const Context& context = {}) const
    {
        return Verification::plan(analysis, context, catalogue, options, {}).value();
    }

    static Claim tyingIn(const ProbeReport& report)
    {
        Evidence evidence;
        evidence.record(report.observations);
        return evidence.claimFor("tie_word_embeddings");
    }

    ProbeReport reportOn(const Listing& tensors, const Context& context = {}) const
    {
        folder.writeWeights("m.safetensors", filled(tensors));
        return plan(*analysisOf(folder.at("m.safetensors")), {}, context).run({});
    }

    Codes problemsOf(const Listing& tensors) const { return problemCodes(reportOn(tensors).findings()); }

    /// Of a 256×64 matrix with these bytes zeroed.
    Codes problemsWithZeros(const std::string& name, std::size_t offset, std::size_t count) const
    {
        return problemsOf(overwritten(filled({{name, {256, 64}}}), name, offset, zeroBytes(count)));
    }

    std::string writeDrafter(const std::string& name) const
    {
        folder.writeWeights(name, filled(dflashTensors()));
        return sha256Of(folder.read(name));
    }

    TempFolder folder;
    const Catalogue catalogue = Catalogue::builtIn();
    const std::string otherHash = std::string(64, 'a');
};

TEST_F(DeepCheck, OneDamagedStretchIsOneFinding)
{
    constexpr std::size_t kBytes = std::size_t{128} * 128 * 2;
    for (const auto& [fill, code] : {std::pair('\0', "zero-run"), std::pair('\xFF', "non-finite")}) {
        Listing tensors =
            filled({{"a", {128, 128}}, {"b", {128, 128}}, {"c", {128, 128}}, {"d", {128, 128}}, {"e", {128, 128}}});
        for (const auto& [name, from, size] :
             {std::tuple("a", kBytes - 9000, std::size_t{9000}), {"b", 0, kBytes}, {"c", 0, 9000}, {"e", 0, 9000}})
            tensors = overwritten(tensors, name, from, std::string(size, fill));
        folder.writeWeights("m.safetensors", tensors);
        const Json reply = check("m.safetensors").json();
        std::string damaged;
        for (const Json& finding : reply["findings"])
            damaged += finding["severity"] == "error"
                           ? stringOf(finding["tensor"]) + ' ' + stringOf(finding["code"]) + ';'
                           : "";
        EXPECT_EQ(damaged, std::string("a ") + code + ";e " + code + ';');
        EXPECT_TRUE(contains(stringOf(reply["findings"][0]["message"]), "3 tensors: a, b, c"));
    }
}

TEST_F(DeepCheck, PassesAHealthyDrafterAndSaysWhatItChecked)
{
    const std::string hash = writeDrafter("d.safetensors");
    const CliResult result = check("d.safetensors");
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.json()["tensors_read"], dflashTensors().size());
    EXPECT_EQ(result.json()["sha256"]["d.safetensors"], hash);
    EXPECT_EQ(sha256Of("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(DeepCheck, IsCompleteOnlyIfEverythingWasRead)
{
    EXPECT_TRUE(reportOn({{"w", {64}}}).isComplete);
    EXPECT_FALSE(reportOn({{"w", {4}, "F6_E2M3", "abc"}}).isComplete);

    folder.writeShards("m", filled({{"a", {64}}, {"b", {64}}}), 2);
    std::filesystem::remove(folder.path("m/model-00002-of-00002.safetensors"));
    EXPECT_FALSE(plan(*analysisOf(folder.at("m"))).run({}).isComplete);
}

TEST_F(DeepCheck, NamesTheTensorAndPlaceOfOneNan)
{
    const ProbeReport report =
        reportOn(overwritten(filled({{"w", {64, 64}}}), "w", std::size_t{2} * (3 * 64 + 17), "\xC0\x7F"));
    ASSERT_EQ(problemCodes(report.findings()), Codes{"non-finite"});
    EXPECT_EQ(report.findings().front().tensor, "w");
    EXPECT_NE(report.findings().front().message.english().find("[3, 17]"), std::string::npos);
}

TEST_F(DeepCheck, PointsAtTheNanOfAMaskAndNotAtItsInfinities)
{
    const ProbeReport report = reportOn({{"causal_mask", {3}, "F32", bytesOf<float>({0, -INFINITY, NAN})}});
    ASSERT_EQ(problemCodes(report.findings()), Codes{"non-finite"});
    EXPECT_NE(report.findings().front().message.english().find("[2]"), std::string::npos);
}

TEST_F(DeepCheck, ReadsContainersAsWhatTheyHold)
{
    EXPECT_EQ(problemsOf({{"up_proj_scales", {1, 2}, "U8", "\x7F\xFF"}}), Codes{"non-finite"});
    EXPECT_EQ(problemsOf({{"q.weight", {1, 1}, "BF16", "\xC0\x7F"}, {"q.weight.absmax", {1}}}), Codes{});
}

TEST_F(DeepCheck, FindsZeroedTensorsAndRuns)
{
    EXPECT_EQ(problemsWithZeros("mlp.up_proj.weight", 0, 32'768), Codes{"zero-tensor"});
    EXPECT_EQ(problemsWithZeros("mlp.up_proj.weight", 16'384, 16'384), Codes{"zero-run"});
    EXPECT_EQ(problemsWithZeros("mlp.up_proj.weight", 1000, 4096), Codes{"zero-run"});
    EXPECT_EQ(problemsWithZeros("embed_tokens.weight", 16'384, 16'384), Codes{"zero-run"});
    EXPECT_EQ(problemsWithZeros("embed_tokens.weight", 1064, 4096), Codes{"zero-run"});
    EXPECT_EQ(problemsWithZeros("norm.weight", 0, 32'768), Codes{"zero-tensor"});
    EXPECT_EQ(problemsOf({{"q.weight_scale", {}, "F32"}}), Codes{"zero-tensor"});
}

TEST_F(DeepCheck, RaisesNoAlarmOnTheZerosOfHealthyModels)
{
    EXPECT_EQ(problemsWithZeros("embed_tokens.weight", 25'600, 7168), Codes{});
    EXPECT_EQ(problemsWithZeros("lm_head.weight", 12'800, 5120), Codes{});
    EXPECT_EQ(problemsOf(overwritten(filled({{"up.weight", {64, 2048}}}), "up.weight", 4096, zeroBytes(4096))),
              Codes{});
    EXPECT_EQ(problemsOf({{"q_proj.bias", {4096}, "F32"},
                          {"q_proj.lora_B.weight", {4096, 8}, "F32"},
                          {"q_proj.qzeros", {8, 512}, "I32"},
                          {"q_proj.g_idx", {4096}, "I32"},
                          {"layers.0.pre_feedforward_layernorm.weight", {64}, "F32"},
                          {"causal_mask", {2}, "F32", bytesOf<float>({0, -INFINITY})}}),
              Codes{});
}

TEST_F(DeepCheck, SumsUpHundredsOfLikeFaults)
{
    Listing tensors;
    for (int layer = 0; layer < 200; ++layer) {
        // A healthy tensor lies between any two, so that they are not one stretch.
        tensors.push_back({"layers." + std::to_string(layer) + ".a", {64}, "F32"});
        tensors.push_back({"layers." + std::to_string(layer) + ".b", {64}, "F32", std::string(256, '\x3C')});
    }
    const Findings findings = reportOn(tensors).findings();
    EXPECT_EQ(findings.size(), 31U);
    EXPECT_NE(findings.back().message.english().find("167 more"), std::string::npos);
}

TEST_F(DeepCheck, ComparesTheGivenHash)
{
    const std::string hash = writeDrafter("d.safetensors");
    EXPECT_EQ(check("d.safetensors", {"--sha256", "SHA256:" + hash}).status, 0);
    EXPECT_EQ(check("d.safetensors", {"--sha256", otherHash}).problems(), Codes{"hash-mismatch"});
    EXPECT_EQ(check("d.safetensors", {"--sha256", "abc"}).status, 2);
}

TEST_F(DeepCheck, HashesLargeShardsTogether)
{
    folder.writeShards("m", filled({{"a", {2500, 1000}}, {"b", {2500, 1001}}, {"c", {3}}}), 3);
    const std::string first = sha256Of(folder.read("m/model-00001-of-00003.safetensors"));
    const std::string second = sha256Of(folder.read("m/model-00002-of-00003.safetensors"));
    EXPECT_EQ(check("m", {"--deep", "--sha256", second, "--sha256", first}).problems(), Codes{});
    EXPECT_EQ(check("m", {"--sha256", otherHash}).problems(), Codes{"hash-mismatch"});
    EXPECT_EQ(check("m/model-00001-of-00003.safetensors", {"--sha256", second}).problems(), Codes{"hash-mismatch"});
}

TEST_F(DeepCheck, UsesEachRecordOfTheHuggingFaceClient)
{
    const std::string right = writeDrafter("blob");
    for (const std::string& hash : {right, otherHash}) {
        const std::string root = hash + '/';
        writeDrafter((root + "linked/blobs/").append(hash));
        std::filesystem::create_directories(folder.path(root + "linked/snapshots/c0"));
        std::filesystem::create_symlink("../../blobs/" + hash,
                                        folder.path(root + "linked/snapshots/c0/model.safetensors"));
        writeDrafter(root + "tree/snapshots/c0/model.safetensors");
        folder.writeJson(root + "tree/trees/c0.json", {{"files", {{"model.safetensors", {{"lfs_sha256", hash}}}}}});
        writeDrafter(root + "plain/sub/model.safetensors");
        folder.write(root + "plain/.cache/huggingface/download/sub/model.safetensors.metadata",
                     "c0\n" + hash + "\n1.5\n");
        for (const char* path : {"linked/snapshots/c0", "tree/snapshots/c0", "plain/sub"})
            EXPECT_EQ(check(root + path).problems(), hash == right ? Codes{} : Codes{"hash-mismatch"}) << path;
    }
}

TEST_F(DeepCheck, IdentifiesADrafterByTheCatalogueAndOnlyNotesADifference)
{
    const auto entry = [](const char* name, const std::string& hash, int blockSize) {
        return Json{
            {"name", name},
            {"family", "dflash"},
            {"sha256", hash},
            {"values",
             {{"hidden_size", 64}, {"intermediate_size", 160}, {"num_hidden_layers", 2}, {"block_size", blockSize}}}};
    };
    const Json entries = {entry("x/one", otherHash, 8), entry("x/two", writeDrafter("d.safetensors"), 12)};
    folder.writeJson("settings/catalogue/mine.json", {{"version", 1}, {"drafters", entries}});
    EXPECT_EQ(check("d.safetensors").json()["known_as"], "x/two");
    EXPECT_EQ(runCli({"infer", folder.path("d.safetensors"), "--deep", "--json"}, folder.path("settings"))
                  .field("block_size"),
              "12 matched");

    folder.writeWeights("d.safetensors", overwritten(filled(dflashTensors()), "fc.weight", 0, "\x80\x3F"));
    const CliResult tuned = check("d.safetensors");
    EXPECT_EQ(tuned.status, 0);
    EXPECT_EQ(tuned.finding("hash-differs")["severity"], "note");
}

TEST_F(DeepCheck, DecidesTyingByTheValues)
{
    Listing tensors = filled({{"model.embed_tokens.weight", {256, 64}}, {"lm_head.weight", {256, 64}}});
    const auto claim = [&](const Context& context = {}) {
        const Claim measured = tyingIn(reportOn(tensors, context));
        return std::pair(measured.value.get<bool>(), measured.origin);
    };
    EXPECT_EQ(claim(), std::pair(false, Origin::Proven));
    tensors[1].bytes = tensors[0].bytes;
    EXPECT_EQ(claim(), std::pair(true, Origin::Proven));
    EXPECT_EQ(claim({{.ownConfig = std::make_shared<JsonFile>(
                          JsonFile{folder.at("config.json"), {{"tie_word_embeddings", false}}})}}),
              std::pair(true, Origin::Guess));
    tensors[1].bytes.back() ^= 1;
    EXPECT_EQ(claim(), std::pair(false, Origin::Proven));
}

TEST_F(DeepCheck, TakesNoDamageForProofThatTheHeadIsUntied)
{
    Listing tied = filled({{"model.embed_tokens.weight", {256, 64}}, {"lm_head.weight", {256, 64}}});
    tied[1].bytes = tied[0].bytes;
    EXPECT_FALSE(tyingIn(reportOn(overwritten(tied, "lm_head.weight", 1000, zeroBytes(8192)))).isKnown());

    for (const std::string& damage : {std::string("\xC0\x7F"), zeroBytes(8192)}) {
        folder.writeWeights("m.safetensors", overwritten(tied, "lm_head.weight", 100, damage));
        const auto analysis = analysisOf(folder.at("m.safetensors"));
        EXPECT_FALSE(tyingIn(plan(*analysis, {.checksValues = false}).run({})).isKnown());
    }
}

TEST_F(DeepCheck, MovesEachByteOnceAndInLargeReadsOverANetwork)
{
    Listing tensors;
    for (int layer = 0; layer < 1000; ++layer)
        tensors.push_back({"layers." + std::to_string(layer) + ".bias", {2500}, "F32"});
    const auto network = std::make_shared<NetworkStorage>();
    const auto analysis = analysisOf({network, folder.writeWeights("m.safetensors", tensors)});
    const Verification verification = plan(*analysis, {.expectedHashes = {sha256Of(folder.read("m.safetensors"))}});
    network->bytesRead = network->reads = 0;
    EXPECT_EQ(problemCodes(verification.run({}).findings()), Codes{});
    EXPECT_EQ(network->bytesRead, analysis->checkpoint.files.front().stamp.size);
    EXPECT_EQ(network->bytesRead, verification.bytesToRead());
    EXPECT_EQ(network->reads, 3U);
}

/// Something happens once the first part of a large file has been read and hashed.
class DisturbedCheck : public DeepCheck {
protected:
    ProbeReport reportWhen(const std::function<void()>& disturb)
    {
        path = folder.writeWeights("m.safetensors", {{"a.bias", {1U << 28}, "F32"}});
        const auto analysis = analysisOf(folder.at("m.safetensors"));
        std::once_flag once;
        const Job job{stop.get_token(), [&](std::uint64_t, std::uint64_t) { std::call_once(once, disturb); }};
        return plan(*analysis, {.expectedHashes = {otherHash}}).run(job);
    }

    std::string path;
    std::stop_source stop;
};

TEST_F(DisturbedCheck, AFileThatShrinksIsAnError)
{
    const ProbeReport report = reportWhen([&] { std::filesystem::resize_file(path, 1000); });
    EXPECT_EQ(problemCodes(report.findings()), Codes{"file-changed"});
    EXPECT_EQ(report.tensorsRead, 0U);
}

TEST_F(DisturbedCheck, CancellingClaimsNothing)
{
    const ProbeReport report = reportWhen([&] { stop.request_stop(); });
    EXPECT_EQ(problemCodes(report.findings()), Codes{"cancelled"});
    EXPECT_EQ(report.tensorsRead, 0U);
    EXPECT_TRUE(report.hashes.empty());
}

TEST_F(DeepCheck, AFileThatVanishesIsAnError)
{
    writeDrafter("d.safetensors");
    const auto analysis = analysisOf(folder.at("d.safetensors"));
    const Verification verification = plan(*analysis, {});
    const Job removing{{},
                       [&](std::uint64_t, std::uint64_t) { std::filesystem::remove(folder.path("d.safetensors")); }};
    EXPECT_EQ(problemCodes(verification.run(removing).findings()), Codes{"file-changed"});
    EXPECT_EQ(problemCodes(verification.run({}).findings()), Codes{"file-changed"});
}

} // namespace

} // namespace sw::test
