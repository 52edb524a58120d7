#include "core/storage/ssh/sshstorage.h"

#include "core/storage/fileerrors.h"
#include "core/storage/local/localstorage.h"
#include "core/storage/ssh/remoteshell.h"
#include "core/storage/ssh/sftpreading.h"
#include <atomic>
#include <map>

namespace sw {

using sftp::Channel;
using sftp::Reply;
using sftp::Request;
using sftp::Session;
using sftp::Timeout;
using sftp::Verb;

namespace {

/// Every server takes a write of this size.
constexpr std::size_t kWriteSize = std::size_t{32} << 10;
/// The server answers nothing else while it copies, so this sets how soon a cancellation takes effect.
constexpr std::uint64_t kCopyStep = std::uint64_t{32} << 20;

Result<void> outcomeOfWriting(const Channel& channel, const Reply& reply, const std::string& path)
{
    if (!reply)
        return fail(reply.asWriteError(channel.describe(path)));
    return {};
}

/// For a request that makes `path`. The protocol has no status for "exists", so after a failure we look.
Result<void> outcomeOfCreating(const Channel& channel, const Reply& reply, const std::string& path)
{
    if (reply.status == sftp::Status::Failure && channel.ask(Request(Verb::LinkStat, path)))
        return fail(fileExists(channel.describe(path)));
    return outcomeOfWriting(channel, reply, path);
}

/// Syncs and closes `file`, and waits for that and for the requests before it.
Result<void> finishFile(const Channel& channel, sftp::Handle& file, std::vector<Session::Ticket> tickets,
                        const std::string& path)
{
    const auto sync = channel.supports(sftp::kSync)
                          ? channel.send(Request(Verb::Extended, sftp::kSync, file.id()), Timeout::None)
                          : nullptr;
    if (sync)
        tickets.push_back(sync);
    tickets.push_back(file.close());
    for (const Session::Ticket& ticket : tickets) {
        const Reply reply = channel.wait(ticket);
        // Some FUSE file systems cannot sync at all, which is no failure of the write.
        if (ticket != sync || (reply.status != sftp::Status::Unsupported && reply.status != sftp::Status::BadMessage))
            SW_TRY(outcomeOfWriting(channel, reply, path));
    }
    return {};
}

/// The protocol's own rename refuses to replace a file.
Result<void> moveFile(const Channel& channel, const std::string& from, const std::string& to, Replace replace)
{
    const bool replaces = replace == Replace::Yes && channel.supports(sftp::kPosixRename);
    const Reply reply =
        channel.ask(replaces ? Request(Verb::Extended, sftp::kPosixRename, from, to) : Request(Verb::Rename, from, to));
    if (replaces)
        return outcomeOfWriting(channel, reply, to);
    auto moved = outcomeOfCreating(channel, reply, to);
    if (!moved && moved.error().code == Code::FileExists && replace == Replace::Yes) {
        return fail(
            Code::WriteFailed,
            say("The SFTP server cannot replace %1 in one step, so it was left as it is.", channel.describe(to)),
            say("Choose another name, or remove the file first."));
    }
    return moved;
}

Result<void> withNote(Result<void> outcome, const Text& note)
{
    if (!outcome && outcome.error().code == Code::ConnectionLost)
        outcome.error().message = sentences({note, outcome.error().message});
    return outcome;
}

// A reader spends its time waiting, and the requests of all share their round trips.
constexpr StorageTraits kSshTraits{.usesNetwork = true, .isOnAnotherHost = true, .parallelReads = 64};

/// The files of one host. It outlives its connections, so a location stays good after a drop.
class SshStorage final : public Storage, public WritableStorage {
public:
    explicit SshStorage(const SshClient& client) : m_host(client.host()), m_connection(client), m_shell(client) {}

    /// Connects if need be, and makes absolute a path that is relative to the home folder or starts with `~`.
    Result<std::string> resolve(const std::string& path, const Job& job);
    bool hasLoggedIn() const { return m_hasLoggedIn; }

    StorageTraits traits() const override { return kSshTraits; }
    std::string describe(const std::string& path) const override { return m_host.describe(path); }
    WritableStorage* writable() override { return this; }
    Result<ProgramOutcome> run(const Program& program, const Job& job) override { return m_shell.run(program, job); }

    Result<FileInfo> info(const std::string& path, const Job& job) override
    {
        return m_connection.channel(job).and_then([&](const Channel& channel) { return examine(channel, path); });
    }

    Result<std::vector<FileInfo>> list(const std::string& folder, const Job& job) override
    {
        return m_connection.channel(job).and_then([&](const Channel& channel) { return listFolder(channel, folder); });
    }

