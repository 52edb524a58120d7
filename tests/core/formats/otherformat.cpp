#include "core/evidence/probe.h"
#include "core/evidence/statistics/inspection.h"
#include "core/formats/format.h"
#include "core/formats/safetensors/header.h"
#include "core/formats/safetensors/writer.h"
#include "tests/support/filledweights.h"

#include <filesystem>
#include <gtest/gtest.h>
#include <numeric>

namespace sw::test {
namespace {

constexpr std::uint64_t kToyRows = 600;
constexpr std::uint64_t kToyColumns = 300;
constexpr std::uint64_t kToyMatrixEnd = 4 + 4 * kToyRows * kToyColumns;
/// More than one stretch of a scan, which is no multiple of the block's 34 bytes.
constexpr std::uint64_t kToyBlocks = 130'000;

/// A format with all that safetensors lacks: shared storage, strides, a dtype in blocks, and typed metadata.
Result<Header> readToyHeader(const ReadableFile& /*file*/, const std::string& /*name*/, const Job& /*job*/)
{
    return Header{
        .tensors = {{"blocks", {kToyBlocks, 32}, kToyMatrixEnd, kToyMatrixEnd + 34 * kToyBlocks, 0, DType::Q8_0},
                    {"column", {kToyRows}, 4 + 4 * 7, kToyMatrixEnd, 0, DType::F32, true, {kToyColumns}},
                    {"matrix", {kToyRows, kToyColumns}, 4, kToyMatrixEnd, 0, DType::F32, true},
                    {"tied", {kToyRows, kToyColumns}, 4, kToyMatrixEnd, 0, DType::F32, true},
                    {"transposed", {kToyColumns, kToyRows}, 4, kToyMatrixEnd, 0, DType::F32, true, {1, kToyColumns}}},
        .details = {.metadata = {{"layers", 3}}},
        .isComplete = true};
}

constexpr std::array kWithToy = {
    kSafetensors,
    Format{"toy", ".toy", [](std::string_view start) { return start.starts_with("TOY!"); }, readToyHeader}};

class OtherFormat : public testing::Test {
protected:
    /// The matrix counts up from 1. Each block has the scale 0.5 and the codes -16 to 15.
    static std::string toyFile()
    {
        std::vector<float> matrix(kToyRows * kToyColumns);
        std::iota(matrix.begin(), matrix.end(), 1.0F);
        std::vector<std::int8_t> codes(32);
        std::iota(codes.begin(), codes.end(), -16);
        std::string bytes = "TOY!" + bytesOf(matrix);
        for (std::uint64_t block = 0; block < kToyBlocks; ++block)
            bytes += bytesOf<std::uint16_t>({0x3800}) + bytesOf(codes);
        return bytes;
    }

    const Tensor& tensor(std::string_view name) const { return *checkpoint.find(name); }

