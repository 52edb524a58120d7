#include "core/remote/sftpreading.h"

#include "core/base/strings.h"
#include "core/files/fileerrors.h"

#include <algorithm>
#include <deque>

namespace sw::sftp {

namespace {

/// Every OpenSSH server fills a read of this size.
constexpr std::size_t kReadSize = std::size_t{64} << 10;
/// Together they fill the 2 MiB window of an SSH channel.
constexpr std::size_t kReadsInFlight = 32;
constexpr std::size_t kMaxPathBytes = 4096;

/// A path from an index file may be anything, and the server ends the session at one that it cannot parse.
bool canExist(const std::string& path)
{
    return path.size() < kMaxPathBytes && path.find('\0') == std::string::npos;
}

FileInfo infoOf(std::string name, const Attributes& attributes)
{
    const FileKind kind = attributes.isFile()     ? FileKind::File
                          : attributes.isFolder() ? FileKind::Folder
                                                  : FileKind::Other;
    return {std::move(name), kind, attributes.size, attributes.modified};
}

/// The questions about a symbolic link, asked now and answered later.
class LinkQuery {
public:
    LinkQuery(Session& session, const std::string& path)
        : m_name(path.substr(path.rfind('/') + 1)), m_target(session.send(Request(Verb::ReadLink, path))),
          m_followed(session.send(Request(Verb::Stat, path)))
    {
    }

    Result<FileInfo> answer(Session& session) const
    {
        Reply target = session.wait(m_target);
        const Reply followed = session.wait(m_followed);
        if (followed.interruption)
            return fail(*followed.interruption);
        FileInfo info = infoOf(m_name, followed.attributes);
        info.linkTarget = std::move(target.data);
        // A target that exists but is closed to us fails later, with its own cause.
        if (!followed)
            info.kind = followed.status == Status::PermissionDenied ? FileKind::File : FileKind::DanglingLink;
        return info;
    }

private:
    std::string m_name;
    Session::Ticket m_target;
    Session::Ticket m_followed;
};

/// A reply holds up to 100 names, and only asking past the end shows that there are no more.
Result<std::vector<Name>> readNames(const Handle& folder, const std::string& shownPath)
{
    Session& session = folder.session();
    std::vector<Name> names;
    for (std::size_t batch = 4;; batch = std::min(2 * batch, kReadsInFlight)) {
        std::vector<Session::Ticket> tickets(batch);
        std::ranges::generate(tickets, [&] { return session.send(Request(Verb::ReadFolder, folder.id())); });
        for (const Session::Ticket& ticket : tickets) {
            Reply reply = session.wait(ticket);
            if (reply.status == Status::EndOfFile)
                return names;
            if (reply.names.empty())
                return fail(reply.asReadError(shownPath));
            std::ranges::move(reply.names, std::back_inserter(names));
        }
    }
}

} // namespace

Result<FileInfo> examine(Session& session, const std::string& path)
{
    const std::string name = path.substr(path.rfind('/') + 1);
    if (!canExist(path))
        return FileInfo{name};
    const auto ticket = session.send(Request(Verb::LinkStat, path));
    const LinkQuery link(session, path);
    const Reply own = session.wait(ticket);
    // The second is how the server says that a name is too long.
    if (own.status == Status::NoSuchFile || own.status == Status::BadMessage)
        return FileInfo{name};
    if (!own)
        return fail(own.asReadError(session.host().describe(path)));
    return own.attributes.isLink() ? link.answer(session) : infoOf(name, own.attributes);
}

Result<std::vector<FileInfo>> listFolder(const std::shared_ptr<Session>& session, const std::string& folder)
{
    const std::string shownPath = session->host().describe(folder);
    const Reply opened = session->ask(Request(Verb::OpenFolder, folder));
    if (!opened)
        return fail(opened.asReadError(shownPath));
    auto names = readNames(Handle(session, opened.data), shownPath);
    if (!names)
        return fail(names.error());

    std::vector<FileInfo> entries;
    std::vector<LinkQuery> links;
    for (Name& name : *names) {
        if (name.text == "." || name.text == ".." || contains(name.text, "/"))
            continue;
        if (name.attributes.isLink())
            links.emplace_back(*session, folder + '/' + name.text);
        else
            entries.push_back(infoOf(std::move(name.text), name.attributes));
    }
    for (const LinkQuery& link : links) {
        auto entry = link.answer(*session);
        if (!entry)
            return fail(entry.error());
        entries.push_back(std::move(*entry));
    }
    return entries;
}

Result<std::string> realPath(Session& session, const std::string& path)
{
    if (!canExist(path))
        return fail(noSuchPath(session.host().describe(path)));
    // The server also resolves a path whose last part is missing.
    const auto exists = session.send(Request(Verb::Stat, path));
    const Reply resolved = session.ask(Request(Verb::RealPath, path));
    const Reply found = session.wait(exists);
    if (!found || !resolved)
        return fail((found ? resolved : found).asReadError(session.host().describe(path)));
    return resolved.data;
}

Result<std::unique_ptr<RemoteFile>> RemoteFile::open(const std::shared_ptr<Session>& session, const std::string& path)
{
    std::string shownPath = session->host().describe(path);
    if (!canExist(path))
        return fail(noSuchPath(shownPath));
    // First and alone, since opening a named pipe would block the server for ever.
    const Reply found = session->ask(Request(Verb::Stat, path));
    if (found && !found.attributes.isFile())
        return fail(notOrdinaryFile(shownPath));
    const Reply opened = found ? session->ask(Request(Verb::Open, path, kOpenToRead, kNoAttributes)) : found;
    if (!opened)
        return fail(opened.asReadError(shownPath));
    return std::make_unique<RemoteFile>(session, opened.data, std::move(shownPath), found.attributes.size);
}

RemoteFile::RemoteFile(std::shared_ptr<Session> session, std::string handle, std::string shownPath, std::uint64_t size)
    : m_handle(std::move(session), std::move(handle)), m_shownPath(std::move(shownPath)), m_size(size)
{
}

Result<void> RemoteFile::read(std::uint64_t offset, std::span<char> buffer) const
{
    Session& session = m_handle.session();
    std::deque<std::pair<std::span<char>, Session::Ticket>> inFlight;
    const auto request = [&](std::span<char> part) {
        const std::uint64_t from = offset + (part.data() - buffer.data());
        const auto length = static_cast<std::uint32_t>(part.size());
        inFlight.emplace_back(part, session.send(Request(Verb::Read, handle(), from, length)));
    };
    for (std::span<char> rest = buffer; !rest.empty() || !inFlight.empty();) {
        while (!rest.empty() && inFlight.size() < kReadsInFlight) {
            request(rest.first(std::min(kReadSize, rest.size())));
            rest = rest.subspan(inFlight.back().first.size());
        }
        const std::span<char> part = inFlight.front().first;
        const Reply reply = session.wait(inFlight.front().second);
        inFlight.pop_front();
        if (reply.status == Status::EndOfFile)
            return fail(fileShrank(m_shownPath));
        if (reply.data.empty() || reply.data.size() > part.size())
            return fail(reply.asReadError(m_shownPath));
        std::ranges::copy(reply.data, part.begin());
        if (reply.data.size() < part.size())
            request(part.subspan(reply.data.size()));
    }
    return {};
}

} // namespace sw::sftp
