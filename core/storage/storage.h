#pragma once

#include "core/base/job.h"

#include <memory>
#include <span>

namespace sw {

/// What a path leads to once links are followed.
enum class FileKind { Missing, File, Folder, DanglingLink, Other };

/// Tells one version of a file from the next.
struct FileStamp {
    std::uint64_t size = 0;
    /// In nanoseconds since 1970.
    std::int64_t modified = 0;

    bool operator==(const FileStamp&) const = default;
};

/// Before the umask.
constexpr unsigned kUsualPermissions = 0666;

struct FileInfo {
    std::string name;
    FileKind kind = FileKind::Missing;
    FileStamp stamp;
    /// Empty unless the path is a symbolic link.
    std::string linkTarget;
    /// Who may read and write it, as `chmod` counts.
    unsigned permissions = kUsualPermissions;
    /// Empty unless the storage's listing gives it.
    std::string sha256;
};

/// A file open for reading. Several threads may read at once.
class ReadableFile {
public:
    virtual ~ReadableFile() = default;

    /// As the file was when it was opened.
    virtual FileStamp stamp() const = 0;
    std::uint64_t size() const { return stamp().size; }
    /// Fills all of `buffer`; a file that ends sooner is an error.
    virtual Result<void> read(std::uint64_t offset, std::span<char> buffer, const Job& job) const = 0;
};

/// What code above may know about a kind of storage.
struct StorageTraits {
    /// Its paths are this machine's own, so the system can watch them.
    bool isLocal = false;
    /// Reads cross a network, so a large one deserves a warning.
    bool usesNetwork = false;
    /// Its paths are another machine's, where engines must then run.
    bool isOnAnotherHost = false;
    /// It is a model on the Hub: read-only, and known to engines by its name.
    bool isHub = false;
    /// It has no tensor data.
    bool hasOnlyHeaders = false;
    /// How many reads are worth having in progress at once.
    unsigned parallelReads = 1;
};

enum class Replace { No, Yes };
enum class CloneMethod { Reflink, HardLink, Copy };

/// The changes that a storage allows. The calls without a job are short, and must also work after a cancellation.
class WritableStorage {
public:
    using Append = std::function<Result<void>(std::string_view)>;
    using Fill = std::function<Result<void>(const Append&)>;

    virtual ~WritableStorage() = default;

    /// All or nothing. A symbolic link at `path` is replaced, never followed.
    virtual Result<void> write(const std::string& path, std::string_view content, Replace replace, const Job& job) = 0;
    /// Makes the new file `path` of all that `fill` appends, for content too large to hold. A failure leaves no file.
    virtual Result<void> writeNew(const std::string& path, const Fill& fill, unsigned permissions) = 0;
    /// Gives the new file `to` the contents of `from` in the cheapest way.
    virtual Result<CloneMethod> clone(const std::string& from, const std::string& to, const Job& job) = 0;
    /// Whether a clone would be needless.
    virtual Result<bool> sameContents(const std::string& left, const std::string& right, const Job& job) = 0;
    virtual Result<void> makeFolder(const std::string& path) = 0;
    /// Fails with `file-exists` if `to` is taken.
    virtual Result<void> rename(const std::string& from, const std::string& to) = 0;
    /// Removes a file or an empty folder.
    virtual Result<void> remove(const std::string& path) = 0;
};

/// A program from the PATH of the machine that holds a storage.
struct Program {
    std::vector<std::string> words;
    std::string input;
    /// Gets each line of its output as it comes.
    std::function<void(std::string_view line)> onLine;
    std::function<void()> whileWaiting;
    /// `NAME=value`, for variables that its environment lacks. A value is one plain word.
    std::vector<std::string> defaults;
};

struct ProgramOutcome {
    /// As a shell gives it: `kNotFound` if it cannot be started, and more after a signal.
    int status = 0;
    /// Its standard error, and perhaps its output too, made printable.
    std::string output;

    static constexpr int kNotFound = 127;
    static constexpr int kKilled = 137;
};

/// A place where files live. Paths use `/`, and every call is safe from any thread. A storage that cannot answer
/// fails with a code of `Topic::Outage`, and never says that the file is missing.
class Storage {
public:
    virtual ~Storage() = default;

    virtual StorageTraits traits() const = 0;
    /// The path as a user would type it.
    virtual std::string describe(const std::string& path) const = 0;
    /// An absolute path as an engine on the storage's machine takes it.
    virtual std::string nameForEngines(const std::string& path) const { return path; }
    /// A path that leads nowhere is `FileKind::Missing`, not an error.
    virtual Result<FileInfo> info(const std::string& path, const Job& job) = 0;
    /// A storage without listings fails with `unreadable`. Its files can still be opened by name.
    virtual Result<std::vector<FileInfo>> list(const std::string& folder, const Job& job) = 0;
    /// Absolute, with every link followed.
    virtual Result<std::string> canonical(const std::string& path, const Job& job) = 0;
    virtual Result<std::unique_ptr<ReadableFile>> open(const std::string& path, const Job& job) = 0;
    /// Null if it is read-only.
    virtual WritableStorage* writable() { return nullptr; }
    /// Cancelling the job ends the program. It fails with `no-shell` where programs cannot be run.
    virtual Result<ProgramOutcome> run(const Program& program, const Job& job);
};

/// Gives `onLine` each whole line of `output` from `start` on, and returns where the rest starts.
std::size_t passLines(const Program& program, std::string_view output, std::size_t start);

/// A name beside `path` that no other writer will choose.
std::string temporaryPathBeside(const std::string& path);

} // namespace sw
