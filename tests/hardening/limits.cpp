#include "core/base/strings.h"
#include "core/formats/safetensors/header.h"
#include "core/formats/safetensors/writer.h"
#include "core/formats/shardindex.h"
#include "core/output/bundle.h"
#include "tests/hardening/program.h"
#include "tests/support/drafters.h"
#include "tests/support/languagemodels.h"

#include <filesystem>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

constexpr std::uint64_t kMemoryCap = 1'000'000'000;
const std::string kWeights = "model.safetensors";
const std::string kIndex = "model.safetensors.index.json";
const std::string kOneByte = R"({"dtype":"U8","shape":[1],"data_offsets":[0,1]})";

/// `start`, as many `unit`s as fit, `end`, and spaces up to `size`.
std::string filledTo(std::size_t size, std::string start, std::string unit, const std::string& end)
{
    const std::size_t room = (size - start.size() - end.size()) / unit.size() * unit.size();
    while (unit.size() < room)
        unit += unit;
    start.append(unit, 0, room).append(end).resize(size, ' ');
    return start;
}

/// The same, with a number between `before` and `after` that makes each unit different.
std::string numberedTo(std::size_t size, std::string start, const std::string& before, const std::string& after,
                       const std::string& end)
{
    for (std::size_t number = 0; start.size() + before.size() + after.size() + end.size() + 20 < size; ++number)
        start.append(before).append(std::to_string(number)).append(after);
    start.append(end).resize(size, ' ');
    return start;
}

class Limits : public testing::Test {
protected:
    CliResult run(const std::string& command, std::vector<std::string> options = {}) const
    {
        options.insert(options.begin(), {command, folder.path(), "--json"});
        return runProgram(options, {.memoryBytes = kMemoryCap, .configHome = folder.path("user")});
    }

    void expectRefusal(const std::string& code, const std::string& limit) const
    {
        const CliResult result = run("check");
        ASSERT_EQ(result.status, 1) << result.err;
        EXPECT_TRUE(contains(stringOf(result.finding(code)["message"]), limit)) << result.out;
        EXPECT_FALSE(result.problems().contains("out-of-memory"));
    }

    TempFolder folder;
};

// The larger file of each pair would not fit under the cap, so its refusal shows that it was not read.

TEST_F(Limits, ALargerHeaderIsRefused)
{
    for (const std::uint64_t length : {kMaxHeaderBytes + 1, 2 * kMemoryCap}) {
        std::string start;
        for (int byte = 0; byte < 8; ++byte)
            start += static_cast<char>(length >> (8 * byte));
        std::filesystem::resize_file(folder.write(kWeights, start.append(R"({"a":)").append(kOneByte)), 8 + length);
        expectRefusal("header-too-large", "100,000,000");
    }
}

TEST_F(Limits, ALargerIndexIsRefused)
{
    folder.writeShards(".", qwen3Tensors(), 2);
    for (const std::uint64_t size : {kMaxIndexBytes + 1, 2 * kMemoryCap}) {
        std::filesystem::resize_file(folder.path(kIndex), size);
        expectRefusal("too-large", "256,000,000");
    }
}

TEST_F(Limits, ALargerConfigIsRefused)
{
    folder.writeWeights(kWeights, qwen3Tensors());
    for (const std::uint64_t size : {kMaxConfigBytes + 1, 2 * kMemoryCap}) {
        std::filesystem::resize_file(folder.writeJson("config.json", qwen3Config()), size);
        expectRefusal("bad-config", "16,000,000");
    }
}