    Result<std::string> canonical(const std::string& path, const Job& job) override
    {
        return m_connection.channel(job).and_then([&](const Channel& channel) { return realPath(channel, path); });
    }

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path, const Job& job) override
    {
        SW_TRY_VALUE(channel, m_connection.channel(job));
        SW_TRY_VALUE(file, sftp::RemoteFile::open(channel, path));
        return std::move(file);
    }

    Result<void> writeNew(const std::string& path, const Fill& /*fill*/, unsigned /*permissions*/) override
    {
        return fail(Code::WriteFailed, say("Shapewright cannot write weights to %1.", describe(path)),
                    say("Choose a folder on this machine, or run shapewright-cli on that one."));
    }

    Result<void> makeFolder(const std::string& path) override
    {
        SW_TRY_VALUE(channel, m_connection.channel({}));
        return outcomeOfCreating(channel, channel.ask(Request(Verb::MakeFolder, path, sftp::kNoAttributes)), path);
    }

    Result<void> rename(const std::string& from, const std::string& to) override
    {
        SW_TRY_VALUE(channel, m_connection.channel({}));
        return moveFile(channel, from, to, Replace::No);
    }

    Result<bool> sameContents(const std::string& left, const std::string& right, const Job& job) override;
    Result<void> write(const std::string& path, std::string_view content, Replace replace, const Job& job) override;
    Result<CloneMethod> clone(const std::string& from, const std::string& to, const Job& job) override;
    Result<void> remove(const std::string& path) override;

private:
    Result<void> copy(const Channel& channel, const std::string& from, const std::string& to, const Job& job);
    Result<void> copyInShell(const std::string& from, const std::string& to, std::uint64_t size, const Job& job);

