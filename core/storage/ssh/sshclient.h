#pragma once

#include "core/base/system/childprocess.h"
#include "core/storage/locator.h"
#include "core/storage/ssh/address.h"

#include <chrono>
#include <system_error>

namespace sw {

Finding cannotRunSsh(std::error_code cause);
/// Explains an `ssh` that ended with `status` before the server answered, from what it printed.
Finding loginFailure(const SshHost& host, int status, std::string_view printed, bool couldAsk);
Finding loginStalled(const SshHost& host, std::string_view printed);
Finding connectionLost(const SshHost& host, const Text& cause);

/// The last lines of `printed` as a sentence; empty if there are none.
Text lastWords(std::string_view printed);

/// What the user's SSH config says for a host. A time is zero where it says nothing.
struct SshSettings {
    bool usesProxy = false;
    std::chrono::seconds connectTimeout{};
    /// How long the server may be silent: `ServerAliveInterval` times `ServerAliveCountMax`.
    std::chrono::seconds silenceLimit{};
};

/// Runs the user's `ssh` for one host. It passes no option that bears on keys or on host-key checking.
class SshClient {
public:
    SshClient(SshHost host, LoginPrompts prompts);

    const SshHost& host() const { return m_host; }

    /// Asks `ssh -G`, which connects to nothing.
    SshSettings settings(const Job& job) const;

    enum class Request { Subsystem, Command };

    /// Sends `greeting`, and waits until `hasAnswered` accepts the output. `command` is never built
    /// from a path. The error is `no-sftp` where the login worked but nothing answered.
    Result<std::unique_ptr<ChildProcess>> start(const SshSettings& settings, Request request,
                                                const std::string& command, std::string_view greeting,
                                                const std::function<bool(std::string_view output)>& hasAnswered,
                                                const Job& job) const;

private:
    /// The words up to and including the host, with `options` among them.
    ChildProcess::Command commandWith(const std::vector<std::string>& options) const;

    SshHost m_host;
    LoginPrompts m_prompts;
};

} // namespace sw
