#include "core/storage/location.h"

#include "core/base/numbers.h"
#include "core/storage/fileerrors.h"
#include <random>

namespace sw {

Location::Location(std::shared_ptr<Storage> storage, std::string path)
    : m_storage(std::move(storage)), m_path(std::move(path))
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
        return {m_storage, "."};
    return {m_storage, m_path.substr(0, std::max<std::size_t>(slash, 1))};
}

Location Location::operator/(std::string_view child) const
{
    if (m_path == ".")
        return {m_storage, std::string(child)};
    return {m_storage, (m_path == "/" ? m_path : m_path + '/') + std::string(child)};
}

Result<FileKind> Location::kind(const Job& job) const
{
    return orIfUnusable(info(job)).map(&FileInfo::kind);
}

Result<Location> Location::resolved(const Job& job) const
{
    return orIfUnusable(m_storage->canonical(m_path, job), m_path).map([this](auto path) { return withPath(path); });
}

Result<bool> Location::isSameAs(const Location& other, const Job& job) const
{
    if (!isValid() || !sharesStorageWith(other))
        return false;
    SW_TRY_VALUE(mine, orIfUnusable(m_storage->canonical(m_path, job)));
    SW_TRY_VALUE(theirs, orIfUnusable(m_storage->canonical(other.m_path, job)));
    return !mine.empty() && mine == theirs;
}

Result<std::string> Location::readAll(std::uint64_t limit, const Job& job) const
{
    SW_TRY_VALUE(file, open(job));
    const std::uint64_t size = file->size();
    if (size > limit) {
        return fail(Finding::error(Code::TooLarge,
                                   say("%1 has %2 bytes, and the limit for this kind of file is %3.", text(),
                                       formatExact(size), formatExact(limit)),
                                   say("Check that it is the file that you meant."))
                        .inFile(text()));
    }
    std::string content(size, '\0');
    SW_TRY(file->read(0, content, job));
    return content;
}

Result<WritableStorage*> Location::writable() const
{
    if (WritableStorage* storage = m_storage->writable())
        return storage;
    return fail(writeError(text(), std::make_error_code(std::errc::read_only_file_system)));
}

Result<void> Location::write(std::string_view content, Replace replace, const Job& job) const
{
    return writable().and_then([&](WritableStorage* storage) { return storage->write(m_path, content, replace, job); });
}

Result<void> Location::stream(const WritableStorage::Append& take, const Job& job) const
{
    constexpr std::uint64_t kChunkBytes = std::uint64_t{32} << 20;
    SW_TRY_VALUE(source, open(job));
    std::string chunk;
    for (std::uint64_t at = 0; at < source->size(); at += chunk.size()) {
        chunk.resize(std::min(kChunkBytes, source->size() - at));
        SW_TRY(job.cancelled() ? fail(cancellation()) : source->read(at, chunk, job));
        SW_TRY(take(chunk));
        job.report(at, source->size());
    }
    return {};
}

Result<void> Location::streamTo(WritableStorage& storage, const std::string& path, const Job& job) const
{
    return storage.writeNew(
        path, [&](const auto& append) { return stream(append, job); }, kUsualPermissions);
}

Result<ProgramOutcome> Storage::run(const Program& /*program*/, const Job& /*job*/)
{
    return fail(Code::NoShell, say("No program can be run at %1.", describe({})),
                say("Give a path on this machine or on an SSH host."));
}

std::size_t passLines(const Program& program, std::string_view output, std::size_t start)
{
    for (std::size_t end = 0; program.onLine && (end = output.find('\n', start)) != std::string_view::npos;
         start = end + 1)
        program.onLine(output.substr(start, end - start));
    return start;
}

std::string temporaryPathBeside(const std::string& path)
{
    return path.substr(0, path.rfind('/') + 1) + ".shapewright-" + std::to_string(std::random_device()()) + ".tmp";
}

} // namespace sw
