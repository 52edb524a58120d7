#pragma once

#include "core/storage/locator.h"
#include "core/storage/ssh/sshclient.h"
#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "tests/support/sshserver.h"

#include <filesystem>

#include <gtest/gtest.h>

namespace sw::test {

class OverSsh : public testing::Test {
protected:
    std::string publishedDrafter() const
    {
        server.home.writeWeights("dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter));
        return server.remote("dflash-q36-27b.safetensors");
    }

    /// Logs in, so write the files first.
    Location at(const std::string& name = {}) const
    {
        const auto location = locator.locate(server.remote(name), {});
        if (!location)
            throw std::runtime_error(location.error().message.english());
        return *location;
    }

    std::set<std::string> namesIn(const std::string& folder = {}) const
    {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(server.home.path(folder)))
            names.insert(entry.path().filename().string());
        return names;
    }

    SshServer server;
    /// As the window has it.
    const Locator locator{LoginPrompts{.mayUseTerminal = false}};
};

} // namespace sw::test