TEST_F(Limits, NestingStopsAt64Levels)
{
    const auto writeNested = [this](const std::string& name, std::size_t depth) {
        const auto nested = [&](std::size_t outer) {
            return R"({"x":)" + std::string(depth - outer, '[') + std::string(depth - outer, ']') + ',';
        };
        if (name == kWeights)
            folder.write(name, framed(R"({"a":)" + nested(2) + kOneByte.substr(1) + '}') + 'x');
        else
            folder.write(name, nested(1) + R"("metadata":{},"weight_map":{"a":"model.safetensors"}})");
    };
    for (const auto& [name, code] : std::vector<std::pair<std::string, std::string>>{
             {kWeights, "bad-header"}, {kIndex, "bad-index"}, {"config.json", "bad-config"}}) {
        for (const std::size_t depth : {65, 500'000}) {
            writeNested(name, depth);
            expectRefusal(code, "64 levels");
        }
        writeNested(name, 64);
        EXPECT_EQ(run("check").problems(), Codes()) << name;
    }
}

TEST_F(Limits, MoreShardsAreRefused)
{
    for (const std::string total : {"10001", "4000000000"}) {
        const std::string shard = folder.writeWeights("model-00001-of-" + total + ".safetensors", qwen3Tensors());
        expectRefusal("too-many-shards", "10,000");
        std::filesystem::remove(shard);
    }
    Json map;
    for (const std::string& name : standardWeightNames(kMaxShards + 1))
        map[name] = name;
    folder.writeJson(kIndex, {{"weight_map", map}});
    expectRefusal("too-many-shards", "10,000");
}

/// These mean something only under the cap, and would take a sanitizer minutes.
class WithinLimits : public Limits {
protected:
    void SetUp() override
    {
        if (kIsSanitized)
            GTEST_SKIP() << "A sanitizer cannot run under a memory cap.";
    }

    /// Memory may run out, but only as an error like any other.
    void expectReply(const std::string& command, const std::vector<std::string>& options = {}) const
    {
        const CliResult result = run(command, options);
        ASSERT_LE(result.status, 1) << result.err.substr(0, 500);
        if (contains(result.err, "[out-of-memory]")) {
            EXPECT_EQ(result.status, 1);
            EXPECT_TRUE(result.problems().contains("out-of-memory"));
        } else {
            EXPECT_TRUE(result.out.ends_with("}\n"));
            EXPECT_FALSE(contains(result.err, "[internal-error]")) << result.err.substr(0, 500);
        }
    }

    void writeHeader(const std::string& json) const { folder.write(kWeights, framed(json) + 'x'); }
};

TEST_F(WithinLimits, FilesOfExactlyTheLimitOpen)
{
    writeHeader(filledTo(kMaxHeaderBytes, R"({"a":)" + kOneByte, " ", "}"));
    folder.write(kIndex,
                 filledTo(kMaxIndexBytes, R"({"metadata":{},"weight_map":{"a":"model.safetensors"})", " ", "}"));
    folder.write("config.json", filledTo(kMaxConfigBytes, R"({"note":")", "x", R"("})"));
    const CliResult result = run("check");
    EXPECT_EQ(result.problems(), Codes());
    EXPECT_EQ(result.json()["tensor_count"], 1);
}

TEST_F(WithinLimits, TenThousandShardsOpen)
{
    for (const std::string& name : standardWeightNames(kMaxShards))
        folder.writeWeights(name, {{name, {1}}});
    EXPECT_EQ(run("repair", {"--index"}).status, 0);
    const CliResult result = run("check");
    EXPECT_EQ(result.problems(), Codes());
    EXPECT_EQ(result.json()["tensor_count"], kMaxShards);
}

TEST_F(WithinLimits, HalfAMillionTensorsOpen)
{
    std::string header = "{";
    for (int at = 0; at < 500'000; ++at) {
        header.append(R"("model.layers.)").append(std::to_string(at / 5000)).append(".mlp.experts.");
        header.append(std::to_string(at % 5000)).append(R"(.up_proj.weight":{"dtype":"U8","shape":[1,1],)");
        header.append(R"("data_offsets":[)").append(std::to_string(at)).append(",").append(std::to_string(at + 1));
        header.append("]},");
    }
    header.back() = '}';
    folder.write(kWeights, framed(header) + std::string(500'000, 'x'));
    const CliResult result = run("overview");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.json()["tensor_count"], 500'000);
}

TEST_F(WithinLimits, AHeaderOfTinyTensors)
{
    writeHeader(numberedTo(kMaxHeaderBytes, "{", "\"", R"(":{"dtype":"U8","shape":[0],"data_offsets":[0,0]},)",
                           R"("a":)" + kOneByte + '}'));
    expectReply("infer");
}

TEST_F(WithinLimits, AHeaderOfMetadata)
{
    writeHeader(numberedTo(kMaxHeaderBytes, R"({"__metadata__":{)", "\"key ", R"(":"value",)",
                           R"("":""},"a":)" + kOneByte + '}'));
    expectReply("infer");
}

TEST_F(WithinLimits, AHeaderOfOneNameOrOneShape)
{
    writeHeader(filledTo(kMaxHeaderBytes, "{\"", "1.", "\":" + kOneByte + '}'));
    expectReply("infer");
    writeHeader(filledTo(kMaxHeaderBytes, R"({"a":{"dtype":"U8","data_offsets":[0,1],"shape":[)", "1,", "1]}}"));
    expectReply("infer");
}

TEST_F(WithinLimits, AnIndexOfTinyEntries)
{
    folder.writeWeights("m", qwen3Tensors());
    folder.write(kIndex, filledTo(kMaxIndexBytes, R"({"weight_map":{)", R"("":"m",)", R"("":"m"}})"));
    expectReply("infer");
}

// Freeing a JSON tree takes memory too, and running out in a destructor must not abort.
TEST_F(WithinLimits, AConfigOfTinyValues)
{
    folder.writeWeights(kWeights, qwen3Tensors());
    for (const std::string unit : {"0,", "{},"}) {
        folder.write("config.json", filledTo(kMaxConfigBytes, R"({"x":[)", unit, "0]}"));
        expectReply("export");
    }
}

TEST_F(WithinLimits, ACatalogueOfTinyValues)
{
    folder.writeWeights(kWeights, dflashTensors());
    folder.write("user/shapewright/catalogue/own.json",
                 filledTo(kMaxConfigBytes, R"({"version":1,"drafters":[)", "{},", "{}]}"));
    expectReply("infer");
}

} // namespace

} // namespace sw::test
