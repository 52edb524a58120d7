#pragma once

#include "core/base/finding.h"
#include "core/base/job.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sw {

/// What a path leads to once links are followed.
enum class FileKind { Missing, File, Folder, DanglingLink, Other };

struct FileInfo {
    std::string name;
    FileKind kind = FileKind::Missing;
    std::uint64_t size = 0;
    std::int64_t modified = 0;
    /// Empty unless the path is a symbolic link.
    std::string linkTarget;
};

/// A file open for reading. Several threads may read at once.
class ReadableFile {
public:
    virtual ~ReadableFile() = default;

    /// The size when it was opened.
    virtual std::uint64_t size() const = 0;
    /// Fills all of `buffer`; a file that ends sooner is an error.
    virtual Result<void> read(std::uint64_t offset, std::span<char> buffer) const = 0;
};

enum class Replace { No, Yes };
enum class CloneMethod { Reflink, HardLink, Copy };

/// A place where files live. Paths use `/`, and every call is safe from any thread.
class FileSystem {
public:
    virtual ~FileSystem() = default;

    /// The path as a user would type it.
    virtual std::string describe(const std::string& path) const = 0;
    /// How many files are worth reading at once.
    virtual unsigned parallelReads() const = 0;
    /// Whether reading moves the bytes over a network, so that a large read deserves a warning.
    virtual bool readsUseNetwork() const { return false; }

    /// A path that leads nowhere is `FileKind::Missing`, not an error.
    virtual Result<FileInfo> info(const std::string& path) = 0;
    virtual Result<std::vector<FileInfo>> list(const std::string& folder) = 0;
    /// Absolute, with every link followed.
    virtual Result<std::string> canonical(const std::string& path) = 0;
    virtual Result<std::unique_ptr<ReadableFile>> open(const std::string& path) = 0;
    virtual Result<bool> sameContents(const std::string& left, const std::string& right, const Job& job) = 0;

    /// All or nothing. A symbolic link at `path` is replaced, never followed.
    virtual Result<void> write(const std::string& path, std::string_view content, Replace replace) = 0;
    using Append = std::function<Result<void>(std::string_view)>;
    /// Makes the new file `path` of all that `fill` appends, for content too large to hold. A failure leaves no file.
    virtual Result<void> writeNew(const std::string& path, const std::function<Result<void>(const Append&)>& /*fill*/)
    {
        return fail("write-failed", say("Shapewright cannot write weights to %1.", describe(path)),
                    say("Choose a folder on this machine, or run shapewright-cli on that one."));
    }
    /// Gives the new file `to` the contents of `from` in the cheapest way.
    virtual Result<CloneMethod> clone(const std::string& from, const std::string& to, const Job& job) = 0;
    virtual Result<void> makeFolder(const std::string& path) = 0;
    virtual Result<void> rename(const std::string& from, const std::string& to) = 0;
    /// Removes a file or an empty folder.
    virtual Result<void> remove(const std::string& path) = 0;
};

} // namespace sw
