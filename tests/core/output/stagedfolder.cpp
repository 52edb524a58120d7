#include "core/output/stagedfolder.h"
#include "tests/support/fixtures.h"

#include <filesystem>
#include <gtest/gtest.h>

namespace sw::test {
namespace {

class Staging : public testing::Test {
protected:
    static Result<void> stage(StagedFolder& staged, const std::string& weights, const std::string& config)
    {
        SW_TRY(staged.add("weights",
                          [&](WritableStorage& storage, const std::string& path) {
                              return storage.write(path, weights, Replace::No, {});
                          },
                          {}));
        staged.addText("config.json", config, Replace::No);
        return {};
    }

    std::ptrdiff_t fileCount() const
    {
        return std::distance(std::filesystem::directory_iterator(folder.path("a/b")), {});
    }

    TempFolder folder;
};

TEST_F(Staging, NothingHasItsNameBeforeTheCommitAndNothingIsLeftWithoutOne)
{
    {
        StagedFolder staged(folder.at("a/b"));
        ASSERT_TRUE(stage(staged, "w", "c"));
        EXPECT_FALSE(std::filesystem::exists(folder.path("a/b/weights")));
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Staging, OfTwoWritersOneSucceedsWithOnlyItsOwnFiles)
{
    {
        StagedFolder first(folder.at("a/b"));
        StagedFolder second(folder.at("a/b"));
        ASSERT_TRUE(stage(first, "first", "first") && stage(second, "second", "second"));
        EXPECT_EQ(codeOf(first.commit()), "file-changed");
        EXPECT_TRUE(second.commit());
    }
    EXPECT_EQ(folder.read("a/b/weights") + folder.read("a/b/config.json"), "secondsecond");
    EXPECT_EQ(fileCount(), 2);
}

TEST_F(Staging, AWriterThatGivesWayLeavesTheFolderToTheOther)
{
    auto first = std::make_unique<StagedFolder>(folder.at("a/b"));
    ASSERT_TRUE(stage(*first, "first", "first"));
    StagedFolder second(folder.at("a/b"));
    const auto writeOnceTheFirstHasLeft = [&](WritableStorage& storage, const std::string& path) {
        EXPECT_EQ(codeOf(first->commit()), "file-changed");
        first.reset();
        return storage.write(path, "second", Replace::No, {});
    };
    ASSERT_TRUE(second.add("weights", writeOnceTheFirstHasLeft, {}) && second.commit());
    EXPECT_EQ(folder.read("a/b/weights"), "second");
    EXPECT_EQ(fileCount(), 1);
}

TEST_F(Staging, AWriterThatLosesTheRaceForTheConfigLeavesTheWeightsThatTheWinnerCountsOn)
{
    {
        StagedFolder loser(folder.at("a/b"));
        ASSERT_TRUE(stage(loser, "weights", "loser"));
        folder.write("a/b/config.json", "winner");
        EXPECT_EQ(codeOf(loser.commit()), "file-exists");
    }
    EXPECT_EQ(folder.read("a/b/weights") + folder.read("a/b/config.json"), "weightswinner");
}

} // namespace

} // namespace sw::test
