#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"

#include <cmath>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

class DiffCommand : public testing::Test {
protected:
    CliResult diff(const Listing& before, const Listing& after, std::vector<std::string> options = {"--json"}) const
    {
        options.insert(options.begin(), {"diff", folder.writeWeights("a/model.safetensors", before),
                                         folder.writeWeights("b/model.safetensors", after)});
        return runCli(options);
    }

    static std::map<std::string, std::string> changesIn(const CliResult& result)
    {
        std::map<std::string, std::string> changes;
        const Json reply = result.json();
        for (const Json& tensor : reply["tensors"])
            changes[stringOf(tensor["name"])] = stringOf(tensor["change"]);
        return changes;
    }

    using Changes = std::map<std::string, std::string>;
    TempFolder folder;
};

TEST_F(DiffCommand, NamesEachKindOfChange)
{
    const CliResult result = diff({{"gone", {2}}, {"kept", {2}}, {"grown", {2}}, {"cast", {2}}},
                                  {{"new", {2}}, {"kept", {2}}, {"grown", {3}}, {"cast", {2}, "F32"}});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(changesIn(result),
              (Changes{{"gone", "removed"}, {"new", "added"}, {"grown", "shape"}, {"cast", "dtype"}}));
}

TEST_F(DiffCommand, IgnoresWrapperPrefixes)
{
    for (const char* prefix : {"", "module._orig_mod.", "my_trainer.net."})
        EXPECT_EQ(diff(dflashTensors(), prefixed(dflashTensors(), prefix)).status, 0) << prefix;
    const Listing tied = {{"model.embed_tokens.weight", {4, 2}}, {"model.norm.weight", {2}}};
    EXPECT_EQ(changesIn(diff(prefixed(tied, "wrapped."), with(tied, {{"lm_head.weight", {4, 2}}}))),
              (Changes{{"lm_head.weight", "added"}}));
    EXPECT_EQ(diff({{"fc.weight", {2}}, {"fc.bias", {2}}}, {{"proj.weight", {2}}, {"proj.bias", {2}}}).status, 1);
}

TEST_F(DiffCommand, FoldsLayers)
{
    const Listing deeper = without(dflashTensors({.layers = 7}), "layers.5.");
    EXPECT_NE(diff(dflashTensors(), deeper, {}).out.find("layers.{2-4,6}.mlp.up_proj.weight"), std::string::npos);
    EXPECT_NE(diff(dflashTensors(), deeper, {"--unfold"}).out.find("layers.3.mlp.up_proj.weight"), std::string::npos);
}

TEST_F(DiffCommand, ComparesConfigsKeyByKey)
{
    folder.writeJson("a/config.json", {{"same", 1}, {"nested", {{"x", 1}}}});
    folder.writeJson("b/config.json", {{"same", 1}, {"nested", {{"x", 2}}}, {"extra", true}});
    const CliResult result = diff({{"w", {2}}}, {{"w", {2}}});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.json()["config"],
              Json::parse(R"([{"key": "extra", "b": true}, {"key": "nested.x", "a": 1, "b": 2}])"));
}

TEST_F(DiffCommand, MeasuresValuesOnRequest)
{
    const auto listing = [](float second, std::int64_t large) {
        return Listing{{"f", {3}, "F32", bytesOf<float>({1, second, NAN})},
                       {"i", {1}, "I64", bytesOf<std::int64_t>({large})},
                       {"same", {2}, "F32", bytesOf<float>({3, 4})}};
    };
    const Listing before = listing(0, std::int64_t{1} << 60);
    const Listing after = listing(1, (std::int64_t{1} << 60) + 1);
    EXPECT_EQ(diff(before, after).status, 0);
    EXPECT_EQ(diff(before, before, {"--values"}).status, 0);

    const CliResult result = diff(before, after, {"--values", "--json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(changesIn(result), (Changes{{"f", "values"}, {"i", "values"}, {"same", "same"}}));
    const Json tensors = result.json()["tensors"];
    EXPECT_EQ(tensors[0]["max_abs_diff"], 1);
    EXPECT_EQ(tensors[0]["differing"], 1);
    EXPECT_DOUBLE_EQ(tensors[0]["cosine"].get<double>(), std::sqrt(0.5));
    EXPECT_EQ(tensors[2]["cosine"], 1);
}

TEST_F(DiffCommand, ComparesValuesAcrossDtypes)
{
    const Json tensor =
        diff({{"w", {1}, "BF16", "\xC0\x3F"}}, {{"w", {1}, "F32", bytesOf<float>({1.25})}}, {"--values", "--json"})
            .json()["tensors"][0];
    EXPECT_EQ(tensor["max_abs_diff"], 0.25);
}

TEST_F(DiffCommand, SeesThePhaseOfComplexNumbers)
{
    const Json tensor = diff({{"w", {1}, "C64", bytesOf<float>({3, 4})}}, {{"w", {1}, "C64", bytesOf<float>({-3, -4})}},
                             {"--values", "--json"})
                            .json()["tensors"][0];
    EXPECT_EQ(tensor["max_abs_diff"], 8);
    EXPECT_EQ(tensor["cosine"], -1);
    EXPECT_EQ(tensor["differing"], 1);
}

TEST_F(DiffCommand, NeverCallsWhatItCannotReadTheSame)
{
    const std::string broken = folder.write("broken.safetensors", "<!DOCTYPE html><title>Sign in</title>");
    EXPECT_EQ(runCli({"diff", broken, broken}).status, 1);
    EXPECT_EQ(runCli({"diff", broken, folder.path("absent")}).status, 2);

    const CliResult packed = diff({{"w", {4}, "F6_E2M3", "abc"}}, {{"w", {4}, "F6_E2M3", "xyz"}}, {"--values"});
    EXPECT_EQ(packed.status, 1);
    EXPECT_NE(packed.out.find("0 the same. Not compared: 1."), std::string::npos);
}

} // namespace

} // namespace sw::test
