#include "tests/support/sshserver.h"

#include "core/base/strings.h"
#include "core/base/system/childprocess.h"

#include <filesystem>

#include <unistd.h>

namespace sw::test {

namespace {

/// As root, sshd wants a system account and a folder in /run, and no file would be closed to it.
std::string serverUserId()
{
    return std::to_string(::geteuid() == 0 ? 65534 : ::geteuid());
}

std::string findProgram(const std::string& name, const std::string& folders)
{
    for (const std::string_view folder : split(folders, ":")) {
        std::string path = std::string(folder) + '/' + name;
        if (::access(path.c_str(), X_OK) == 0)
            return path;
    }
    throw std::runtime_error(name + " is missing. ./dev test fetches it.");
}

void runToEnd(const std::string& script)
{
    const auto process = ChildProcess::start({.words = {"sh", "-c", script}});
    for (std::string output; process && (*process)->receive(output);) {
    }
    if (!process || (*process)->finish(std::chrono::seconds(60)) != 0)
        throw std::runtime_error(script + " failed. " + (process ? (*process)->errors() : ""));
}

} // namespace

SshServer::SshServer()
{
    const std::string id = serverUserId();
    const std::string path = std::getenv("PATH");
    m_setup.write("passwd", "tester:x:" + id + ':' + id + "::" + home.path() + ":/bin/sh\n" +
                                "root:x:0:0::" + home.path() + ":/bin/sh\n");
    m_setup.write("group", "tester:x:" + id + ":\n");
    for (const std::string key : {"host_key", "user_key", "other_key", "guarded_key"}) {
        runToEnd("env " + accountVariables() + " ssh-keygen -q -t ed25519 -a 1 -f " + m_setup.path(key) +
                 (key == "guarded_key" ? " -N 'open sesame'" : " -N ''"));
    }
    m_setup.write("authorized_keys", m_setup.read("user_key.pub") + m_setup.read("guarded_key.pub"));
    // Copies, since the account may have no way into the build folder.
    const std::string folders = SHAPEWRIGHT_SSHD_DIR "/usr/sbin:" SHAPEWRIGHT_SSHD_DIR "/usr/lib/openssh:/usr/sbin:"
                                                     "/usr/lib/openssh:/usr/libexec/openssh:/usr/lib/ssh";
    std::filesystem::create_directory(m_setup.path("bin"));
    for (const std::string name : {"sshd", "sftp-server"})
        std::filesystem::copy_file(findProgram(name, folders), m_setup.path("bin/" + name));
    configure("Subsystem sftp sftp-server");

    const std::string handOver =
        "chown -hR " + id + ':' + id + ' ' + home.at().parent().path() + ' ' + m_setup.at().parent().path() + '\n';
    const std::string dropRoot = "setpriv --reuid " + id + " --regid " + id + " --clear-groups ";
    const std::string launcher =
        addProgram("serve", (::geteuid() == 0 ? handOver + "exec " + dropRoot : "exec ") + "env " + accountVariables() +
                                ' ' + m_setup.path("bin/sshd") + " -i -e -f " + m_setup.path("sshd_config"));
    m_relay.emplace(std::vector{launcher});
    writeClientFiles(findProgram("ssh", path));
    setVariable("PATH", m_setup.path("bin") + ':' + path);
    setVariable("SSH_ASKPASS_REQUIRE", "never");
}

SshServer::~SshServer()
{
    const std::lock_guard lock(Relay::environmentMutex);
    for (const auto& [name, value] : m_oldVariables) {
        if (value)
            ::setenv(name.c_str(), value->c_str(), 1);
        else
            ::unsetenv(name.c_str());
    }
}

std::string SshServer::accountVariables() const
{
    return "LD_PRELOAD=libnss_wrapper.so NSS_WRAPPER_PASSWD=" + m_setup.path("passwd") +
           " NSS_WRAPPER_GROUP=" + m_setup.path("group");
}

void SshServer::configure(const std::string& lines) const
{
    const std::vector<std::string> settings = {
        "HostKey " + m_setup.path("host_key"),
        "AuthorizedKeysFile " + m_setup.path("authorized_keys"),
        "AuthenticationMethods publickey",
        "StrictModes no",
        "UsePAM no",
        "UseDNS no",
        "DisableForwarding yes",
        "SetEnv PATH=" + m_setup.path("bin") + ":/usr/bin:/bin " + accountVariables(),
        lines + '\n',
    };
    m_setup.write("sshd_config", join(settings, "\n"));
}

void SshServer::writeClientFiles(const std::string& ssh) const
{
    m_setup.write("known_hosts",
                  "trusted " + m_setup.read("host_key.pub") + "changed " + m_setup.read("other_key.pub"));
    const std::vector<std::string> settings = {
        "Host stranger\n HostKeyAlias unheard-of",
        "Host impostor\n HostKeyAlias changed",
        "Host locked\n IdentityFile " + m_setup.path("other_key"),
        "Host guarded\n BatchMode no\n IdentityFile " + m_setup.path("guarded_key"),
        "Host * !locked !guarded\n IdentityFile " + m_setup.path("user_key"),
        "Host *\n HostName 127.0.0.1\n User tester\n Port " + std::to_string(m_relay->port()),
        " HostKeyAlias trusted\n GlobalKnownHostsFile /dev/null\n UserKnownHostsFile " + m_setup.path("known_hosts"),
        " IdentitiesOnly yes\n IdentityAgent none\n BatchMode yes\n UpdateHostKeys no",
        // The default exchange takes ten times as long.
        " KexAlgorithms curve25519-sha256\n",
    };
    m_setup.write("ssh_config", join(settings, "\n"));
    addProgram("ssh", "exec env " + accountVariables() + ' ' + ssh + " -F " + m_setup.path("ssh_config") +
                          " $SHAPEWRIGHT_TEST_SSH_OPTIONS \"$@\"");
}

std::string SshServer::addProgram(const std::string& name, const std::string& script) const
{
    std::string path = m_setup.write("bin/" + name, "#!/bin/sh\n" + script + '\n');
    std::filesystem::permissions(path, std::filesystem::perms(0755));
    return path;
}

void SshServer::setVariable(const std::string& name, const std::string& value)
{
    const std::lock_guard lock(Relay::environmentMutex);
    const char* old = std::getenv(name.c_str());
    m_oldVariables.try_emplace(name, old ? std::optional<std::string>(old) : std::nullopt);
    ::setenv(name.c_str(), value.c_str(), 1);
}

} // namespace sw::test
