#include "core/storage/local/localstorage.h"

#include "core/base/system/system.h"
#include "core/storage/fileerrors.h"
#include "core/storage/local/localprogram.h"

#include <algorithm>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/fs.h>
#include <sys/ioctl.h>
#endif

namespace sw {

namespace {

constexpr std::size_t kCopyChunk = std::size_t{4} << 20;

std::error_code lastError()
{
    return {errno, std::generic_category()};
}

class Descriptor {
public:
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor()
    {
        if (m_number >= 0)
            ::close(m_number);
    }

    explicit operator bool() const { return m_number >= 0; }
    int get() const { return m_number; }

    bool writeAll(std::string_view bytes) const
    {
        while (!bytes.empty()) {
            const ssize_t written = ::write(m_number, bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR)
                return false;
            bytes.remove_prefix(std::max<ssize_t>(written, 0));
        }
        return true;
    }

private:
    int m_number;
};

Descriptor createNew(const std::string& path, unsigned permissions = kUsualPermissions)
{
    return Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
}

FileStamp stampOf(const struct stat& status)
{
    return {static_cast<std::uint64_t>(status.st_size), status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

class LocalFile final : public ReadableFile {
public:
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    explicit LocalFile(std::string path)
        : m_path(std::move(path)), m_descriptor(::open(m_path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))
    {
    }

    Result<void> examine()
    {
        struct stat status {};
        if (!m_descriptor || ::fstat(m_descriptor.get(), &status) != 0)
            return fail(readError(m_path, lastError()));
        if (!S_ISREG(status.st_mode))
            return fail(notOrdinaryFile(m_path));
        m_stamp = stampOf(status);
        m_permissions = status.st_mode & kUsualPermissions;
        return {};
    }

    int descriptor() const { return m_descriptor.get(); }
    unsigned permissions() const { return m_permissions; }
    FileStamp stamp() const override { return m_stamp; }

    Result<void> read(std::uint64_t offset, std::span<char> buffer, const Job& /*job*/) const override
    {
        while (!buffer.empty()) {
            const ssize_t count = ::pread(descriptor(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
            if (count < 0 && errno == EINTR)
                continue;
            if (count <= 0)
                return fail(count == 0 ? fileChanged(m_path) : readError(m_path, lastError()));
            offset += count;
            buffer = buffer.subspan(count);
        }
        return {};
    }

private:
    std::string m_path;
    Descriptor m_descriptor;
    FileStamp m_stamp;
    unsigned m_permissions = 0;
};

/// Hands `use` the whole file a chunk at a time, for as long as it returns true.
Result<bool> forEachChunk(const ReadableFile& file, const Job& job,
                          const std::function<Result<bool>(std::uint64_t, std::string_view)>& use)
{
    std::string chunk;
    for (std::uint64_t offset = 0; offset < file.size(); offset += chunk.size()) {
        if (job.cancelled())
            return fail(cancellation());
        chunk.resize(std::min<std::uint64_t>(kCopyChunk, file.size() - offset));
        auto goOn = file.read(offset, chunk, job).and_then([&] { return use(offset, chunk); });
        if (!goOn || !*goOn)
            return goOn;
        job.report(offset + chunk.size(), file.size());
    }
    return true;
}

bool reflink([[maybe_unused]] const LocalFile& source, [[maybe_unused]] const std::string& to)
{
#ifdef FICLONE
    if (const Descriptor copy = createNew(to, source.permissions())) {
        if (::ioctl(copy.get(), FICLONE, source.descriptor()) == 0)
            return true;
        ::unlink(to.c_str());
    }
#endif
    return false;
}

/// Moves `temporary` to `path`, failing if that exists. link() makes the test and the move one step.
bool moveToFreeName(const std::string& temporary, const std::string& path)
{
    if (::link(temporary.c_str(), path.c_str()) == 0) {
        ::unlink(temporary.c_str());
        return true;
    }
    struct stat status {};
    if (::lstat(path.c_str(), &status) == 0) {
        errno = EEXIST;
        return false;
    }
    return ::rename(temporary.c_str(), path.c_str()) == 0;
}

class LocalStorage final : public Storage, public WritableStorage {
public:
    std::string describe(const std::string& path) const override { return path; }
    StorageTraits traits() const override { return {.isLocal = true, .parallelReads = m_cores}; }
    WritableStorage* writable() override { return this; }
    Result<ProgramOutcome> run(const Program& program, const Job& job) override { return runLocally(program, job); }

    Result<FileInfo> info(const std::string& path, const Job& /*job*/) override
    {
        FileInfo result{.name = path.substr(path.rfind('/') + 1)};
        struct stat status {};
        if (::lstat(path.c_str(), &status) != 0) {
            if (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG)
                return result;
            return fail(readError(path, lastError()));
        }
        if (S_ISLNK(status.st_mode)) {
            std::error_code ignored;
            result.linkTarget = std::filesystem::read_symlink(path, ignored).string();
            if (::stat(path.c_str(), &status) != 0) {
                // A target that exists but is closed to us fails later, with its own cause.
                result.kind = errno == EACCES ? FileKind::File : FileKind::DanglingLink;
                return result;
            }
        }
        result.kind = S_ISREG(status.st_mode)   ? FileKind::File
                      : S_ISDIR(status.st_mode) ? FileKind::Folder
                                                : FileKind::Other;
        result.stamp = stampOf(status);
        result.permissions = status.st_mode & kUsualPermissions;
        return result;
    }

    Result<std::vector<FileInfo>> list(const std::string& folder, const Job& job) override
    {
        std::vector<FileInfo> entries;
        std::error_code error;
        for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
            SW_TRY_VALUE(entry, info(at->path().string(), job));
            entries.push_back(std::move(entry));
        }
        if (error)
            return fail(readError(folder, error));
        return entries;
    }

    Result<std::string> canonical(const std::string& path, const Job& /*job*/) override
    {
        std::error_code error;
        std::string result = std::filesystem::canonical(path, error).string();
        if (error)
            return fail(readError(path, error));
        return result;
    }

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path, const Job& /*job*/) override
    {
        auto file = std::make_unique<LocalFile>(path);
        SW_TRY(file->examine());
        return file;
    }

    Result<bool> sameContents(const std::string& left, const std::string& right, const Job& job) override
    {
        if (std::error_code ignored; std::filesystem::equivalent(left, right, ignored))
            return true;
        SW_TRY_VALUE(first, open(left, job));
        SW_TRY_VALUE(second, open(right, job));
        if (first->size() != second->size())
            return false;
        std::string other;
        return forEachChunk(*first, job, [&](std::uint64_t offset, std::string_view chunk) {
            other.resize(chunk.size());
            return second->read(offset, other, job).map([&] { return chunk == other; });
        });
    }

    Result<void> write(const std::string& path, std::string_view content, Replace replace, const Job& /*job*/) override
    {
        const std::string temporary = temporaryPathBeside(path);
        const Descriptor file = createNew(temporary);
        if (!file)
            return fail(writeError(path, lastError()));
        if (struct stat old{}; ::lstat(path.c_str(), &old) == 0 && S_ISREG(old.st_mode)) {
            // Only root may give a file away. For anyone else, the group is what can be kept.
            if (::fchown(file.get(), old.st_uid, old.st_gid) != 0)
                std::ignore = ::fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
            ::fchmod(file.get(), old.st_mode & 0777);
        }
        const bool done = file.writeAll(content) && ::fsync(file.get()) == 0 &&
                          (replace == Replace::Yes ? ::rename(temporary.c_str(), path.c_str()) == 0
                                                   : moveToFreeName(temporary, path));
        const std::error_code error = lastError();
        ::unlink(temporary.c_str());
        if (!done)
            return fail(writeError(path, error));
        return {};
    }

    Result<void> writeNew(const std::string& path, const Fill& fill, unsigned permissions) override
    {
        const Descriptor file = createNew(path, permissions);
        if (!file)
            return fail(writeError(path, lastError()));
        auto written = fill([&](std::string_view bytes) { return outcome(file.writeAll(bytes) ? 0 : -1, path); });
        if (written)
            written = outcome(::fsync(file.get()), path);
        if (!written)
            ::unlink(path.c_str());
        return written;
    }

    Result<CloneMethod> clone(const std::string& from, const std::string& to, const Job& job) override
    {
        LocalFile source(from);
        SW_TRY(source.examine());
        if (reflink(source, to))
            return CloneMethod::Reflink;
        // A cache snapshot holds relative links, which would dangle anywhere else.
        if (::linkat(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), AT_SYMLINK_FOLLOW) == 0)
            return CloneMethod::HardLink;
        const auto copy = [&](const Append& append) {
            const auto put = [&](std::uint64_t, std::string_view chunk) {
                return append(chunk).map([] { return true; });
            };
            return forEachChunk(source, job, put).map([](bool) {});
        };
        return writeNew(to, copy, source.permissions()).map([] { return CloneMethod::Copy; });
    }

    Result<void> makeFolder(const std::string& path) override { return outcome(::mkdir(path.c_str(), 0777), path); }
    Result<void> remove(const std::string& path) override { return outcome(::remove(path.c_str()), path); }
    Result<void> rename(const std::string& from, const std::string& to) override
    {
        return outcome(moveToFreeName(from, to) ? 0 : -1, to);
    }

private:
    static Result<void> outcome(int status, const std::string& path)
    {
        if (status != 0)
            return fail(writeError(path, lastError()));
        return {};
    }

    const unsigned m_cores = std::min(coreCount(), 16U);
};

struct LocalScheme final : Scheme {
    bool claims(const std::string& /*path*/) const override { return true; }
    StorageTraits traits() const override { return localFile({}).traits(); }
    Result<Location> locate(const std::string& path, const Job& /*job*/) override
    {
        // A shell leaves the ~ of --target=~/x as it is.
        return localFile(withHomeExpanded(path));
    }
};

} // namespace

std::shared_ptr<Scheme> localScheme()
{
    return std::make_shared<LocalScheme>();
}

Location localFile(std::string path)
{
    static const auto storage = std::make_shared<LocalStorage>();
    return {storage, std::move(path)};
}

Location userConfigFolder()
{
    if (const std::string folder = environmentValue("XDG_CONFIG_HOME"); !folder.empty())
        return localFile(folder) / "shapewright";
    return localFile(homeFolder() + "/.config/shapewright");
}

} // namespace sw
