#pragma once

#include "core/storage/storage.h"

namespace sw {

/// A path together with the storage that it belongs to.
class Location {
public:
    Location() = default;
    Location(std::shared_ptr<Storage> storage, std::string path);

    bool isValid() const { return m_storage != nullptr; }
    StorageTraits traits() const { return m_storage->traits(); }
    const std::string& path() const { return m_path; }
    /// As a user would type it.
    std::string text() const { return m_storage ? m_storage->describe(m_path) : std::string(); }
    std::string name() const;
    std::string nameForEngines() const { return m_storage->nameForEngines(m_path); }
    /// Another path in the same storage.
    Location withPath(std::string path) const { return {m_storage, std::move(path)}; }
    Location parent() const;
    Location operator/(std::string_view child) const;
    bool sharesStorageWith(const Location& other) const { return m_storage == other.m_storage; }

    Result<FileInfo> info(const Job& job) const { return m_storage->info(m_path, job); }
    /// `FileKind::Missing` also where we may not look; an outage is an error.
    Result<FileKind> kind(const Job& job) const;
    Result<std::vector<FileInfo>> list(const Job& job) const { return m_storage->list(m_path, job); }
    /// Absolute and with every link followed or, if the path leads nowhere, as it is.
    Result<Location> resolved(const Job& job) const;
    /// Whether both exist and are one file or folder.
    Result<bool> isSameAs(const Location& other, const Job& job) const;
    Result<std::unique_ptr<ReadableFile>> open(const Job& job) const { return m_storage->open(m_path, job); }
    /// The whole file, refused with `too-large` when it holds more than `limit` bytes.
    Result<std::string> readAll(std::uint64_t limit, const Job& job) const;

    /// Runs a program on the machine that this path is on.
    Result<ProgramOutcome> run(const Program& program, const Job& job) const { return m_storage->run(program, job); }

    /// Fails with `write-failed` in a read-only storage.
    Result<WritableStorage*> writable() const;
    Result<void> write(std::string_view content, Replace replace, const Job& job) const;
    /// Gives `take` the whole file, some megabytes at a time, and reports the bytes.
    Result<void> stream(const WritableStorage::Append& take, const Job& job) const;
    /// Copies it so into a new file of any storage.
    Result<void> streamTo(WritableStorage& storage, const std::string& path, const Job& job) const;

private:
    std::shared_ptr<Storage> m_storage;
    std::string m_path;
};

} // namespace sw
