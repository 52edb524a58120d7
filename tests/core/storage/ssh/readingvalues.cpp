#include "core/evidence/statistics/scan.h"
#include "tests/core/storage/ssh/overssh.h"
#include "tests/support/filledweights.h"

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

} // namespace

} // namespace sw::test
