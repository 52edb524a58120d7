#include "core/checkpoint/tensor.h"
#include "core/evidence/statistics/inspection.h"
#include "core/evidence/statistics/statistics.h"
#include "core/evidence/statistics/vectorsums.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"

#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

std::string decoded(DType dtype, const std::string& bytes, std::size_t index = 0)
{
    return formatElement(dtype, bytes.data(), index);
}

TEST(Decoding, GivesTheLimitsAndSpecialCodesOfEachSmallFloat)
{
    const std::vector<std::tuple<DType, std::string, std::string>> cases = {
        {DType::F8E4M3, "~", "448"},        {DType::F8E4M3, "\xFF", "NaN"},     {DType::F8E4M3, "\x01", "0.00195312"},
        {DType::F8E5M2, "{", "57344"},      {DType::F8E5M2, "\xFC", "-inf"},    {DType::F8E5M2, "\xFD", "NaN"},
        {DType::F8E4M3Fnuz, "\x7F", "240"}, {DType::F8E4M3Fnuz, "\x80", "NaN"}, {DType::F8E5M2Fnuz, "\xFF", "-57344"},
        {DType::F8E8M0, "\x7F", "1"},       {DType::F8E8M0, "\xFF", "NaN"},     {DType::F16, "\xFF\x7B", "65504"},
        {DType::BF16, "\xC0\xBF", "-1.5"},  {DType::Bool, "\x02", "1"},
    };
    for (const auto& [dtype, bytes, text] : cases)
        EXPECT_EQ(decoded(dtype, bytes), text) << dtypeName(dtype);
    EXPECT_EQ(decoded(DType::F4, "\xF1", 0), "0.5");
    EXPECT_EQ(decoded(DType::F4, "\xF1", 1), "-6");
}

TEST(Decoding, KeepsEveryDigitOfWideTypes)
{
    EXPECT_EQ(decoded(DType::U64, std::string(8, '\xFF')), "18446744073709551615");
    EXPECT_EQ(decoded(DType::C64, bytesOf<float>({3, -4})), "3-4i");
    EXPECT_EQ(statisticsOf(DType::C64, bytesOf<float>({3, -4})).max, 5);
}

TEST(VectorSumsTest, AgreeWithTheDecoderOnEvery16BitCode)
{
    for (const DType dtype : {DType::F16, DType::BF16}) {
        for (unsigned code = 0; code <= 0xFFFF; ++code) {
            std::vector<std::uint16_t> codes(kVectorStep);
            codes[1 + code % (kVectorStep - 1)] = static_cast<std::uint16_t>(code);
            const std::string bytes = bytesOf(codes);
            double value = 0;
            dtypeInfo(dtype).decode(bytes.data(), 1 + code % (kVectorStep - 1), {&value, 1});
            for (const Instructions use : {Instructions::Baseline, Instructions::Best}) {
                const VectorSums sums = vectorSumsOf(dtype, bytes.data(), kVectorStep, use);
                ASSERT_TRUE(std::isfinite(value)
                                ? sums.sum == value && sums.min + sums.max == value && sums.squares == value * value &&
                                      sums.zeros == kVectorStep - (value != 0)
                                : !std::isfinite(sums.squares))
                    << dtypeName(dtype) << ' ' << code;
            }
        }
    }
}

