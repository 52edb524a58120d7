#pragma once

#include "core/files/location.h"

namespace sw {

struct SshPrompts;

/// The path that opens the built-in example.
constexpr std::string_view kExamplePath = "example:";

/// Whether `path`, as typed, is on an SSH host. A local file or folder with a colon in its name comes first.
bool isRemotePath(const std::string& path);

/// Turns a path as a user types it into a location. It keeps one connection to each host, which its copies share.
/// Safe from any thread.
class Locator {
public:
    /// `ssh` may ask its questions on the terminal.
    Locator();
    explicit Locator(const SshPrompts& prompts);

    /// For a remote path this logs in, unless it has already, so it can take long.
    Result<Location> locate(const std::string& path, const Job& job = {}) const;
    /// Whether `locate` would go to a host that has never let us in. A path that is still being typed must not.
    bool needsLogin(const std::string& path) const;

private:
    class Hosts;
    std::shared_ptr<Hosts> m_hosts;
};

} // namespace sw
