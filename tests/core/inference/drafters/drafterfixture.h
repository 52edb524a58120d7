#pragma once

#include "tests/support/cli.h"
#include "tests/support/drafters.h"

#include <gtest/gtest.h>

namespace sw::test {

/// A tiny drafter in the folder `d`, and its target's config.
class DrafterFixture : public testing::Test {
protected:
    DrafterFixture()
    {
        setWeights(dflashTensors());
        setTarget();
    }

    void setWeights(const Listing& tensors) const { folder.writeWeights("d/model.safetensors", tensors); }
    // Each takes a JSON merge patch for the healthy config, in which null removes a key.
    void setConfig(const std::string& patch = "{}") const
    {
        folder.writeJson("d/config.json", patched(tinyDrafterConfig(), patch));
    }
    void setTarget(const std::string& patch = "{}") const
    {
        folder.writeJson("t/config.json", patched(tinyTargetConfig(), patch));
    }

    /// Runs a command on the drafter with its target and `--json`.
    CliResult run(const std::string& command, const std::vector<std::string>& options = {}) const
    {
        std::vector<std::string> words = {command, folder.path("d"), "--json", "--target", folder.path("t")};
        words.insert(words.end(), options.begin(), options.end());
        return runCli(words, folder.path("user"));
    }

    /// Exports over the drafter's config.json, expects that to pass `check --strict`, and returns it.
    Json exportAndCheck(std::vector<std::string> options = {}) const
    {
        options.insert(options.end(), {"-o", folder.path("d/config.json"), "--force"});
        const CliResult exported = run("export", options);
        EXPECT_EQ(exported.status, 0) << exported.err;
        const CliResult checked = run("check", {"--strict"});
        EXPECT_EQ(checked.status, 0) << checked.err;
        Json config = exported.json().value("config", Json());
        EXPECT_EQ(run("export").json().value("config", Json()), config) << "a second export differs";
        return config;
    }

    TempFolder folder;

private:
    static Json patched(Json config, const std::string& patch)
    {
        config.merge_patch(Json::parse(patch));
        return config;
    }
};

} // namespace sw::test
