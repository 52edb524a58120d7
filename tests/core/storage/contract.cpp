#include "core/evidence/probe.h"
#include "core/inference/opening.h"
#include "core/output/bundle.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/hubserver.h"
#include "tests/support/memorystorage.h"
#include "tests/support/networkstorage.h"
#include "tests/support/sshserver.h"

#include <gtest/gtest.h>

namespace sw::test {
namespace {

/// A folder of one storage. It holds the file `name`, which is a safetensors file, and nothing else.
struct Place {
    Location folder;
    std::string name = "model.safetensors";
    std::shared_ptr<const void> keptAlive;
};

const Listing kPlacedTensors = {{"w", {4}, "U8", "abcd"}};

template <typename Make>
Place onDisk(Make locate)
{
    const auto disk = std::make_shared<TempFolder>();
    disk->writeWeights("model.safetensors", kPlacedTensors);
    return {.folder = locate(disk->path()), .keptAlive = disk};
}

/// A new storage gets a row here.
const std::map<std::string, Place (*)()> kPlaces = {
    {"Local", [] { return onDisk(localFile); }},
    {"ReadOnly",
     [] { return onDisk([](const std::string& path) { return Location(std::make_shared<NetworkStorage>(), path); }); }},
    {"Example",
     [] {
         const Location file = Locator().locate("example:", {}).value();
         return Place{file.parent(), file.name()};
     }},
    {"Memory",
     [] {
         const auto storage = std::make_shared<MemoryStorage>();
         storage->put("/f/model.safetensors",
                      framed(R"({"w":{"dtype":"U8","shape":[4],"data_offsets":[0,4]}})") + "abcd");
         return Place{{storage, "/f"}};
     }},
    {"Hub",
     [] {
         const auto server = std::make_shared<HubServer>();
         server->files["model.safetensors"] =
             framed(R"({"w":{"dtype":"U8","shape":[4],"data_offsets":[0,4]}})") + "abcd";
         const ScopedVariable endpoint("HF_ENDPOINT", server->url());
         const ScopedVariable anonymous("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1");
         return Place{.folder = Locator().locate("hf://acme/model", {}).value(), .keptAlive = server};
     }},
    {"Ssh",
     [] {
         const auto server = std::make_shared<SshServer>();
         server->home.writeWeights("model.safetensors", kPlacedTensors);
         return Place{.folder = Locator(LoginPrompts{.mayUseTerminal = false}).locate(server->remote(""), {}).value(),
                      .keptAlive = server};
     }},
};

class StorageContract : public testing::TestWithParam<std::string> {
protected:
    // The folder goes first, since it may hold a connection to what the place keeps alive.
    void TearDown() override { place.folder = folder = file = {}; }

    std::set<std::string> names() const
    {
        std::set<std::string> found;
        const std::vector<FileInfo> entries = folder.list({}).value();
        for (const FileInfo& entry : entries)
            found.insert(entry.name);
        return found;
    }

    Place place = kPlaces.at(GetParam())();
    Location folder = place.folder;
    Location file = folder / place.name;
};

TEST_P(StorageContract, DescribesAFileAlikeByNameInAListingAndOnceOpen)
{
    const FileInfo info = file.info({}).value();
    EXPECT_EQ(info.kind, FileKind::File);
    EXPECT_EQ(info.name, place.name);
    EXPECT_EQ(folder.kind({}), FileKind::Folder);
    EXPECT_EQ(names(), std::set{place.name});
    EXPECT_EQ(folder.list({})->front().stamp, info.stamp);
    EXPECT_EQ(file.open({}).value()->stamp(), info.stamp);
    EXPECT_EQ(file.isSameAs(file.resolved({}).value(), {}), true);
    EXPECT_EQ(file.isSameAs(folder, {}), false);
}

TEST_P(StorageContract, ReadsAnyRangeAndRefusesOnePastTheEnd)
{
    const auto opened = file.open({}).value();
    std::string byte(1, '\0');
    ASSERT_TRUE(opened->read(8, byte, {}));
    EXPECT_EQ(byte, "{");
    EXPECT_FALSE(opened->read(opened->size(), byte, {}));
    EXPECT_EQ(codeOf(file.readAll(3, {})), "too-large");
}

TEST_P(StorageContract, AbsenceIsAnAnswerAndNotAFailure)
{
    const Location absent = folder / "absent";
    EXPECT_EQ(absent.info({}).value().kind, FileKind::Missing);
    EXPECT_EQ(codeOf(absent.open({})), "no-such-path");
    EXPECT_EQ(codeOf(absent.list({})), "no-such-path");
    EXPECT_EQ(codeOf(folder.open({})), "unreadable");
    EXPECT_EQ(absent.isSameAs(absent, {}), false);
    EXPECT_EQ(readOptionalJson(absent, {}), Json());
}

TEST_P(StorageContract, ACheckpointOpensByFolderAndByName)
{
    for (const Location& path : {folder, file}) {
        const auto analysis = analyse(path, {}).value();
        EXPECT_FALSE(analysis->checkpoint.tensors.empty());
        EXPECT_EQ(problemCodes(analysis->findings()), Codes());
    }
}

TEST_P(StorageContract, WritesWholeFilesAndReplacesOnlyWithConsent)
{
    const Location note = folder / "note";
    if (!folder.writable()) {
        EXPECT_EQ(codeOf(note.write("one", Replace::Yes, {})), "write-failed");
        return;
    }
    ASSERT_TRUE(note.write("one", Replace::No, {}));
    EXPECT_EQ(codeOf(note.write("two", Replace::No, {})), "file-exists");
    EXPECT_EQ(note.readAll(9, {}), "one");
    ASSERT_TRUE(note.write("three", Replace::Yes, {}));
    EXPECT_EQ(note.readAll(9, {}), "three");
    EXPECT_EQ(names(), (std::set<std::string>{place.name, "note"}));
}

TEST_P(StorageContract, ClonesRenamesAndRemovesWithoutTakingAUsedName)
{
    const auto writable = folder.writable();
    if (!writable)
        GTEST_SKIP() << "It is read-only.";
    WritableStorage& storage = **writable;
    const std::string inner = (folder / "inner").path();
    ASSERT_TRUE(storage.makeFolder(inner));
    EXPECT_EQ(codeOf(storage.makeFolder(inner)), "file-exists");
    ASSERT_TRUE(storage.clone(file.path(), inner + "/a", {}));
    EXPECT_EQ(codeOf(storage.clone(file.path(), inner + "/a", {})), "file-exists");
    ASSERT_TRUE(storage.write(inner + "/b", "other", Replace::No, {}));
    EXPECT_EQ(codeOf(storage.rename(inner + "/a", inner + "/b")), "file-exists");
    ASSERT_TRUE(storage.rename(inner + "/a", inner + "/c"));
    EXPECT_EQ(storage.sameContents(file.path(), inner + "/c", {}), true);
    EXPECT_EQ(storage.sameContents(file.path(), inner + "/b", {}), false);
    EXPECT_FALSE(storage.remove(inner));
    for (const std::string& path : {inner + "/b", inner + "/c", inner})
        EXPECT_TRUE(storage.remove(path)) << path;

    const auto failing = [](const WritableStorage::Append& append) {
        return append("half").and_then([]() -> Result<void> { return fail(cancellation()); });
    };
    EXPECT_FALSE(storage.writeNew(inner, failing, kUsualPermissions));
    EXPECT_EQ(names(), std::set{place.name});
}

INSTANTIATE_TEST_SUITE_P(, StorageContract, testing::Values("Local", "ReadOnly", "Example", "Memory", "Hub", "Ssh"),
                         [](const auto& row) { return row.param; });

/// A drafter and its target, both behind a network.
class BehindANetwork : public testing::Test {
protected:
    struct NetworkScheme final : Scheme {
        std::shared_ptr<NetworkStorage> storage = std::make_shared<NetworkStorage>();

