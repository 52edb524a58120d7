#include "core/storage/ssh/sftpreading.h"

#include "core/base/strings.h"
#include "core/storage/fileerrors.h"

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

FileStamp stampOf(const Attributes& attributes)
{
    return {attributes.size, std::int64_t{attributes.modified} * 1'000'000'000};
}

FileInfo infoOf(std::string name, const Attributes& attributes)
{
    const FileKind kind = attributes.isFile()     ? FileKind::File
                          : attributes.isFolder() ? FileKind::Folder
                                                  : FileKind::Other;
    return {std::move(name), kind, stampOf(attributes)};
}

/// The questions about a symbolic link, asked now and answered later.
class LinkQuery {
public:
    LinkQuery(const Channel& channel, const std::string& path)
        : m_name(path.substr(path.rfind('/') + 1)), m_target(channel.send(Request(Verb::ReadLink, path))),
          m_followed(channel.send(Request(Verb::Stat, path)))
    {
    }

    Result<FileInfo> answer(const Channel& channel) const
    {
        Reply target = channel.wait(m_target);
        const Reply followed = channel.wait(m_followed);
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
Result<std::vector<Name>> readNames(const Channel& channel, const Handle& folder, const std::string& shownPath)
{
    std::vector<Name> names;
    for (std::size_t batch = 4;; batch = std::min(2 * batch, kReadsInFlight)) {
        std::vector<Session::Ticket> tickets(batch);
        std::ranges::generate(tickets, [&] { return channel.send(Request(Verb::ReadFolder, folder.id())); });
        for (const Session::Ticket& ticket : tickets) {
            Reply reply = channel.wait(ticket);
            if (reply.status == Status::EndOfFile)
                return names;
            if (reply.names.empty())
                return fail(reply.asReadError(shownPath));
            std::ranges::move(reply.names, std::back_inserter(names));
        }
    }
}

} // namespace

Result<FileInfo> examine(const Channel& channel, const std::string& path)
{
    const std::string name = path.substr(path.rfind('/') + 1);
    if (!canExist(path))
        return FileInfo{name};
    const auto ticket = channel.send(Request(Verb::LinkStat, path));
    const LinkQuery link(channel, path);
    const Reply own = channel.wait(ticket);
    // The second is how the server says that a name is too long.
    if (own.status == Status::NoSuchFile || own.status == Status::BadMessage)
        return FileInfo{name};
    if (!own)
        return fail(own.asReadError(channel.describe(path)));
    return own.attributes.isLink() ? link.answer(channel) : infoOf(name, own.attributes);
}

Result<std::vector<FileInfo>> listFolder(const Channel& channel, const std::string& folder)
{
    const std::string shownPath = channel.describe(folder);
    const Reply opened = channel.ask(Request(Verb::OpenFolder, folder));
    if (!opened)
        return fail(opened.asReadError(shownPath));
    SW_TRY_VALUE(names, readNames(channel, Handle(channel.session, opened.data), shownPath));

    std::vector<FileInfo> entries;
    std::vector<LinkQuery> links;
    for (Name& name : names) {
        if (name.text == "." || name.text == ".." || contains(name.text, "/"))
            continue;
        if (name.attributes.isLink())
            links.emplace_back(channel, folder + '/' + name.text);
        else
            entries.push_back(infoOf(std::move(name.text), name.attributes));
    }
    for (const LinkQuery& link : links) {
        SW_TRY_VALUE(entry, link.answer(channel));
        entries.push_back(std::move(entry));
    }
    return entries;
}

Result<std::string> realPath(const Channel& channel, const std::string& path)
{
    if (!canExist(path))
        return fail(noSuchPath(channel.describe(path)));
    // The server also resolves a path whose last part is missing.
    const auto exists = channel.send(Request(Verb::Stat, path));
    const Reply resolved = channel.ask(Request(Verb::RealPath, path));
    const Reply found = channel.wait(exists);
    if (!found || !resolved)
        return fail((found ? resolved : found).asReadError(channel.describe(path)));
    return resolved.data;
}

Result<std::unique_ptr<RemoteFile>> RemoteFile::open(const Channel& channel, const std::string& path)
{
    std::string shownPath = channel.describe(path);
    if (!canExist(path))
        return fail(noSuchPath(shownPath));
    // First and alone, since opening a named pipe would block the server for ever.
    const Reply found = channel.ask(Request(Verb::Stat, path));
    if (found && !found.attributes.isFile())
        return fail(notOrdinaryFile(shownPath));
    const Reply opened = found ? channel.ask(Request(Verb::Open, path, kOpenToRead, kNoAttributes)) : found;
    if (!opened)
        return fail(opened.asReadError(shownPath));
    return std::make_unique<RemoteFile>(channel.session, opened.data, std::move(shownPath), stampOf(found.attributes));
}

RemoteFile::RemoteFile(std::shared_ptr<Session> session, std::string handle, std::string shownPath, FileStamp stamp)
    : m_handle(std::move(session), std::move(handle)), m_shownPath(std::move(shownPath)), m_stamp(stamp)
{
}

Result<void> RemoteFile::read(std::uint64_t offset, std::span<char> buffer, const Job& job) const
{
    const Channel channel{m_handle.session(), job.stop};
    std::deque<std::pair<std::span<char>, Session::Ticket>> inFlight;
    const auto request = [&](std::span<char> part) {
        const std::uint64_t from = offset + (part.data() - buffer.data());
        const auto length = static_cast<std::uint32_t>(part.size());
        inFlight.emplace_back(part, channel.send(Request(Verb::Read, handle(), from, length)));
    };
    for (std::span<char> rest = buffer; !rest.empty() || !inFlight.empty();) {
        while (!rest.empty() && inFlight.size() < kReadsInFlight) {
            request(rest.first(std::min(kReadSize, rest.size())));
            rest = rest.subspan(inFlight.back().first.size());
        }
        const std::span<char> part = inFlight.front().first;
        const Reply reply = channel.wait(inFlight.front().second);
        inFlight.pop_front();
        if (reply.status == Status::EndOfFile)
            return fail(fileChanged(m_shownPath));
        if (reply.data.empty() || reply.data.size() > part.size())
            return fail(reply.asReadError(m_shownPath));
        std::ranges::copy(reply.data, part.begin());
        if (reply.data.size() < part.size())
            request(part.subspan(reply.data.size()));
    }
    return {};
}

} // namespace sw::sftp
