#include "core/files/location.h"

#include "core/base/numbers.h"

namespace sw {

Location::Location(std::shared_ptr<FileSystem> system, std::string path)
    : m_system(std::move(system)), m_path(std::move(path))
{
    while (m_path.size() > 1 && m_path.back() == '/')
        m_path.pop_back();
}

std::string Location::name() const
{
    return m_path.substr(m_path.rfind('/') + 1);
}

Location Location::parent() const
{
    const std::size_t slash = m_path.rfind('/');
    if (slash == std::string::npos)
        return {m_system, "."};
    return {m_system, m_path.substr(0, std::max<std::size_t>(slash, 1))};
}

Location Location::operator/(std::string_view child) const
{
    if (m_path == ".")
        return {m_system, std::string(child)};
    return {m_system, (m_path == "/" ? m_path : m_path + '/') + std::string(child)};
}

FileKind Location::kind() const
{
    const auto found = info();
    return found ? found->kind : FileKind::Missing;
}

Result<Location> Location::canonical() const
{
    return m_system->canonical(m_path).map([this](const std::string& path) { return Location(m_system, path); });
}

bool Location::isSameAs(const Location& other) const
{
    if (!isValid() || !sharesSystemWith(other))
        return false;
    const auto mine = canonical();
    const auto theirs = other.canonical();
    return mine && theirs && mine->path() == theirs->path();
}

Result<std::string> Location::readAll(std::uint64_t limit) const
{
    const auto file = m_system->open(m_path);
    if (!file)
        return fail(file.error());
    const std::uint64_t size = (*file)->size();
    if (size > limit) {
        return fail(Finding::error("too-large",
                                   say("%1 has %2 bytes, and the limit for this kind of file is %3.", text(),
                                       formatExact(size), formatExact(limit)),
                                   say("Check that it is the file that you meant."))
                        .inFile(text()));
    }
    std::string content(size, '\0');
    if (const auto read = (*file)->read(0, content); !read)
        return fail(read.error());
    return content;
}

} // namespace sw
