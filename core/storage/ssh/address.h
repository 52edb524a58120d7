#pragma once

#include "core/storage/location.h"

#include <cstdint>

namespace sw {

/// Whom to log in as, and where. What is empty or zero is left to the user's SSH config.
struct SshHost {
    std::string user;
    std::string name;
    std::uint16_t port = 0;

    bool operator==(const SshHost& other) const = default;

    /// `user@name`
    std::string login() const;
    /// What `parseSshHost` reads back as this host.
    std::string text() const;
    /// What `parseRemotePath` reads back as this host and `path`.
    std::string describe(const std::string& path) const;
};

struct RemotePath {
    SshHost host;
    /// Absolute, or relative to the home folder, or starting with `~`.
    std::string path;
};

/// Whether `text` has the form `[user@]host:path`, `ssh://…` or `sftp://…`. It says nothing of local files.
bool looksRemote(std::string_view text);

/// Refuses names that `ssh` could take for an option, or that could act in the shell of a ProxyCommand.
Result<RemotePath> parseRemotePath(std::string_view text);

/// Reads `[user@]host[:port]`.
Result<SshHost> parseSshHost(std::string_view text);

/// The names on the `Host` lines of `home`/.ssh/config and of the files that it includes, in order, without patterns.
std::vector<std::string> configuredSshHosts(const Location& home);

} // namespace sw
