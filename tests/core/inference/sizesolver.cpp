#include "core/inference/shapes/sizesolver.h"

#include <deque>
#include <gtest/gtest.h>

namespace sw::test {
namespace {

class Solver : public testing::Test {
protected:
    /// Each axis is a formula and its length, and belongs to a tensor named after its place in the list.
    SizeSolver solve(const std::vector<std::pair<std::string, std::uint64_t>>& axes,
                     const std::map<std::string, std::string>& equalities = {})
    {
        std::vector<AxisLength> lengths;
        lengths.reserve(axes.size());
        for (const auto& [formula, length] : axes)
            lengths.push_back({&m_formulas.emplace_back(formula), length, {std::to_string(lengths.size())}});
        return {lengths, equalities};
    }

private:
    std::deque<Dimension> m_formulas;
};

TEST_F(Solver, WorksThroughProductsSumsQuotientsAndSquaresInAnyOrder)
{
    const SizeSolver solver = solve({{"2*hidden/group", 16},
                                     {"hidden+2*rank", 80},
                                     {"heads*size", 128},
                                     {"p*p", 196},
                                     {"size", 16},
                                     {"hidden", 64}});
    EXPECT_EQ(solver.sizes(),
              (Sizes{{"group", 8}, {"rank", 8}, {"heads", 8}, {"p", 14}, {"size", 16}, {"hidden", 64}}));
    EXPECT_EQ(solver.solved().at("heads").tensors, std::vector<std::string>{"2"});
}

TEST_F(Solver, LeavesAKeyUnsolvedIfNoWholeNumberFits)
{
    EXPECT_FALSE(solve({{"heads*size", 100}, {"size", 16}}).sizes().contains("heads"));
}

TEST_F(Solver, TheMajorityDecides)
{
    const SolvedSize size = solve({{"hidden", 64}, {"hidden", 60}, {"hidden", 64}}).solved().at("hidden");
    EXPECT_EQ(size.value, 64U);
    EXPECT_TRUE(size.rivals.empty());
}

TEST_F(Solver, ATieIsDisputedAndSoIsWhatRestsOnIt)
{
    const SizeSolver solver = solve({{"size", 16}, {"size", 32}, {"heads*size", 128}}, {{"twice", "2*size"}});
    EXPECT_EQ(solver.solved().at("size").rivals, std::vector<std::uint64_t>{32});
    EXPECT_EQ(solver.solved().at("heads").rivals, std::vector<std::uint64_t>{4});
    EXPECT_EQ(solver.solved().at("twice").rivals, std::vector<std::uint64_t>{64});
}

TEST_F(Solver, AProductOfTwoKeysStaysOpenUntilOneIsAssumed)
{
    const SizeSolver solver = solve({{"heads*size", 128}, {"keys*size", 32}, {"hidden", 64}});
    EXPECT_TRUE(solver.isOpen("size"));
    EXPECT_FALSE(solver.isOpen("hidden"));
    EXPECT_EQ(solver.tensorsTying("keys"), std::vector<std::string>{"1"});
    EXPECT_EQ(solver.assume({{"heads", 8}}), (Sizes{{"heads", 8}, {"size", 16}, {"keys", 2}, {"hidden", 64}}));
    EXPECT_EQ(solver.assume({{"size", 64}}), std::nullopt);
    EXPECT_EQ(solver.assume({{"heads", 8}, {"keys", 4}}), std::nullopt);
}

} // namespace
} // namespace sw::test
