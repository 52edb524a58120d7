#include "core/base/strings.h"
#include "tests/hardening/program.h"
#include "tests/support/languagemodels.h"

#include <csignal>
#include <filesystem>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

namespace fs = std::filesystem;

/// The bytes of each file by its path within the folder. A folder has none.
using Contents = std::map<std::string, std::string>;

struct Writer {
    std::string name;
    /// A word that starts with a slash is a path within the test's folder.
    std::vector<std::string> words;
    /// Its arrival tells a loader that the result is complete.
    std::string lastFile;
};

void PrintTo(const Writer& writer, std::ostream* stream)
{
    *stream << writer.name;
}

/// Models with an old config or index to replace.
class Workbench {
public:
    Workbench()
    {
        Json config = qwen3Config();
        config["hidden_size"] = 1;
        // Larger than the index, so that the disk can fill between the two.
        config["note"] = std::string(3000, 'x');
        for (const std::string name : {"model", "stale"}) {
            m_folder.writeShards(name, qwen3Tensors(1), 2);
            m_folder.writeJson(name + "/config.json", config);
        }
        runCli({"export", m_folder.path("model"), "--bundle", m_folder.path("bundle"), "--set", "rope_theta=7"});
        m_folder.write("model/tokenizer.json", "{}");
        m_folder.write("stale/model.safetensors.index.json", R"({"weight_map": {"a": "old.safetensors"}})");
        m_folder.writeShards("wrapped", prefixed(qwen3Tensors(1), "_orig_mod."), 2);
    }

    CliResult run(const Writer& writer, const Hardship& hardship) const
    {
        std::vector<std::string> words;
        for (const std::string& word : writer.words)
            words.push_back(word.starts_with('/') ? m_folder.path(word.substr(1)) : word);
        words.emplace_back("--json");
        return runProgram(words, hardship);
    }

    Contents contents() const
    {
        return describe([this](const std::string& name) { return m_folder.read(name); });
    }

    /// Cheap enough to take at every system call.
    Contents sizes() const
    {
        return describe([this](const std::string& name) { return std::to_string(fs::file_size(m_folder.path(name))); });
    }

    void allowWriting(bool isAllowed) const
    {
        const auto permissions = static_cast<fs::perms>(isAllowed ? 0755 : 0555);
        fs::permissions(fs::path(m_folder.path()).parent_path(), permissions);
        fs::permissions(m_folder.path(), permissions);
        for (const auto& entry : fs::recursive_directory_iterator(m_folder.path()))
            fs::permissions(entry, permissions);
    }

private:
    Contents describe(const std::function<std::string(const std::string&)>& ofFile) const
    {
        Contents all;
        for (const auto& entry : fs::recursive_directory_iterator(m_folder.path())) {
            const std::string name = entry.path().string().substr(m_folder.path().size() + 1);
            all[name] = entry.is_directory() ? "" : ofFile(name);
        }
        return all;
    }

    TempFolder m_folder;
};

/// The names that only one has, or whose bytes differ.
Codes differingFiles(const Contents& left, const Contents& right)
{
    Contents different;
    std::ranges::set_symmetric_difference(left, right, std::inserter(different, different.end()));
    Codes names;
    for (const auto& [name, bytes] : different)
        names.insert(name);
    return names;
}

class FailedWrites : public testing::TestWithParam<Writer> {
protected:
    void SetUp() override
    {
        const Workbench bench;
        before = bench.contents();
        const CliResult result = bench.run(GetParam(), {});
        ASSERT_EQ(result.status, 0) << result.err;
        after = bench.contents();
        ASSERT_TRUE(differingFiles(before, after).contains(GetParam().lastFile));
    }

    void expectCleanFailure(const Workbench& bench, const CliResult& result) const
    {
        ASSERT_EQ(result.status, 1) << result.err;
        EXPECT_TRUE(result.problems().contains("write-failed")) << result.err;
        EXPECT_EQ(differingFiles(before, bench.contents()), Codes());
    }

    Contents before;
    Contents after;
};

TEST_P(FailedWrites, AFullDiskChangesNothing)
{
    for (const std::size_t room : {std::size_t{0}, std::size_t{100}, after.at(GetParam().lastFile).size() - 1}) {
        SCOPED_TRACE(room);
        const Workbench bench;
        expectCleanFailure(bench, bench.run(GetParam(), {.fileBytes = room}));
    }
}

TEST_P(FailedWrites, AReadOnlyFolderChangesNothing)
{
    const Workbench bench;
    bench.allowWriting(false);
    const CliResult result = bench.run(GetParam(), {.isUnprivileged = true});
    bench.allowWriting(true);
    if (result.status == kHardshipRefused)
        GTEST_SKIP() << "This system lets root become no other user.";
    expectCleanFailure(bench, result);
}

// It kills one run after each change that the disk goes through.
TEST_P(FailedWrites, AKillLeavesEachFileOldOrNew)
{
    for (int changes = 1;; ++changes) {
        SCOPED_TRACE(changes);
        const Workbench bench;
        Contents seen = bench.sizes();
        int left = changes;
        const auto killsNow = [&] {
            const Contents previous = std::exchange(seen, bench.sizes());
            return seen != previous && --left == 0;
        };
        const CliResult result = bench.run(GetParam(), {.killsNow = killsNow});
        if (result.status == kHardshipRefused)
            GTEST_SKIP() << "This system forbids ptrace.";
        if (result.status == 0) {
            EXPECT_GT(changes, 3);
            return;
        }
        ASSERT_EQ(result.status, 128 + SIGKILL) << result.err;

        Contents now = bench.contents();
        std::erase_if(now, [](const auto& file) {
            return file.first.ends_with(".partial") || (contains(file.first, "/.") && file.first.ends_with(".tmp"));
        });
        const Codes unfinished = differingFiles(now, after);
        for (const std::string& name : differingFiles(now, before))
            EXPECT_FALSE(unfinished.contains(name)) << name << " is neither old nor new";
        EXPECT_TRUE(unfinished.empty() || unfinished.contains(GetParam().lastFile)) << "it only looks complete";
    }
}

INSTANTIATE_TEST_SUITE_P(
    , FailedWrites,
    testing::Values(Writer{"Export", {"export", "/model", "-o", "/model/config.json", "--force"}, "model/config.json"},
                    Writer{"NewBundle", {"export", "/model", "--bundle", "/new/bundle"}, "new/bundle/config.json"},
                    Writer{"OldBundle", {"export", "/model", "--bundle", "/bundle", "--force"}, "bundle/config.json"},
                    Writer{"Index", {"repair", "/stale", "--index", "--force"}, "stale/model.safetensors.index.json"},
                    Writer{"Copy",
                           {"repair", "/wrapped", "--strip-prefix", "-o", "/copy"},
                           "copy/model-00002-of-00002.safetensors"}),
    testing::PrintToStringParamName());

} // namespace

} // namespace sw::test