        bool claims(const std::string& /*path*/) const override { return true; }
        StorageTraits traits() const override { return storage->traits(); }
        Result<Location> locate(const std::string& path, const Job& /*job*/) override
        {
            return Location(storage, path);
        }
    };

    BehindANetwork()
    {
        folder.writeShards("d", filled(dflashTensors()), 2);
        folder.writeJson("d/config.json", tinyDrafterConfig());
        folder.writeJson("t/config.json", tinyTargetConfig());
        folder.writeJson("t/generation_config.json", {{"eos_token_id", 253}});
    }

    Result<Opened> open(const std::string& name) const
    {
        return Opener(catalogue, locator).open({folder.path(name), folder.path("t")});
    }

    TempFolder folder;
    const Catalogue catalogue;
    const std::shared_ptr<NetworkScheme> scheme = std::make_shared<NetworkScheme>();
    NetworkStorage& network = *scheme->storage;
    const Locator locator{std::vector<std::shared_ptr<Scheme>>{scheme}};
};

TEST_F(BehindANetwork, AServersLimitOfOpenFilesIsNotTakenForDamage)
{
    network.refusedOpenings = 2;
    const auto opened = open("d");
    ASSERT_EQ(codeOf(opened), "none");
    EXPECT_LT(network.refusedOpenings, 0);
    EXPECT_EQ(countOf(opened->analysis->findings(), Severity::Error), 0U);
}

TEST_F(BehindANetwork, NoUnansweredCallIsTakenForAnAbsentFile)
{
    const auto work = [&]() -> Result<void> {
        SW_TRY_VALUE(opened, open("d"));
        const Analysis& analysis = *opened.analysis;
        SW_TRY_VALUE(verification, Verification::plan(analysis, opened.context, catalogue, {}, {}));
        for (const Finding& finding : verification.run({}).findings())
            SW_TRY(topicOf(finding.code) == Topic::Outage ? fail(finding) : Result<void>());
        const Resolution resolution = analysis.resolve(opened.context, catalogue);
        SW_TRY(prepareExport({analysis, opened.context, resolution, catalogue}, analysis.checkpoint.folder, {}));
        return {};
    };
    ASSERT_EQ(codeOf(work()), "none");
    // Two threads may both open one file, so the count of calls varies a little.
    const std::int64_t calls = network.calls;
    for (network.lostCall = 0; network.lostCall < calls; ++network.lostCall) {
        network.calls = 0;
        const std::string code = codeOf(work());
        ASSERT_EQ(code, network.calls > network.lostCall ? "connection-lost" : "none") << network.lostCall;
    }
    EXPECT_GT(calls, 30);
}

TEST_F(BehindANetwork, WithoutListingsTheConfigAndTheIndexAreStillFound)
{
    network.hasListings = false;
    const Opened opened = open("d/model-00002-of-00002.safetensors").value();
    EXPECT_EQ(opened.context.configContent(), tinyDrafterConfig());
    EXPECT_EQ(opened.analysis->checkpoint.indexName, "model.safetensors.index.json");
    EXPECT_EQ(problemCodes(opened.analysis->findings()), Codes());
}

} // namespace

} // namespace sw::test