    const SshHost m_host;
    sftp::Connection m_connection;
    RemoteShell m_shell;
    std::atomic<bool> m_hasLoggedIn = false;
};

Result<std::string> SshStorage::resolve(const std::string& path, const Job& job)
{
    SW_TRY_VALUE(channel, m_connection.channel(job, sftp::Connection::Retry::Now));
    m_hasLoggedIn = true;
    if (path.starts_with('/'))
        return path;
    const std::string start = path.substr(0, path.find('/'));
    // OpenSSH for Windows writes C:/models as /C:/models.
    if (start.size() == 2 && start.back() == ':')
        return '/' + path;
    const bool namesUser = start.size() > 1 && start.front() == '~' && channel.supports(sftp::kExpandPath);
    // As for scp, a relative path starts where the session does, which is normally the home folder.
    const Reply home =
        channel.ask(namesUser ? Request(Verb::Extended, sftp::kExpandPath, start) : Request(Verb::RealPath, "."));
    if (!home)
        return fail(home.asReadError(describe(path)));
    const bool startIsHome = namesUser || start.empty() || start == "~" || start == ".";
    const std::string rest = startIsHome ? path.substr(start.size()) : '/' + path;
    return home.data == "/" && !rest.empty() ? rest : home.data + rest;
}

Result<bool> SshStorage::sameContents(const std::string& left, const std::string& right, const Job& job)
{
    SW_TRY_VALUE(first, canonical(left, job));
    SW_TRY_VALUE(second, canonical(right, job));
    if (first == second)
        return true;
    // cmp knows two links to one file without reading it.
    SW_TRY_VALUE(compared, run({{"cmp", first, second}}, job));
    if (compared.status > 1) {
        return fail(Code::Unreadable, say("Cannot compare %1 with %2: %3", describe(left), right, compared.output),
                    say("Choose a new or empty folder."));
    }
    return compared.status == 0;
}

Result<void> SshStorage::write(const std::string& path, std::string_view content, Replace replace, const Job& job)
{
    const Text untouched = say("%1 was not changed.", describe(path));
    const auto connected = m_connection.channel(job);
    if (!connected)
        return withNote(fail(connected.error()), untouched);
    const Channel& channel = *connected;
    const std::string temporary = temporaryPathBeside(path);
    const auto oldTicket = channel.send(Request(Verb::LinkStat, path));
    const Reply created = channel.ask(Request(Verb::Open, temporary, sftp::kOpenNew, sftp::kNoAttributes));
    Result<void> done = outcomeOfWriting(channel, created, path);
    if (done) {
        sftp::Handle file(channel.session, created.data);
        if (const Reply old = channel.wait(oldTicket); old.attributes.isFile()) {
            channel.send(Request(Verb::SetHandleStat, file.id(), sftp::kModeAttribute, old.attributes.mode & 0777));
            // A request of its own, since only root may give a file away.
            if (old.attributes.owner)
                channel.send(Request(Verb::SetHandleStat, file.id(), sftp::kOwnerAttribute, *old.attributes.owner));
        }
        std::vector<Session::Ticket> tickets;
        for (std::uint64_t at = 0; at < content.size(); at += kWriteSize)
            tickets.push_back(channel.send(Request(Verb::Write, file.id(), at, content.substr(at, kWriteSize))));
        done = finishFile(channel, file, std::move(tickets), path);
    }
    // Only a file that the server has confirmed whole is moved into place.
    done = done ? withNote(moveFile(channel, temporary, path, replace),
                           say("%1 is whole, but may be the old or the new version.", describe(path)))
                : withNote(done, untouched);
    if (!done)
        m_connection.discard(channel, temporary);
    return done;
}

Result<CloneMethod> SshStorage::clone(const std::string& from, const std::string& to, const Job& job)
{
    SW_TRY_VALUE(channel, m_connection.channel(job));
    // A cache snapshot holds relative links, which would dangle anywhere else.
    SW_TRY_VALUE(source, realPath(channel, from));
    if (channel.supports(sftp::kHardLink) && channel.ask(Request(Verb::Extended, sftp::kHardLink, source, to)))
        return CloneMethod::HardLink;
    return copy(channel, source, to, job).map([] { return CloneMethod::Copy; });
}

Result<void> SshStorage::copy(const Channel& channel, const std::string& from, const std::string& to, const Job& job)
{
    SW_TRY_VALUE(source, sftp::RemoteFile::open(channel, from));
    const Reply created = channel.ask(Request(Verb::Open, to, sftp::kOpenNew, sftp::kNoAttributes));
    Result<void> done = outcomeOfCreating(channel, created, to);
    if (!done)
        return done;
    sftp::Handle file(channel.session, created.data);
    const std::uint64_t size = source->size();
    if (channel.supports(sftp::kCopyData)) {
        for (std::uint64_t at = 0; done && at < size; at += kCopyStep) {
            const std::uint64_t length = std::min(kCopyStep, size - at);
            const Request step(Verb::Extended, sftp::kCopyData, source->handle(), at, length, file.id(), at);
            done = outcomeOfWriting(channel, channel.ask(step, Timeout::None), to);
            job.report(at + length, size);
        }
    } else {
        done = copyInShell(from, to, size, job); // OpenSSH before 9.0
    }
    done = done.and_then([&] { return finishFile(channel, file, {}, to); });
    if (!done)
        m_connection.discard(channel, to);
    return done;
}

Result<void> SshStorage::copyInShell(const std::string& from, const std::string& to, std::uint64_t size, const Job& job)
{
    const auto showProgress = [&] { job.report(info(to, job).value_or(FileInfo()).stamp.size, size); };
    SW_TRY_VALUE(copied, run({.words = {"cp", "--", from, to}, .whileWaiting = showProgress}, job));
    if (copied.status != 0) {
        return fail(Code::WriteFailed, say("Cannot write %1: %2", describe(to), copied.output),
                    say("Free some space, or choose another disk."));
    }
    return {};
}

// Ctrl+C on a terminal ends ssh too, so this reconnects to remove what the cancelled work had made.
Result<void> SshStorage::remove(const std::string& path)
{
    SW_TRY_VALUE(channel, m_connection.channel({}, sftp::Connection::Retry::AfterDrop));
    const auto asFile = channel.send(Request(Verb::Remove, path), Timeout::Cleanup);
    const Reply asFolder = channel.ask(Request(Verb::RemoveFolder, path), Timeout::Cleanup);
    return outcomeOfWriting(channel, asFolder ? asFolder : channel.wait(asFile), path);
}

class SshScheme final : public Scheme {
public:
    explicit SshScheme(LoginPrompts prompts) : m_prompts(std::move(prompts)) {}

    bool claims(const std::string& path) const override
    {
        // A local file or folder with a colon in its name comes first, and so does a new file in such a folder.
        return looksRemote(path) && localFile(path.substr(0, path.find('/'))).kind({}) == FileKind::Missing;
    }

    StorageTraits traits() const override { return kSshTraits; }

    Result<Location> locate(const std::string& path, const Job& job) override
    {
        SW_TRY_VALUE(remote, parseRemotePath(path));
        const auto storage = storageOf(remote.host);
        SW_TRY_VALUE(absolute, storage->resolve(remote.path, job));
        return Location(storage, absolute);
    }

    bool needsLogin(const std::string& path) override
    {
        const auto remote = parseRemotePath(path);
        return remote && !storageOf(remote->host)->hasLoggedIn();
    }

private:
    std::shared_ptr<SshStorage> storageOf(const SshHost& host)
    {
        const std::lock_guard lock(m_mutex);
        std::shared_ptr<SshStorage>& storage = m_storages[host.text()];
        if (!storage)
            storage = std::make_shared<SshStorage>(SshClient(host, m_prompts));
        return storage;
    }

    const LoginPrompts m_prompts;
    std::mutex m_mutex;
    std::map<std::string, std::shared_ptr<SshStorage>> m_storages;
};

} // namespace

std::shared_ptr<Scheme> sshScheme(const LoginPrompts& prompts)
{
    return std::make_shared<SshScheme>(prompts);
}

} // namespace sw
