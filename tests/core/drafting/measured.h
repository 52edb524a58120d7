#pragma once

#include "tests/support/cli.h"
#include "tests/support/workingdrafter.h"

#include <gtest/gtest.h>

namespace sw::test {

using Words = std::vector<std::string>;

/// The working drafter in `drafter/`, and its recording.
class Measured : public testing::Test {
protected:
    Measured() { use({}); }

    void use(const WorkingDrafter& drafter) const
    {
        folder.writeWeights("drafter/model.safetensors", drafter.weights());
        folder.write("r.safetensors", drafter.recording());
    }

    CliResult run(const std::string& command, const Words& options = {}, const Words& more = {}) const
    {
        Words words = {command, folder.path("drafter"), "--recording", folder.path("r.safetensors"), "--json"};
        words.insert(words.end(), options.begin(), options.end());
        words.insert(words.end(), more.begin(), more.end());
        return runCli(words);
    }

    /// Under the true settings, but for `changes`.
    CliResult runTrue(const std::string& command, const Words& changes = {}) const
    {
        return run(command, WorkingDrafter::trueSettings(), changes);
    }

    static double tokensPerStep(const CliResult& result)
    {
        EXPECT_EQ(result.status, 0) << result.err;
        return result.json()["acceptance"].value("tokens_per_step", 0.0);
    }

    TempFolder folder;
};

} // namespace sw::test