    TempFolder folder;
    const std::string path = folder.write("weights", toyFile());
    const std::shared_ptr<const Analysis> analysis =
        analyse(openCheckpoint(folder.at("weights"), {}, kWithToy).value(), {}).value();
    const Checkpoint& checkpoint = analysis->checkpoint;
    const TensorStore store{checkpoint};
};

TEST_F(OtherFormat, IsFoundByContentUnlessTheNameClaimsAnother)
{
    EXPECT_EQ(checkpoint.files.front().format, "toy");
    EXPECT_EQ(checkpoint.files.front().details.metadata.at("layers"), 3);
    std::filesystem::copy(path, folder.path("w.safetensors"));
    EXPECT_EQ(problemCodes(openCheckpoint(folder.at("w.safetensors"), {}, kWithToy)->findings),
              Codes{"not-safetensors"});
}

TEST_F(OtherFormat, FloatsFollowStridesAndMayStartInsideABlock)
{
    EXPECT_EQ(store.readFloats(tensor("transposed"), kToyRows - 1, 3, {}), (std::vector<float>{179'701, 2, 302}));
    EXPECT_EQ(store.readFloats(tensor("column"), 1, 2, {}), (std::vector<float>{308, 608}));
    EXPECT_EQ(store.readFloats(tensor("blocks"), 62, 3, {}), (std::vector<float>{7, 7.5, -8}));
    EXPECT_EQ(codeOf(store.readFloats(tensor("column"), kToyRows, 1, {})), "out-of-range");
    EXPECT_EQ(readWindow(*TensorReader::of(analysis, 4).value(), {2, 1, 1, 2}),
              (std::vector<std::string>{"303", "603"}));
}

TEST_F(OtherFormat, StridesThatLeaveTheStorageAreRefused)
{
    Tensor wide = tensor("column");
    wide.strides = {kToyColumns + 1};
    EXPECT_EQ(codeOf(store.readFloats(wide, 0, 1, {})), "values-missing");
}

TEST_F(OtherFormat, AScanSplitsNoBlockAndTakesSharedStorageForHealthy)
{
    const Scan scan = scanValues(checkpoint, {{0, 1, 2, 3, 4}, {0}}, {});
    EXPECT_EQ(scan.hashes, scanValues(checkpoint, {.hashedFiles = {0}}, {}).hashes);
    const Statistics blocks = scan.tensors.at(0).value().statistics;
    EXPECT_EQ(std::tuple(blocks.finite, blocks.zeros, blocks.min, blocks.max),
              std::tuple(32 * kToyBlocks, kToyBlocks, -8, 7.5));
    EXPECT_EQ(scan.tensors.at(1).value().statistics.max, 179'708);
    for (const std::size_t index : {2, 3, 4})
        EXPECT_NEAR(static_cast<double>(scan.tensors.at(index).value().statistics.mean), 90'000.5, 1e-6);

    const Catalogue catalogue;
    const ProbeReport report = Verification::plan(*analysis, {}, catalogue, {}, {})->run({});
    EXPECT_TRUE(report.isComplete);
    EXPECT_EQ(problemCodes(report.findings()), Codes());
}

TEST_F(OtherFormat, IsSavedAsSafetensorsRowAfterRow)
{
    std::string bytes;
    const auto append = [&](std::string_view more) {
        bytes += more;
        return Result<void>();
    };
    ASSERT_TRUE(writeSafetensors(append, store, {{&tensor("transposed"), "t"}, {&tensor("tied"), "u"}},
                                 checkpoint.files.front().details.metadata, {}));
    folder.write("out/model.safetensors", bytes);
    const Checkpoint saved = openCheckpoint(folder.at("out"), {}).value();
    EXPECT_EQ(problemCodes(saved.findings), Codes());
    EXPECT_EQ(TensorStore(saved).readFloats(*saved.find("t"), 0, kToyRows * kToyColumns, {}).value(),
              store.readFloats(tensor("transposed"), 0, kToyRows * kToyColumns, {}).value());
    EXPECT_EQ(codeOf(writeSafetensors(append, store, {{&tensor("blocks"), "b"}}, {}, {})), "unknown-dtype");
}

TEST_F(OtherFormat, TheStoreNoticesAChangeOfEqualSizeBeforeOrDuringAReading)
{
    const auto before = store.readFloats(tensor("matrix"), 0, 1, {});
    EXPECT_EQ(codeOf(store.confirmed(before, {})), "none");
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::milliseconds(1));
    EXPECT_EQ(codeOf(store.confirmed(before, {})), "file-changed");
    EXPECT_EQ(codeOf(TensorStore(checkpoint).readFloats(tensor("matrix"), 0, 1, {})), "file-changed");
}

TEST(DTypes, SafetensorsRefusesOneThatOnlyAnotherFormatHas)
{
    const TempFolder folder;
    folder.writeWeights("m.safetensors", {{"w", {32}, "Q8_0"}});
    EXPECT_EQ(problemCodes(openCheckpoint(folder.at(), {})->findings), Codes{"unknown-dtype"});
}

} // namespace

} // namespace sw::test
