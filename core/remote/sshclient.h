#pragma once

#include "core/remote/address.h"
#include "core/remote/childprocess.h"

namespace sw {

/// How `ssh` reaches the user, for a passphrase or about a new host key.
struct SshPrompts {
    /// Whether it may ask on our terminal, if there is one. Otherwise it has only the user's askpass program.
    bool mayUseTerminal = true;
    /// Gets each line that `ssh` prints while a login keeps us waiting, such as a request to touch a key.
    std::function<void(const std::string& line)> onNotice;
};

/// Runs the user's `ssh` for one host. It passes no option that bears on keys or on host-key checking.
class SshClient {
public:
    SshClient(SshHost host, SshPrompts prompts);

    const SshHost& host() const { return m_host; }

    enum class Request { Subsystem, Command };

    /// Sends `greeting`, and waits until `hasAnswered` accepts the output. `command` is never built
    /// from a path. The error is `no-sftp` where the login worked but nothing answered.
    Result<std::unique_ptr<ChildProcess>> start(Request request, const std::string& command, std::string_view greeting,
                                                const std::function<bool(std::string_view output)>& hasAnswered) const;

private:
    /// The words up to and including the host, with `options` among them.
    ChildProcess::Command commandWith(const std::vector<std::string>& options) const;
    bool goesThroughProxy() const;

    SshHost m_host;
    SshPrompts m_prompts;
};

} // namespace sw
