#include "tests/support/memorystorage.h"

#include "core/storage/fileerrors.h"

#include <algorithm>

namespace sw::test {

class MemoryStorage::OpenFile final : public ReadableFile {
public:
    explicit OpenFile(Entry entry) : m_entry(std::move(entry)) {}

    FileStamp stamp() const override { return {m_entry.size}; }

    Result<void> read(std::uint64_t offset, std::span<char> buffer, const Job& /*job*/) const override
    {
        if (offset > size() || buffer.size() > size() - offset)
            return fail(fileChanged("a file in memory"));
        const std::size_t stored =
            offset < m_entry.start->size() ? m_entry.start->copy(buffer.data(), buffer.size(), offset) : 0;
        std::ranges::fill(buffer.subspan(stored), '\0');
        return {};
    }

private:
    Entry m_entry;
};

Result<MemoryStorage::Entry> MemoryStorage::find(const std::string& path)
{
    const std::lock_guard lock(m_mutex);
    const auto found = m_entries.find(path);
    if (found == m_entries.end())
        return fail(noSuchPath(path));
    return found->second;
}

void MemoryStorage::add(const std::string& path, Entry entry)
{
    const std::lock_guard lock(m_mutex);
    m_entries[path] = std::move(entry);
    for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;)
        m_entries.try_emplace(path.substr(0, slash));
}

void MemoryStorage::put(const std::string& path, std::string start, std::uint64_t size)
{
    size = std::max<std::uint64_t>(size, start.size());
    add(path, {std::make_shared<const std::string>(std::move(start)), size});
}

Result<FileInfo> MemoryStorage::info(const std::string& path, const Job& /*job*/)
{
    FileInfo result{.name = path.substr(path.rfind('/') + 1)};
    if (const auto entry = find(path)) {
        result.kind = entry->start ? FileKind::File : FileKind::Folder;
        result.stamp.size = entry->size;
    }
    return result;
}

Result<std::vector<FileInfo>> MemoryStorage::list(const std::string& folder, const Job& /*job*/)
{
    if (const auto entry = find(folder); !entry)
        return fail(entry.error());
    const std::lock_guard lock(m_mutex);
    std::vector<FileInfo> children;
    for (const auto& [path, entry] : m_entries) {
        if (path.starts_with(folder) && path.rfind('/') == folder.size())
            children.push_back(
                {path.substr(folder.size() + 1), entry.start ? FileKind::File : FileKind::Folder, {entry.size}});
    }
    return children;
}

Result<std::string> MemoryStorage::canonical(const std::string& path, const Job& /*job*/)
{
    return find(path).map([&](const Entry&) { return path; });
}

Result<std::unique_ptr<ReadableFile>> MemoryStorage::open(const std::string& path, const Job& /*job*/)
{
    return find(path).and_then([&](const Entry& entry) -> Result<std::unique_ptr<ReadableFile>> {
        if (!entry.start)
            return fail(notOrdinaryFile(path));
        return std::make_unique<OpenFile>(entry);
    });
}

Result<bool> MemoryStorage::sameContents(const std::string& left, const std::string& right, const Job& /*job*/)
{
    const auto first = find(left);
    const auto second = find(right);
    return first && second && first->start && second->start && *first->start == *second->start &&
           first->size == second->size;
}

Result<void> MemoryStorage::write(const std::string& path, std::string_view content, Replace replace,
                                  const Job& /*job*/)
{
    if (replace == Replace::No && find(path))
        return fail(fileExists(path));
    put(path, std::string(content));
    return {};
}

Result<void> MemoryStorage::writeNew(const std::string& path, const Fill& fill, unsigned /*permissions*/)
{
    std::string content;
    const auto append = [&](std::string_view bytes) {
        content += bytes;
        return Result<void>();
    };
    return fill(append).and_then([&] { return write(path, content, Replace::No, {}); });
}

Result<CloneMethod> MemoryStorage::clone(const std::string& from, const std::string& to, const Job& /*job*/)
{
    if (find(to))
        return fail(fileExists(to));
    return find(from).map([&](const Entry& entry) {
        add(to, entry);
        return CloneMethod::HardLink;
    });
}

Result<void> MemoryStorage::makeFolder(const std::string& path)
{
    if (find(path))
        return fail(fileExists(path));
    add(path, {});
    return {};
}

Result<void> MemoryStorage::rename(const std::string& from, const std::string& to)
{
    return clone(from, to, {}).and_then([&](CloneMethod) { return remove(from); });
}

Result<void> MemoryStorage::remove(const std::string& path)
{
    const std::lock_guard lock(m_mutex);
    const auto child = m_entries.lower_bound(path + '/');
    if (child != m_entries.end() && child->first.starts_with(path + '/'))
        return fail(writeError(path, std::make_error_code(std::errc::directory_not_empty)));
    if (m_entries.erase(path) == 0)
        return fail(noSuchPath(path));
    return {};
}

} // namespace sw::test