TEST(StatisticsTest, LeaveOutAndLocateWhatIsNotFinite)
{
    std::vector<float> values(20'001, 1);
    values[3] = 0;
    values[9000] = -INFINITY;
    values[9001] = values[20'000] = NAN;
    const Statistics result = statisticsOf(DType::F32, bytesOf(values));
    EXPECT_EQ(std::tuple(result.finite, result.nans, result.infinities, result.zeros), std::tuple(19'998U, 2U, 1U, 1U));
    EXPECT_EQ(result.firstInfinity, 9000U);
    EXPECT_EQ(result.firstNan, 9001U);
    EXPECT_DOUBLE_EQ(static_cast<double>(result.mean), 19'997.0 / 19'998);

    std::string codes(4000, '\x38');
    codes[3333] = '\x7F';
    EXPECT_EQ(statisticsOf(DType::F8E4M3, codes).firstNan, 3333U);
}

TEST(StatisticsTest, NeitherCancelNorOverflow)
{
    std::vector<float> close(10'000, 1e7F);
    std::fill(close.begin() + 5000, close.end(), 1e7F + 1);
    EXPECT_NEAR(statisticsOf(DType::F32, bytesOf(close)).deviation(), 0.5, 1e-9);
    EXPECT_DOUBLE_EQ(statisticsOf(DType::F64, bytesOf<double>({-1e308, 1e308})).deviation(), 1e308);
}

TEST(ZeroRunsTest, AreTheSameWhereverTheDataIsCut)
{
    std::string bytes(12'000, 'x');
    const std::vector<ByteRange> expected = {{0, 1500}, {3001, 4025}, {5000, 9000}, {10'500, 12'000}};
    for (const ByteRange& run : expected)
        bytes.replace(run.begin, run.size(), run.size(), '\0');
    bytes.replace(1700, 1023, 1023, '\0');
    for (const std::size_t step : {7, 1000, 3001, 12'000}) {
        ZeroRuns runs;
        for (std::size_t begin = 0; begin < bytes.size(); begin += step)
            runs.append(ZeroRuns(std::string_view(bytes).substr(begin, step)));
        EXPECT_EQ(runs.runs(), expected) << step;
    }
}

TEST(StatsCommand, ReportsEachTensorAtAnyAlignmentAndSize)
{
    const TempFolder folder;
    std::vector<float> ramp(1'200'000);
    std::iota(ramp.begin(), ramp.end(), 0.0F);
    const std::string path = folder.writeWeights("m.safetensors", {{"a", {3}, "I8", "\xFF\x01\x03"},
                                                                   {"b", {1200, 1000}, "F32", bytesOf(ramp)},
                                                                   {"c", {0, 4}},
                                                                   {"d", {}, "BF16", "\xC0\x7F"}});
    const CliResult result = runCli({"stats", path, "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    const Json tensors = result.json()["tensors"];
    EXPECT_EQ(tensors[0]["min"], -1);
    EXPECT_EQ(tensors[1]["mean"], 599'999.5);
    EXPECT_NEAR(tensors[1]["std"].get<double>(), std::sqrt((1.44e12 - 1) / 12), 1e-6);
    EXPECT_EQ(tensors[1]["zeros"], 1);
    EXPECT_TRUE(tensors[2]["mean"].is_null());
    EXPECT_EQ(tensors[3]["nan"], 1);
    EXPECT_TRUE(tensors[3]["max"].is_null());
    EXPECT_EQ(runCli({"stats", path, "--json", "--filter", "b"}).json()["tensors"].size(), 1U);
}

TEST(StatsCommand, ReadsWhatATruncatedFileStillHolds)
{
    const TempFolder folder;
    folder.writeWeights("m.safetensors", filled({{"a", {64}}, {"b", {64}}}));
    const std::string whole = folder.read("m.safetensors");
    const CliResult result =
        runCli({"stats", folder.write("m.safetensors", whole.substr(0, whole.size() - 2)), "--json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.problems(), (Codes{"truncated", "values-missing"}));
    EXPECT_EQ(result.json()["tensors"][0]["nan"], 0);
    EXPECT_TRUE(result.json()["tensors"][1]["nan"].is_null());
}

TEST(StatsCommand, SaysThatTheExampleHasNoWeights)
{
    const CliResult result = runCli({"stats", "example:", "--json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.problems(), Codes{"no-weights"});
}

class InspectionTest : public testing::Test {
protected:
    /// Each value is its row's number in the first half of the columns, and 2 in the second.
    TensorReader matrix(std::uint64_t rows, std::uint64_t columns)
    {
        std::vector<float> values(rows * columns, 2);
        for (std::uint64_t row = 0; row < rows; ++row)
            std::fill_n(&values[row * columns], columns / 2, static_cast<float>(row));
        folder.writeWeights("m.safetensors", {{"w", {rows, columns}, "F32", bytesOf(values)}});
        analysis = analysisOf(folder.at("m.safetensors"));
        return {analysis, analysis->checkpoint.tensors.front()};
    }

    TempFolder folder;
    std::shared_ptr<const Analysis> analysis;
};

TEST_F(InspectionTest, CountsEveryValueAndPoolsThemAll)
{
    const TensorReader reader = matrix(641, 1000);
    const Inspection result = inspect(reader, readStatistics(analysis->checkpoint, 0).value(), 2).value();
    EXPECT_EQ(result.histogram.binWidth, 10);
    EXPECT_EQ(result.histogram.counts.front(), 10U * 500 + 641 * 500);
    EXPECT_EQ(result.histogram.counts.back(), 11U * 500);
    EXPECT_DOUBLE_EQ(result.blockMagnitudes[0], std::sqrt(640.0 * 1281 / 6));
    EXPECT_DOUBLE_EQ(result.blockMagnitudes[1], 2);
    const Tile& tile = result.overview;
    ASSERT_EQ(std::tuple(tile.height, tile.width), std::tuple(321U, 334U));
    EXPECT_DOUBLE_EQ(tile.cells.front(), std::sqrt(0.5));
    EXPECT_DOUBLE_EQ(tile.cells[320 * tile.width], 640);
    EXPECT_DOUBLE_EQ(tile.cells.back(), 2);
}

TEST_F(InspectionTest, ReadsAnyRegionOfAWideTensor)
{
    const TensorReader reader = matrix(8, 10'000);
    const Region region{5, 4999, 2, 2};
    EXPECT_EQ(readTile(reader, region, 16).value().cells, (std::vector<double>{5, 2, 6, 2}));
    EXPECT_EQ(readWindow(reader, region).value(), (std::vector<std::string>{"5", "2", "6", "2"}));
    EXPECT_EQ(bytesToRead(reader, region), 16U);
    EXPECT_EQ(reader.store().readFloats(reader.tensor(), 70000, 10000, {}).value().front(), 7);
    EXPECT_EQ(reader.store().readFloats(reader.tensor(), 70'000, 20'000, {}).error().code, "out-of-range");
}

TEST_F(InspectionTest, FindsTheTapsOfTheFusionMatrixOnly)
{
    folder.writeWeights("d.safetensors", dflashTensors());
    analysis = analysisOf(folder.at("d.safetensors"));
    const Resolution resolution =
        analysis->resolve({.choices = {.edits = {{"target_layer_ids", "1,5,9"}}}}, Catalogue::builtIn());
    ASSERT_EQ(analysis->checkpoint.tensors.front().name, "fc.weight");
    EXPECT_EQ(tapsOf(*analysis, resolution, 0), (std::vector<Json>{1, 5, 9}));
    EXPECT_TRUE(tapsOf(*analysis, resolution, 1).empty());
}

} // namespace

} // namespace sw::test
