#pragma once

#include "tests/support/fixtures.h"
#include "tests/support/relay.h"

#include <map>

namespace sw::test {

/// A real sshd on a loopback port, with throwaway keys and an account that exists only for it. While it lives, `ssh`
/// on the PATH is a wrapper that reads none of the user's files, and reaches this server whatever the host's name.
///
/// The host `gpu` works. `stranger` has an unknown host key, `impostor` a changed one, `locked` refuses our key, and
/// `guarded` needs the passphrase "open sesame".
class SshServer {
public:
    SshServer();
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;
    ~SshServer();

    /// The account's home. The server never runs as root: under root, it takes over these files at each login.
    const TempFolder home;

    Relay& relay() { return *m_relay; }
    /// `gpu:/…/name`
    std::string remote(const std::string& name = {}) const { return "gpu:" + home.path(name); }

    /// Replaces the line `Subsystem sftp sftp-server` of sshd_config, for later logins.
    void configure(const std::string& lines) const;
    /// Puts a shell script on the PATH of both sides, and returns where it is.
    std::string addProgram(const std::string& name, const std::string& script) const;
    /// Lasts as long as the server.
    void setVariable(const std::string& name, const std::string& value);

private:
    /// With these, a program sees our accounts instead of the system's.
    std::string accountVariables() const;
    void writeClientFiles(const std::string& ssh) const;

    const TempFolder m_setup;
    std::optional<Relay> m_relay;
    std::map<std::string, std::optional<std::string>> m_oldVariables;
};

} // namespace sw::test
