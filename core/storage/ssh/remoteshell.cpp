#include "core/storage/ssh/remoteshell.h"

#include "core/base/strings.h"

namespace sw {

namespace {

const std::string kEndMark = "shapewright-ended-with ";

std::string singleQuoted(std::string_view word)
{
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + '\'';
}

/// The words travel on the input of `sh`, so the user's login shell, whichever it is, never sees them. Without a
/// terminal, nothing signals a program when its connection ends, so a second one watches the input for that.
std::string scriptFor(const Program& program)
{
    std::string command = program.input.empty() ? "" : "printf %s " + singleQuoted(program.input) + " | ";
    for (const std::string& variable : program.defaults) {
        const std::size_t equals = variable.find('=');
        command +=
            variable.substr(0, equals) + "=${" + variable.substr(0, equals) + '-' + variable.substr(equals + 1) + "} ";
    }
    for (const std::string& word : program.words)
        command += singleQuoted(word) + ' ';
    return "{ exec 3<&0; " + command +
           "2>&1 & work=$!; { read -r line <&3; kill $work; } >/dev/null 2>&1 & watch=$!; " +
           "wait $work; status=$?; kill $watch; wait $watch; echo \"" + kEndMark + "$status\"; } 2>/dev/null\n";
}

std::optional<ProgramOutcome> outcomeIn(std::string_view output)
{
    const std::size_t mark = output.rfind(kEndMark);
    if (mark == std::string_view::npos || !output.ends_with('\n'))
        return std::nullopt;
    const auto status = parseUnsigned(trimmed(output.substr(mark + kEndMark.size())));
    if (!status)
        return std::nullopt;
    return ProgramOutcome{static_cast<int>(*status), printable(trimmed(output.substr(0, mark)))};
}

} // namespace

Result<void> RemoteShell::logIn(const Job& job)
{
    if (std::string ignored; m_process && m_process->receive(ignored))
        return {};
    auto started = m_client.start(
        m_client.settings(job), SshClient::Request::Command, "sh", "echo " + kEndMark + "0\n",
        [](std::string_view output) { return outcomeIn(output).has_value(); }, job);
    if (started) {
        m_process = std::move(*started);
        return {};
    }
    if (started.error().code != Code::NoSftp)
        return fail(started.error());
    return fail(
        Code::NoShell,
        say("The weights must be copied or compared on %1, and this account has no shell there.", m_client.host().name),
        say("Export config.json alone. Without a shell, a bundle can be made only in an empty folder on the same disk "
            "as the weights, and only if the SFTP server can make hard links or copies."));
}

Result<ProgramOutcome> RemoteShell::run(const Program& program, const Job& job)
{
    std::unique_lock lock(m_inUse, std::defer_lock);
    // GCC 12's ThreadSanitizer does not see a lock taken on the steady clock, which `try_lock_for` uses.
    while (!lock.try_lock_until(std::chrono::system_clock::now() + ChildProcess::kMoment)) {
        if (job.cancelled())
            return fail(cancellation());
    }
    SW_TRY(logIn(job));
    m_process->send(scriptFor(program));
    std::size_t passed = 0;
    for (std::string output; !job.cancelled() && m_process->receive(output);) {
        passed = passLines(program, output, passed);
        if (auto outcome = outcomeIn(output))
            return std::move(*outcome);
        if (program.whileWaiting)
            program.whileWaiting();
    }
    m_process.reset();
    return fail(job.cancelled() ? cancellation() : connectionLost(m_client.host(), {}));
}

} // namespace sw
