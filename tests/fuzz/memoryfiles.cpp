#include "tests/fuzz/memoryfiles.h"

#include "core/files/fileerrors.h"

#include <algorithm>

namespace sw::test {

class MemoryFiles::OpenFile final : public ReadableFile {
public:
    explicit OpenFile(Entry entry) : m_entry(std::move(entry)) {}

    std::uint64_t size() const override { return m_entry.size; }

    Result<void> read(std::uint64_t offset, std::span<char> buffer) const override
    {
        if (offset > size() || buffer.size() > size() - offset)
            return fail(fileShrank("a file in memory"));
        const std::size_t stored =
            offset < m_entry.start->size() ? m_entry.start->copy(buffer.data(), buffer.size(), offset) : 0;
        std::ranges::fill(buffer.subspan(stored), '\0');
        return {};
    }

private:
    Entry m_entry;
};

Result<MemoryFiles::Entry> MemoryFiles::find(const std::string& path)
{
    const std::lock_guard lock(m_mutex);
    const auto found = m_entries.find(path);
    if (found == m_entries.end())
        return fail(noSuchPath(path));
    return found->second;
}

void MemoryFiles::add(const std::string& path, Entry entry)
{
    const std::lock_guard lock(m_mutex);
    m_entries[path] = std::move(entry);
    for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;)
        m_entries.try_emplace(path.substr(0, slash));
}

void MemoryFiles::put(const std::string& path, std::string start, std::uint64_t size)
{
    size = std::max<std::uint64_t>(size, start.size());
    add(path, {std::make_shared<const std::string>(std::move(start)), size});
}

Result<FileInfo> MemoryFiles::info(const std::string& path)
{
    FileInfo result{.name = path.substr(path.rfind('/') + 1)};
    if (const auto entry = find(path)) {
        result.kind = entry->start ? FileKind::File : FileKind::Folder;
        result.size = entry->size;
    }
    return result;
}

Result<std::vector<FileInfo>> MemoryFiles::list(const std::string& folder)
{
    if (const auto entry = find(folder); !entry)
        return fail(entry.error());
    const std::lock_guard lock(m_mutex);
    std::vector<FileInfo> children;
    for (const auto& [path, entry] : m_entries) {
        if (path.starts_with(folder) && path.rfind('/') == folder.size())
            children.push_back(
                {path.substr(folder.size() + 1), entry.start ? FileKind::File : FileKind::Folder, entry.size});
    }
    return children;
}

Result<std::string> MemoryFiles::canonical(const std::string& path)
{
    return find(path).map([&](const Entry&) { return path; });
}

Result<std::unique_ptr<ReadableFile>> MemoryFiles::open(const std::string& path)
{
    return find(path).and_then([&](const Entry& entry) -> Result<std::unique_ptr<ReadableFile>> {
        if (!entry.start)
            return fail(notOrdinaryFile(path));
        return std::make_unique<OpenFile>(entry);
    });
}

Result<bool> MemoryFiles::sameContents(const std::string& left, const std::string& right, const Job& /*job*/)
{
    const auto first = find(left);
    const auto second = find(right);
    return first && second && first->start && second->start && *first->start == *second->start &&
           first->size == second->size;
}

Result<void> MemoryFiles::write(const std::string& path, std::string_view content, Replace replace)
{
    if (replace == Replace::No && find(path))
        return fail(fileExists(path));
    put(path, std::string(content));
    return {};
}

Result<void> MemoryFiles::writeNew(const std::string& path, const std::function<Result<void>(const Append&)>& fill)
{
    std::string content;
    const auto append = [&](std::string_view bytes) {
        content += bytes;
        return Result<void>();
    };
    return fill(append).and_then([&] { return write(path, content, Replace::No); });
}

Result<CloneMethod> MemoryFiles::clone(const std::string& from, const std::string& to, const Job& /*job*/)
{
    return find(from).map([&](const Entry& entry) {
        add(to, entry);
        return CloneMethod::HardLink;
    });
}

Result<void> MemoryFiles::makeFolder(const std::string& path)
{
    add(path, {});
    return {};
}

Result<void> MemoryFiles::rename(const std::string& from, const std::string& to)
{
    return clone(from, to, {}).and_then([&](CloneMethod) { return remove(from); });
}

Result<void> MemoryFiles::remove(const std::string& path)
{
    const std::lock_guard lock(m_mutex);
    if (m_entries.erase(path) == 0)
        return fail(noSuchPath(path));
    return {};
}

} // namespace sw::test
