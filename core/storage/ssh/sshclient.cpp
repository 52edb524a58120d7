#include "core/storage/ssh/sshclient.h"

#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/storage/ssh/ssherrors.h"

namespace sw {

namespace {

/// What a login script may print before we stop looking for an answer.
constexpr std::size_t kMaxLoginChatter = std::size_t{1} << 20;
constexpr std::chrono::seconds kUnattendedLoginLimit{25};
constexpr std::chrono::seconds kDelayBeforeNotices{1};

/// As scp and sftp do, we undo the parts of a host's config that are meant for an interactive login.
const std::vector<std::string> kTransferOptions = {"-T",
                                                   "-oForwardX11=no",
                                                   "-oForwardAgent=no",
                                                   "-oClearAllForwardings=yes",
                                                   "-oPermitLocalCommand=no",
                                                   "-oRemoteCommand=none",
                                                   "-oControlMaster=no",
                                                   "-oServerAliveInterval=3",
                                                   "-oServerAliveCountMax=3"};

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

bool SshClient::goesThroughProxy(const Job& job) const
{
    const auto query = ChildProcess::start(commandWith({"-G"}));
    std::string settings;
    while (query && !job.cancelled() && (*query)->receive(settings)) {
    }
    return contains(settings, "\nproxyjump ") || contains(settings, "\nproxycommand ");
}

Result<std::unique_ptr<ChildProcess>> SshClient::start(Request request, const std::string& command,
                                                       std::string_view greeting,
                                                       const std::function<bool(std::string_view)>& hasAnswered,
                                                       const Job& job) const
{
    const bool usesTerminal = m_prompts.mayUseTerminal && hasControllingTerminal();
    const bool canAsk = usesTerminal || hasAskpass();
    std::vector<std::string> options = kTransferOptions;
    if (!canAsk)
        options.emplace_back("-oBatchMode=yes");
    // The time limit would also run while the user answers a jump host.
    if (!canAsk || !goesThroughProxy(job))
        options.emplace_back("-oConnectTimeout=10");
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
        if (!canAsk && waited > kUnattendedLoginLimit)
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
