#include "core/inference/overview/fit.h"
#include "core/inference/catalogue/catalogue.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

constexpr std::uint64_t kGibibyte = 1U << 30;

TEST(Fits, TheCacheGrowsWithRequestsAndRepeatsPastTheKeyValueHeads)
{
    const std::vector<Footprint> model = {{{10 * kGibibyte}, {2 * kGibibyte}, 4}};
    EXPECT_EQ(estimateFit(model, {.concurrency = 3}).needed, 16 * kGibibyte);
    EXPECT_EQ(estimateFit(model, {.concurrency = 3, .hasEightBitCache = true}).needed, 13 * kGibibyte);
    EXPECT_EQ(estimateFit(model, {.gpus = 4}).needed, 12 * kGibibyte);
    EXPECT_EQ(estimateFit(model, {.gpus = 8}).needed, 14 * kGibibyte);
    const std::uint64_t most = estimateFit(model, {}).mostRequests;
    EXPECT_TRUE(estimateFit(model, {.concurrency = most}).fits());
    EXPECT_FALSE(estimateFit(model, {.concurrency = most + 1}).fits());
}

TEST(Fits, ATargetWithoutItsWeightsIsAGuessOrUnknown)
{
    const Catalogue catalogue = Catalogue::builtIn();
    const Footprint named = footprintOf(catalogue.findTarget("Qwen3-30B-A3B")->target, 1024);
    EXPECT_EQ(named.weights.value, 60'000'000'000);
    EXPECT_EQ(named.weights.basis.origin, Origin::Guess);
    EXPECT_EQ(named.cache.value, std::uint64_t{48} * 4 * 128 * 2 * 2 * 1024);

    const std::vector<Footprint> unsized = {footprintOf(catalogue.findTarget("Kimi-K2.5")->target, 1024)};
    EXPECT_TRUE(estimateFit(unsized, {}).answer().english().starts_with("Not known yet"));
}

} // namespace

} // namespace sw::test
