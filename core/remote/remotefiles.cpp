#include "core/remote/remotefiles.h"

#include "core/base/jobscope.h"
#include "core/files/fileerrors.h"
#include "core/remote/sftpreading.h"

#include <random>

namespace sw {

using sftp::Patience;
using sftp::Reply;
using sftp::Request;
using sftp::Session;
using sftp::Verb;

namespace {

/// Every server takes a write of this size.
constexpr std::size_t kWriteSize = std::size_t{32} << 10;
/// The server answers nothing else while it copies, so this sets how soon a cancellation takes effect.
constexpr std::uint64_t kCopyStep = std::uint64_t{32} << 20;

Result<void> outcomeOfWriting(const Session& session, const Reply& reply, const std::string& path)
{
    if (!reply)
        return fail(reply.asWriteError(session.host().describe(path)));
    return {};
}

/// For a request that makes `path`. The protocol has no status for "exists", so after a failure we look.
Result<void> outcomeOfCreating(Session& session, const Reply& reply, const std::string& path)
{
    if (reply.status == sftp::Status::Failure && session.ask(Request(Verb::LinkStat, path)))
        return fail(fileExists(session.host().describe(path)));
    return outcomeOfWriting(session, reply, path);
}

/// Syncs and closes `file`, and waits for that and for the requests before it.
Result<void> finishFile(sftp::Handle& file, std::vector<Session::Ticket> tickets, const std::string& path)
{
    Session& session = file.session();
    if (session.supports(sftp::kSync))
        tickets.push_back(session.send(Request(Verb::Extended, sftp::kSync, file.id()), Patience::Slow));
    tickets.push_back(file.close());
    Result<void> done;
    for (const Session::Ticket& ticket : tickets) {
        if (done)
            done = outcomeOfWriting(session, session.wait(ticket), path);
    }
    return done;
}

/// The protocol's own rename refuses to replace a file.
Result<void> moveFile(Session& session, const std::string& from, const std::string& to, Replace replace)
{
    const bool replaces = replace == Replace::Yes && session.supports(sftp::kPosixRename);
    const Reply reply =
        session.ask(replaces ? Request(Verb::Extended, sftp::kPosixRename, from, to) : Request(Verb::Rename, from, to));
    if (replaces)
        return outcomeOfWriting(session, reply, to);
    auto moved = outcomeOfCreating(session, reply, to);
    if (!moved && moved.error().code == "file-exists" && replace == Replace::Yes) {
        return fail(
            "write-failed",
            say("The SFTP server cannot replace %1 in one step, so it was left as it is.", session.host().describe(to)),
            say("Choose another name, or remove the file first."));
    }
    return moved;
}

Result<void> withNote(Result<void> outcome, const Text& note)
{
    if (!outcome && outcome.error().code == "connection-lost")
        outcome.error().message = sentences({note, outcome.error().message});
    return outcome;
}

} // namespace

RemoteFileSystem::RemoteFileSystem(const SshClient& client)
    : m_host(client.host()), m_connection(client), m_shell(client)
{
}

Result<std::string> RemoteFileSystem::resolve(const std::string& path)
{
    const auto session = m_connection.session(sftp::Connection::Retry::Now);
    if (!session)
        return fail(session.error());
    m_hasLoggedIn = true;
    if (path.starts_with('/'))
        return path;
    const std::string start = path.substr(0, path.find('/'));
    const bool namesUser = start.size() > 1 && start.front() == '~' && (*session)->supports(sftp::kExpandPath);
    // A session starts in the home folder.
    const Reply home =
        (*session)->ask(namesUser ? Request(Verb::Extended, sftp::kExpandPath, start) : Request(Verb::RealPath, "."));
    if (!home)
        return fail(home.asReadError(describe(path)));
    const bool startIsHome = namesUser || start.empty() || start == "~" || start == ".";
    const std::string rest = startIsHome ? path.substr(start.size()) : '/' + path;
    return home.data == "/" && !rest.empty() ? rest : home.data + rest;
}

Result<FileInfo> RemoteFileSystem::info(const std::string& path)
{
    return m_connection.session().and_then([&](const SessionPointer& session) { return examine(*session, path); });
}

Result<std::vector<FileInfo>> RemoteFileSystem::list(const std::string& folder)
{
    return m_connection.session().and_then([&](const SessionPointer& session) { return listFolder(session, folder); });
}

Result<std::string> RemoteFileSystem::canonical(const std::string& path)
{
    return m_connection.session().and_then([&](const SessionPointer& session) { return realPath(*session, path); });
}

Result<std::unique_ptr<ReadableFile>> RemoteFileSystem::open(const std::string& path)
{
    const auto session = m_connection.session();
    auto file = session ? sftp::RemoteFile::open(*session, path) : fail(session.error());
    if (!file)
        return fail(file.error());
    return std::move(*file);
}

Result<bool> RemoteFileSystem::sameContents(const std::string& left, const std::string& right, const Job& job)
{
    const JobScope scope(job);
    const auto first = canonical(left);
    const auto second = canonical(right);
    if (!first || !second)
        return fail(first ? second.error() : first.error());
    if (*first == *second)
        return true;
    // cmp knows two links to one file without reading it.
    const auto compared = m_shell.run({"cmp", *first, *second});
    if (!compared)
        return fail(compared.error());
    if (compared->status > 1) {
        return fail("unreadable", say("Cannot compare %1 with %2: %3", describe(left), right, compared->output),
                    say("Choose a new or empty folder."));
    }
    return compared->status == 0;
}

Result<void> RemoteFileSystem::write(const std::string& path, std::string_view content, Replace replace)
{
    const Text untouched = say("%1 was not changed.", describe(path));
    const auto connected = m_connection.session();
    if (!connected)
        return withNote(fail(connected.error()), untouched);
    Session& session = **connected;
    const std::string temporary =
        path.substr(0, path.rfind('/') + 1) + ".shapewright-" + std::to_string(std::random_device()()) + ".tmp";
    const auto oldTicket = session.send(Request(Verb::LinkStat, path));
    const Reply created = session.ask(Request(Verb::Open, temporary, sftp::kOpenNew, sftp::kNoAttributes));
    Result<void> done = outcomeOfWriting(session, created, path);
    if (done) {
        sftp::Handle file(*connected, created.data);
        if (const Reply old = session.wait(oldTicket); old.attributes.isFile())
            session.send(Request(Verb::SetHandleStat, file.id(), sftp::kModeAttribute, old.attributes.mode & 0777));
        std::vector<Session::Ticket> tickets;
        for (std::uint64_t at = 0; at < content.size(); at += kWriteSize)
            tickets.push_back(session.send(Request(Verb::Write, file.id(), at, content.substr(at, kWriteSize))));
        done = finishFile(file, std::move(tickets), path);
    }
    // Only a file that the server has confirmed whole is moved into place.
    done = done ? withNote(moveFile(session, temporary, path, replace),
                           say("%1 is whole, but may be the old or the new version.", describe(path)))
                : withNote(done, untouched);
    if (!done)
        m_connection.discard(session, temporary);
    return done;
}

Result<CloneMethod> RemoteFileSystem::clone(const std::string& from, const std::string& to, const Job& job)
{
    const JobScope scope(job);
    const auto session = m_connection.session();
    // A cache snapshot holds relative links, which would dangle anywhere else.
    const auto source = session ? realPath(**session, from) : fail(session.error());
    if (!source)
        return fail(source.error());
    if ((*session)->supports(sftp::kHardLink) && (*session)->ask(Request(Verb::Extended, sftp::kHardLink, *source, to)))
        return CloneMethod::HardLink;
    return copy(*session, *source, to, job).map([] { return CloneMethod::Copy; });
}

Result<void> RemoteFileSystem::copy(const SessionPointer& session, const std::string& from, const std::string& to,
                                    const Job& job)
{
    const auto source = sftp::RemoteFile::open(session, from);
    if (!source)
        return fail(source.error());
    const Reply created = session->ask(Request(Verb::Open, to, sftp::kOpenNew, sftp::kNoAttributes));
    Result<void> done = outcomeOfCreating(*session, created, to);
    if (!done)
        return done;
    sftp::Handle file(session, created.data);
    const std::uint64_t size = (*source)->size();
    if (session->supports(sftp::kCopyData)) {
        for (std::uint64_t at = 0; done && at < size; at += kCopyStep) {
            const std::uint64_t length = std::min(kCopyStep, size - at);
            const Request step(Verb::Extended, sftp::kCopyData, (*source)->handle(), at, length, file.id(), at);
            done = outcomeOfWriting(*session, session->ask(step, Patience::Slow), to);
            job.report(at + length, size);
        }
    } else {
        done = copyInShell(from, to, size, job); // OpenSSH before 9.0
    }
    done = done.and_then([&] { return finishFile(file, {}, to); });
    if (!done)
        m_connection.discard(*session, to);
    return done;
}

Result<void> RemoteFileSystem::copyInShell(const std::string& from, const std::string& to, std::uint64_t size,
                                           const Job& job)
{
    const auto copied =
        m_shell.run({"cp", "--", from, to}, [&] { job.report(info(to).value_or(FileInfo()).size, size); });
    if (!copied)
        return fail(copied.error());
    if (copied->status != 0) {
        return fail("write-failed", say("Cannot write %1: %2", describe(to), copied->output),
                    say("Free some space, or choose another disk."));
    }
    return {};
}

Result<void> RemoteFileSystem::makeFolder(const std::string& path)
{
    return m_connection.session().and_then([&](const SessionPointer& session) {
        return outcomeOfCreating(*session, session->ask(Request(Verb::MakeFolder, path, sftp::kNoAttributes)), path);
    });
}

Result<void> RemoteFileSystem::rename(const std::string& from, const std::string& to)
{
    return m_connection.session().and_then(
        [&](const SessionPointer& session) { return moveFile(*session, from, to, Replace::Yes); });
}

// Ctrl+C on a terminal ends ssh too, and what the work had made must still go.
Result<void> RemoteFileSystem::remove(const std::string& path)
{
    return m_connection.session(sftp::Connection::Retry::AfterDrop).and_then([&](const SessionPointer& session) {
        const auto asFile = session->send(Request(Verb::Remove, path), Patience::Cleanup);
        const Reply asFolder = session->ask(Request(Verb::RemoveFolder, path), Patience::Cleanup);
        return outcomeOfWriting(*session, asFolder ? asFolder : session->wait(asFile), path);
    });
}

} // namespace sw
