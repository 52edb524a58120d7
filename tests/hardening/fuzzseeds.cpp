#include "tests/fuzz/targets.h"
#include "tests/fuzz/wordmutator.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

class FuzzSeeds : public testing::TestWithParam<std::size_t> {};

// A target whose seeds stop at the reader would fuzz nothing behind it.
TEST_P(FuzzSeeds, MostReachTheEndOfTheTargetAndSoDoManyMutations)
{
    const FuzzTarget& target = fuzzTargets()[GetParam()];
    const std::vector<std::string> seeds = target.seeds();
    std::size_t exported = 0;
    std::size_t exportedMutations = 0;
    for (const std::string& seed : seeds) {
        exported += target.run(seed) ? 1 : 0;
    }
    const std::size_t mutations = std::max<std::size_t>(seeds.size(), 50);
    for (unsigned number = 0; number < mutations; ++number) {
        const std::string& seed = seeds[number % seeds.size()];
        std::string mutation = seed.substr(kSelectorBytes);
        if (target.isBinary)
            mutation[std::size_t{number} * 7919 % mutation.size()] ^= static_cast<char>(1 << number % 8);
        else
            mutation = mutateWords(mutation, number);
        exportedMutations += target.run(seed.substr(0, kSelectorBytes) + mutation) ? 1 : 0;
    }
    EXPECT_GT(exported, seeds.size() / 2);
    EXPECT_GT(exportedMutations, mutations / 5);
}

INSTANTIATE_TEST_SUITE_P(, FuzzSeeds, testing::Range(std::size_t{0}, fuzzTargets().size()),
                         [](const auto& one) { return std::string(fuzzTargets()[one.param].name); });

} // namespace

} // namespace sw::test
