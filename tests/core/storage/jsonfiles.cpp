#include "core/storage/jsonfile.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <gtest/gtest.h>

#include <regex>

namespace sw::test {

namespace {

/// For ASCII text.
std::string widened(const std::string& text, std::size_t unitBytes, bool bigEndian)
{
    std::string bytes;
    for (const char c : text)
        bytes += bigEndian ? std::string(unitBytes - 1, '\0') + c : c + std::string(unitBytes - 1, '\0');
    return bytes;
}

/// Each way to save a config, and whether engines read it.
std::vector<std::pair<std::string, bool>> waysToSave(const Json& config)
{
    const std::string text = config.dump(2);
    const auto replaced = [&](const char* from, const char* to) {
        return std::regex_replace(text, std::regex(from), to);
    };
    return {
        {config.dump(), true},
        {replaced("\n", "\r\n"), true},
        {replaced("\n", "\r"), true},
        {"\n\n" + config.dump(1, '\t') + "\n\n", true},
        {"\xEF\xBB\xBF" + text, false},
        {"\xFF\xFE" + widened(text, 2, false), false},
        {"\xFE\xFF" + widened(text, 2, true), false},
        {std::string("\xFF\xFE\0\0", 4) + widened(text, 4, false), false},
        {std::string("\0\0\xFE\xFF", 4) + widened(text, 4, true), false},
        {"```json\n" + text + "\n```\n", false},
        {"// café\n" + text, false},
        {replaced(",\n", ", /* \"a\", } */ // b\n"), false},
        {replaced("\n( *[}\\]])", ", # c\n$1"), false},
    };
}

TEST(JsonFiles, EveryWayOfSavingGivesTheSameExport)
{
    const TempFolder folder;
    const std::string drafter = folder.writeWeights("d/model.safetensors", dflashTensors());
    const auto run = [&](const char* command, const std::string& config, const std::string& target) {
        folder.write("d/config.json", config);
        return runCli({command, drafter, "--json", "--target", folder.write("target.json", target)});
    };
    const Json clean = run("export", tinyDrafterConfig().dump(), tinyTargetConfig().dump()).json()["config"];
    ASSERT_EQ(clean["block_size"], 8);
    const auto configs = waysToSave(tinyDrafterConfig());
    const auto targets = waysToSave(tinyTargetConfig());
    for (std::size_t way = 0; way < configs.size(); ++way) {
        const CliResult result = run("export", configs[way].first, targets[way].first);
        EXPECT_EQ(result.json()["config"], clean) << way;
        EXPECT_EQ(result.problems(), configs[way].second ? Codes() : Codes{"bad-config"}) << way;
    }
}

TEST(JsonFiles, StringsAndPythonNumbersSurvive)
{
    const auto file = parseJsonFile(R"({"url": "a//b /* c */ #,}\" NaN", "limit": [-Infinity, NaN]})", "f");
    EXPECT_TRUE(file->irregularities.empty());
    EXPECT_EQ(formatJsonFile(file->content),
              "{\n  \"limit\": [\n    -Infinity,\n    NaN\n  ],\n  \"url\": \"a//b /* c */ #,}\\\" NaN\"\n}\n");
    EXPECT_EQ(dumpJson(file->content["limit"]), R"(["-Infinity","NaN"])");
    const std::string lookalikes = "{\n  \"a\": \"\\u0001NaN\",\n  \"b\": \"Infinity\"\n}\n";
    EXPECT_EQ(formatJsonFile(parseJsonFile(lookalikes, "f")->content), lookalikes);
}

TEST(JsonFiles, PythonNumbersLeaveNoMarkInReplies)
{
    const TempFolder folder;
    for (const std::string limit : {"NaN", "Infinity"}) {
        folder.writeWeights(limit + "/model.safetensors", dflashTensors());
        folder.write(limit + "/config.json", "{\"limit\": " + limit + ',' + tinyDrafterConfig().dump().substr(1));
    }
    EXPECT_EQ(runCli({"export", folder.path("Infinity"), "--json"}).json()["config"]["limit"], "Infinity");
    EXPECT_NE(runCli({"export", folder.path("Infinity")}).out.find("\"limit\": Infinity,"), std::string::npos);
    EXPECT_EQ(runCli({"diff", folder.path("NaN"), folder.path("Infinity"), "--json"}).json()["config"],
              Json::parse(R"([{"key": "limit", "a": "NaN", "b": "Infinity"}])"));
    EXPECT_EQ(runCli({"diff", folder.path("NaN"), folder.path("NaN")}).status, 0);
}

TEST(JsonFiles, ChineseSurvivesEachMarkedEncodingAndAnyOtherIsRefused)
{
    EXPECT_EQ(parseJsonFile(std::string("\xFF\xFE{\0\"\0a\0\"\0:\0\"\0\x21\x6A\x3D\xD8\x00\xDE\"\0}\0", 24), "f")
                  ->content["a"],
              "模😀");
    // GBK, Windows-1252, and UTF-16 with no mark.
    for (const std::string& bytes : {std::string("{\"a\": \"\xC4\xA3\xD0\xCD\"}"), std::string("{\"a\": \"caf\xE9\"}"),
                                     widened("{}", 2, false), widened("{}", 2, true)}) {
        const auto file = parseJsonFile(bytes, "f");
        ASSERT_EQ(codeOf(file), "bad-config");
        EXPECT_EQ(file.error().remedy.english(), "Save it as UTF-8.");
    }
}

TEST(JsonFiles, WhatIsNoConfigIsRefusedByName)
{
    for (const std::string& text :
         {std::string(), std::string("[1]"), std::string("{\"a\": 1"), std::string("<html>"),
          std::string("{\"a\": 1e999}"), "{\"a\":" + std::string(64, '[') + std::string(64, ']') + '}',
          std::string("\xFF\xFE\x00\xD8{\0", 6)}) {
        const auto file = parseJsonFile(text, "mine.json");
        ASSERT_FALSE(file) << text;
        EXPECT_EQ(file.error().code, "bad-config");
        EXPECT_TRUE(file.error().message.english().starts_with("mine.json"));
    }
    const TempFolder folder;
    folder.write("big.json", "{}" + std::string(kMaxConfigBytes, ' '));
    EXPECT_EQ(readJsonFile(folder.at("big.json"), {}).error().code, "bad-config");
}

} // namespace

} // namespace sw::test
