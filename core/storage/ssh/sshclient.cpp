#include "core/storage/ssh/sshclient.h"

#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/storage/fileerrors.h"

#include <algorithm>
#include <map>

namespace sw {
namespace {

/// `ssh` exits with this when it fails itself, and otherwise with the status of the server's program.
constexpr int kSshOwnFailure = 255;

std::string commandToTry(const SshHost& host)
{
    return "ssh " + (host.port == 0 ? "" : "-p " + std::to_string(host.port) + ' ') + host.login();
}

/// What a login script may print before we stop looking for an answer.
constexpr std::size_t kMaxLoginChatter = std::size_t{1} << 20;
constexpr std::chrono::seconds kUnattendedLoginLimit{25};
/// A `Match exec` in the config may take a while, but must not stop the login.
constexpr std::chrono::seconds kSettingsLimit{5};
constexpr std::chrono::seconds kDelayBeforeNotices{1};

/// As scp and sftp do, we undo the parts of a host's config that are meant for an interactive login.
const std::vector<std::string> kTransferOptions = {"-T",
                                                   "-oForwardX11=no",
                                                   "-oForwardAgent=no",
                                                   "-oClearAllForwardings=yes",
                                                   "-oPermitLocalCommand=no",
                                                   "-oRemoteCommand=none",
                                                   "-oControlMaster=no"};

bool hasAskpass()
{
    const std::string use = environmentValue("SSH_ASKPASS_REQUIRE");
    return (use == "force" || hasDisplay()) && use != "never" &&
           (!environmentValue("SSH_ASKPASS").empty() || hasDefaultAskpass());
}

/// Hands on the whole lines of `errors` from `from`, and returns where the rest starts.
std::size_t passOnNotices(const std::string& errors, std::size_t from, const LoginPrompts& prompts)
{
    const std::size_t end = errors.rfind('\n') + 1;
    if (end > from && prompts.onNotice) {
        for (const std::string_view line : split(std::string_view(errors).substr(from, end - from), "\r\n"))
            prompts.onNotice(std::string(line));
    }
    return end;
}

} // namespace

Text lastWords(std::string_view printed)
{
    constexpr std::size_t kLines = 2;
    constexpr std::size_t kLineLength = 300;
    std::vector<std::string> lines;
    for (const std::string_view line : split(printed, "\r\n")) {
        if (!trimmed(line).empty())
            lines.push_back(printable(trimmed(line).substr(0, kLineLength)));
    }
    if (lines.empty())
        return {};
    return say("ssh says: “%1”", join(std::span(lines).last(std::min(kLines, lines.size())), " "));
}

Finding cannotRunSsh(std::error_code cause)
{
    return Finding::error(Code::NoSsh,
                          say("A remote path needs the ssh program, which cannot be run: %1.", causeText(cause)),
                          say("Install the OpenSSH client (openssh-client), and put it on your PATH."));
}

// OpenSSH never translates its messages, and has kept these words for many years.
Finding loginFailure(const SshHost& host, int status, std::string_view printed, bool couldAsk)
{
    const auto mentions = [&](std::initializer_list<std::string_view> phrases) {
        return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(printed, phrase); });
    };
    const auto explain = [&](Code code, const Text& message, const Text& remedy) {
        return Finding::error(code, sentences({message, lastWords(printed)}), remedy);
    };
    const std::string command = commandToTry(host);
    if ((status >= 0 && status != kSshOwnFailure) || mentions({"subsystem request failed"})) {
        return explain(Code::NoSftp, say("%1 accepts the login, but offers no SFTP.", host.name),
                       say("Check that sftp works with this account. The server's sshd_config needs a line such as "
                           "“Subsystem sftp internal-sftp”."));
    }
    if (mentions({"Could not resolve hostname"})) {
        return explain(Code::UnknownHost, say("No host called %1 can be found.", host.name),
                       say("Check its spelling, your SSH config and your network. If you meant a local file with a "
                           "colon in its name, start the path with ./"));
    }
    if (mentions({"Host key verification failed"}) && mentions({"HAS CHANGED", "REVOKED"})) {
        return explain(Code::HostKeyChanged,
                       say("The host key of %1 is not the one that you trusted. The server was reinstalled, or "
                           "another machine is answering for it.",
                           host.name),
                       say("Ask its administrator. “%1” in a terminal shows both keys.", command));
    }
    if (mentions({"Host key verification failed"})) {
        return explain(Code::UnknownHostKey, say("The host key of %1 is not among those that you trust.", host.name),
                       say("Run “%1” once in a terminal, check the fingerprint and accept it.", command));
    }
    if (mentions({"Permission denied (", "Too many authentication failures", "No more authentication methods"})) {
        return explain(Code::LoginRefused, say("%1 refused the login.", host.name),
                       sentences({say("Check the user name and the key with “%1” in a terminal.", command),
                                  couldAsk ? Text()
                                           : say("Nothing could ask you for a password or passphrase here: add the "
                                                 "key to your agent (ssh-add), or install ssh-askpass.")}));
    }
    if (mentions({"connect to host", "timed out", "connect failed"})) {
        return explain(Code::HostUnreachable, say("%1 cannot be reached.", host.name),
                       say("Check that it is running, and the port and your network or VPN."));
    }
    return explain(Code::SshFailed, say("The connection to %1 failed.", host.name),
                   say("Run “%1” in a terminal to see why.", command));
}

