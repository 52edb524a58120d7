#include "core/analysis/locator.h"

#include "core/base/jobscope.h"
#include "core/files/examplefiles.h"
#include "core/files/localfiles.h"
#include "core/remote/remotefiles.h"

namespace sw {

class Locator::Hosts {
public:
    explicit Hosts(SshPrompts prompts) : m_prompts(std::move(prompts)) {}

    std::shared_ptr<RemoteFileSystem> filesOf(const SshHost& host)
    {
        const std::lock_guard lock(m_mutex);
        std::shared_ptr<RemoteFileSystem>& system = m_systems[host.text()];
        if (!system)
            system = std::make_shared<RemoteFileSystem>(SshClient(host, m_prompts));
        return system;
    }

private:
    const SshPrompts m_prompts;
    std::mutex m_mutex;
    std::map<std::string, std::shared_ptr<RemoteFileSystem>> m_systems;
};

bool isRemotePath(const std::string& path)
{
    // The first part decides, so that a new file in a local folder called `run:3` is local too.
    return path != kExamplePath && looksRemote(path) &&
           localFile(path.substr(0, path.find('/'))).kind() == FileKind::Missing;
}

Locator::Locator() : Locator(SshPrompts()) {}

Locator::Locator(const SshPrompts& prompts) : m_hosts(std::make_shared<Hosts>(prompts)) {}

Result<Location> Locator::locate(const std::string& path, const Job& job) const
{
    if (!isRemotePath(path))
        return path == kExamplePath ? exampleFile() : localFile(path);
    const JobScope scope(job);
    return parseRemotePath(path).and_then([this](const RemotePath& remote) {
        const auto system = m_hosts->filesOf(remote.host);
        return system->resolve(remote.path).map([&](const std::string& absolute) {
            return Location(system, absolute);
        });
    });
}

bool Locator::needsLogin(const std::string& path) const
{
    const auto remote = parseRemotePath(path);
    return isRemotePath(path) && remote && !m_hosts->filesOf(remote->host)->hasLoggedIn();
}

} // namespace sw
