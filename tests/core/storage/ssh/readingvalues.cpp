#include "core/evidence/statistics/scan.h"
#include "tests/core/storage/ssh/overssh.h"
#include "tests/support/filledweights.h"
#include "tests/support/gguffiles.h"
#include "tests/support/torchfiles.h"

namespace sw::test {

namespace {

TEST_F(OverSsh, ReadsValuesAsLocallyAndSaysHowMuchMoves)
{
    const std::string local = server.home.writeWeights("m.safetensors", filled({{"w", {2048, 2560}}}));
    const std::string remote = server.remote("m.safetensors");
    const CliResult stats = runCli({"stats", remote, "--json"});
    EXPECT_EQ(stats.json()["tensors"], runCli({"stats", local, "--json"}).json()["tensors"]);
    for (const CliResult& result :
         {stats, runCli({"check", remote, "--deep"}), runCli({"diff", local, remote, "--values"})}) {
        EXPECT_EQ(result.status, 0);
        EXPECT_NE(result.err.find("10.0 MiB over the network"), std::string::npos);
    }
}

TEST_F(OverSsh, ACancelledScanSaysSoOnce)
{
    server.home.writeWeights("m.safetensors", {{"w", {1U << 26}, "F32"}});
    const auto analysis = analysisOf(at("m.safetensors"));
    std::stop_source stop;
    const Job job{stop.get_token(), [&](std::uint64_t, std::uint64_t) { stop.request_stop(); }};
    const Scan scan = scanValues(analysis->checkpoint, {.tensors = {0}}, job);
    ASSERT_EQ(scan.findings.size(), 1U);
    EXPECT_EQ(scan.findings.front().code, "cancelled");
}

TEST_F(OverSsh, PyTorchAndGgufAreVerifiedComparedAndConvertedHere)
{
    const Listing tensors = filled(dflashTensors());
    server.home.write("a/pytorch_model.bin", torchFile(tensors));
    server.home.writeJson("a/config.json", tinyDrafterConfig());
    server.home.write("b/d.gguf", ggufFile(ggufDrafterKeys(), underGgufNames(tensors)));
    const TempFolder here;
    EXPECT_EQ(runCli({"check", server.remote("a"), "--deep", "--json"}).problems(), Codes());
    EXPECT_EQ(runCli({"export", server.remote("a"), "--bundle", here.path("out")}).status, 0);
    EXPECT_EQ(runCli({"diff", server.remote("b"), here.path("out"), "--values", "--no-config"}).status, 0);
}

} // namespace

} // namespace sw::test