Finding loginStalled(const SshHost& host, std::string_view printed)
{
    return Finding::error(Code::SshFailed,
                          sentences({say("The login to %1 does not finish.", host.name), lastWords(printed)}),
                          say("Run “%1” in a terminal to see what it waits for.", commandToTry(host)));
}

Finding connectionLost(const SshHost& host, const Text& cause)
{
    return Finding::error(Code::ConnectionLost, sentences({say("The connection to %1 was lost.", host.name), cause}),
                          say("Try again once the host can be reached."));
}

SshClient::SshClient(SshHost host, LoginPrompts prompts) : m_host(std::move(host)), m_prompts(std::move(prompts)) {}

ChildProcess::Command SshClient::commandWith(const std::vector<std::string>& options) const
{
    ChildProcess::Command command{.words = {"ssh"}, .isDetached = !m_prompts.mayUseTerminal};
    command.words.insert(command.words.end(), options.begin(), options.end());
    if (!m_host.user.empty())
        command.words.insert(command.words.end(), {"-l", m_host.user});
    if (m_host.port != 0)
        command.words.insert(command.words.end(), {"-p", std::to_string(m_host.port)});
    command.words.insert(command.words.end(), {"--", m_host.name});
    return command;
}

SshSettings SshClient::settings(const Job& job) const
{
    constexpr std::uint64_t kLargest = 86'400;
    constexpr std::size_t kMostPrinted = 1 << 20;
    const auto query = ChildProcess::start(commandWith({"-G"}));
    const auto deadline = std::chrono::steady_clock::now() + kSettingsLimit;
    std::string printed;
    if (query)
        (*query)->closeInput();
    while (query && printed.size() < kMostPrinted && !job.cancelled() && std::chrono::steady_clock::now() < deadline &&
           (*query)->receive(printed)) {
    }
    std::map<std::string_view, std::uint64_t> numbers;
    for (const std::string_view line : split(printed, "\r\n")) {
        if (const auto words = split(line, " "); words.size() > 1)
            numbers[words[0]] = std::min(parseUnsigned(words[1]).value_or(0), kLargest);
    }
    return {numbers.contains("proxyjump") || numbers.contains("proxycommand"),
            std::chrono::seconds(numbers["connecttimeout"]),
            std::chrono::seconds(numbers["serveraliveinterval"] *
                                 std::max<std::uint64_t>(numbers["serveralivecountmax"], 1))};
}

Result<std::unique_ptr<ChildProcess>> SshClient::start(const SshSettings& settings, Request request,
                                                       const std::string& command, std::string_view greeting,
                                                       const std::function<bool(std::string_view)>& hasAnswered,
                                                       const Job& job) const
{
    const bool usesTerminal = m_prompts.mayUseTerminal && hasControllingTerminal();
    const bool canAsk = usesTerminal || hasAskpass();
    std::vector<std::string> options = kTransferOptions;
    if (!canAsk)
        options.emplace_back("-oBatchMode=yes");
    // Our time limits are only for a config that has none. This one would also run while the user answers a jump host.
    if (settings.connectTimeout.count() == 0 && !(canAsk && settings.usesProxy))
        options.emplace_back("-oConnectTimeout=10");
    if (settings.silenceLimit.count() == 0)
        options.insert(options.end(), {"-oServerAliveInterval=3", "-oServerAliveCountMax=3"});
    if (request == Request::Subsystem)
        options.emplace_back("-s");
    ChildProcess::Command ssh = commandWith(options);
    ssh.words.push_back(command);
    if (canAsk && !usesTerminal)
        ssh.defaults = {"SSH_ASKPASS_REQUIRE=force"};

    auto started = ChildProcess::start(ssh);
    if (!started)
        return fail(cannotRunSsh(started.error()));
    ChildProcess& process = **started;
    process.send(greeting);
    const auto begun = std::chrono::steady_clock::now();
    std::string output;
    std::size_t noticed = 0;
    while (!hasAnswered(output)) {
        const auto waited = std::chrono::steady_clock::now() - begun;
        if (job.cancelled())
            return fail(cancellation());
        if (!canAsk && waited > kUnattendedLoginLimit + settings.connectTimeout)
            return fail(loginStalled(m_host, process.errors()));
        if (waited > kDelayBeforeNotices)
            noticed = passOnNotices(process.errors(), noticed, m_prompts);
        if (output.size() > kMaxLoginChatter || !process.receive(output)) {
            const int status = process.finish();
            return fail(loginFailure(m_host, status, output + '\n' + process.errors(), canAsk));
        }
    }
    return std::move(*started);
}

} // namespace sw
