#include "core/formats/safetensors/header.h"
#include "core/formats/safetensors/headerparser.h"
#include "tests/support/fixtures.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

using namespace std::string_literals;

Header headerOf(std::string_view bytes)
{
    const TempFolder folder;
    const auto file = folder.at().withPath(folder.write("f", bytes)).open({});
    auto header = readSafetensorsHeader(**file, "f", {});
    return header ? *header : Header{.findings = {header.error()}};
}

Codes codesOf(const std::string& json, std::size_t dataBytes)
{
    return problemCodes(headerOf(framed(json) + std::string(dataBytes, 'x')).findings);
}

std::string entry(const std::string& name, const std::string& dtype, const std::string& shape, int begin, int end)
{
    return '"' + name + R"(":{"dtype":")" + dtype + R"(","shape":)" + shape + R"(,"data_offsets":[)" +
           std::to_string(begin) + ',' + std::to_string(end) + "]}";
}

const std::string kOneByte = entry("a", "U8", "[1]", 0, 1);

TEST(Header, KnowsAll22DTypesWithTheirWidths)
{
    const std::map<int, std::vector<std::string>> byBits = {
        {4, {"F4"}},
        {6, {"F6_E2M3", "F6_E3M2"}},
        {8, {"BOOL", "U8", "I8", "F8_E5M2", "F8_E4M3", "F8_E8M0", "F8_E4M3FNUZ", "F8_E5M2FNUZ"}},
        {16, {"I16", "U16", "F16", "BF16"}},
        {32, {"I32", "U32", "F32"}},
        {64, {"C64", "F64", "I64", "U64"}},
    };
    for (const auto& [bits, names] : byBits) {
        for (const std::string& name : names) {
            EXPECT_EQ(codesOf('{' + entry("a", name, "[8]", 0, bits) + '}', bits), Codes()) << name;
            EXPECT_EQ(dtypeName(parseDType(name)), name);
        }
    }
}

TEST(Header, AcceptsWhatTheReferenceAccepts)
{
    for (const std::string& json : {
             " \n{" + kOneByte + "}\t\r\n",
             R"({"__metadata__":null,)" + kOneByte + '}',
             '{' + kOneByte + R"(,"__metadata__":{"k":"1","k":"2"}})",
             '{' + entry("z", "F32", "[0,3]", 1, 1) + ',' + kOneByte + ',' + entry("y", "F32", "[0]", 0, 0) + '}',
             '{' + entry("", "U8", "[]", 0, 1) + '}',
             '{' + entry("\\u00e9", "F4", "[1,1,2]", 0, 1) + '}',
             R"({"a":["U8",[1],[0,1]]})"s,
             R"({"a":{"extra":{"shape":[-1.5,[]]},"dtype":"U8","shape":[1],"data_offsets":[0,1]}})"s,
         })
        EXPECT_EQ(codesOf(json, 1), Codes()) << json;
}

TEST(Header, RejectsWhatBreaksTheSchema)
{
    for (const std::string& json : {
             '{' + kOneByte + "}\0\0"s,
             "\xEF\xBB\xBF{" + kOneByte + '}',
             '{' + kOneByte + ",}",
             '{' + kOneByte + "} x",
             "[]"s,
             '{' + entry("\\ud800", "U8", "[1]", 0, 1) + '}',
             '{' + entry("\xFF", "U8", "[1]", 0, 1) + '}',
             R"({"__metadata__":{},"__metadata__":{},)" + kOneByte + '}',
             R"({"__metadata__":"pt",)" + kOneByte + '}',
             R"({"__metadata__":{"n":1},)" + kOneByte + '}',
             R"({"note":"text",)" + kOneByte + '}',
             R"({"a":{"dtype":"U8","dtype":"U8","shape":[1],"data_offsets":[0,1]}})"s,
             R"({"a":{"dtype":"U8","data_offsets":[0,1]}})"s,
             R"({"a":{"dtype":"U8","shape":[1],"data_offsets":[0,1,1]}})"s,
             '{' + entry("a", "U8", "[-1]", 0, 1) + '}',
             '{' + entry("a", "U8", "[1.0]", 0, 1) + '}',
             '{' + entry("a", "U8", "[\"1\"]", 0, 1) + '}',
             '{' + entry("a", "U8", "[18446744073709551616]", 0, 1) + '}',
             R"({"a":{"deep":)" + std::string(100'000, '['),
         })
        EXPECT_TRUE(codesOf(json, 1).contains("bad-header")) << json.substr(0, 100);
}

TEST(Header, RejectsWrongOffsets)
{
    for (const std::string& tensors : {
             entry("a", "U8", "[1]", 1, 2),
             kOneByte + ',' + entry("b", "U8", "[2]", 0, 2),
             entry("a", "U8", "[2]", 0, 2) + ',' + entry("empty", "U8", "[0]", 1, 1),
             entry("a", "U8", "[2]", 0, 2) + ',' + entry("b", "U8", "[1]", 2, 1),
             entry("a", "F32", "[1]", 0, 2),
             entry("a", "F4", "[3]", 0, 2),
             entry("a", "F64", "[4294967296,4294967296]", 0, 2),
         })
        EXPECT_EQ(codesOf('{' + tensors + '}', 2), Codes{"bad-offsets"}) << tensors;
}

TEST(Header, TellsSizesAndNamesApart)
{
    EXPECT_EQ(codesOf('{' + kOneByte + '}', 0), Codes{"truncated"});
    EXPECT_EQ(codesOf('{' + kOneByte + '}', 2), Codes{"trailing-bytes"});
    EXPECT_EQ(codesOf('{' + entry("a", "f32", "[1]", 0, 4) + '}', 4), Codes{"unknown-dtype"});

    const Header twice = headerOf(framed('{' + kOneByte + ',' + entry("a", "I8", "[1]", 0, 1) + '}') + 'x');
    EXPECT_EQ(problemCodes(twice.findings), Codes{"duplicate-tensor"});
    ASSERT_EQ(twice.tensors.size(), 1U);
    EXPECT_EQ(twice.tensors[0].dtype, DType::I8);
}

TEST(Header, NamesFilesThatAreSomethingElse)
{
    const std::string padding(200, '\x01');
    for (const auto& [bytes, code, word] : std::vector<std::tuple<std::string, std::string, std::string>>{
             {"version https://git-lfs.github.com/spec/v1\noid sha256:abcd\nsize 3460432504\n", "lfs-pointer",
              "3,460,432,504"},
             {"<!DOCTYPE html>", "not-safetensors", "web page"},
             {R"({"error":{"message":"denied"}})", "not-safetensors", "denied"},
             {"404", "not-safetensors", "404"},
             {"GGUF\x03\0\0\0"s + std::string(64, '\0'), "not-safetensors", "GGUF"},
             {"PK\x03\x04\0\0\0\0"s + padding, "not-safetensors", "ZIP"},
             {"\x1F\x8B\x08\0\0\0\0\0"s + padding, "not-safetensors", "compressed"},
             {std::string(4096, '\0'), "zeroed-header", "zeros"},
             {framed(std::string(512, '\0')), "zeroed-header", "zeros"},
             {"", "truncated", "empty"},
             {framed('{' + kOneByte + '}').substr(0, 5), "truncated", "HeaderTooSmall"},
             {framed('{' + kOneByte + '}').substr(0, 20), "truncated", "InvalidHeaderLength"},
             {"\x01\xE1\xF5\x05\0\0\0\0{"s, "header-too-large", "100,000,001"},
         }) {
        const Findings findings = headerOf(bytes).findings;
        ASSERT_EQ(problemCodes(findings), Codes{code}) << word;
        EXPECT_NE(findings[0].message.english().find(word), std::string::npos) << findings[0].message.english();
        EXPECT_FALSE(findings[0].remedy.empty());
    }
}

TEST(Header, ValidFileMayStartLikeAnotherType)
{
    for (const std::size_t length : {std::size_t{'{'}, std::size_t{'<'}, std::size_t{0x280}, std::size_t{0x8B1F}}) {
        std::string json = '{' + kOneByte + '}';
        json.resize(length, ' ');
        EXPECT_EQ(codesOf(json, 1), Codes()) << length;
    }
}

TEST(Header, KeepsWhatPrecedesTheDamage)
{
    const std::string whole = framed('{' + kOneByte + ',' + entry("b", "U8", "[1]", 1, 2) + '}');
    const Header cut = headerOf(whole.substr(0, whole.size() - 10));
    EXPECT_EQ(cut.tensors.size(), 1U);
    EXPECT_FALSE(cut.isComplete);
    EXPECT_EQ(problemCodes(cut.findings), Codes{"truncated"});
}

} // namespace

} // namespace sw::test
