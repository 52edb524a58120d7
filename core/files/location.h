#pragma once

#include "core/files/filesystem.h"

namespace sw {

/// A path together with the file system that it belongs to.
class Location {
public:
    Location() = default;
    Location(std::shared_ptr<FileSystem> system, std::string path);

    bool isValid() const { return m_system != nullptr; }
    FileSystem& system() const { return *m_system; }
    const std::string& path() const { return m_path; }
    /// As a user would type it.
    std::string text() const { return m_system ? m_system->describe(m_path) : std::string(); }
    std::string name() const;

    /// Another path on the same file system.
    Location withPath(std::string path) const { return {m_system, std::move(path)}; }
    Location parent() const;
    Location operator/(std::string_view child) const;

    Result<FileInfo> info() const { return m_system->info(m_path); }
    /// `FileKind::Missing` also where the path cannot be examined.
    FileKind kind() const;
    Result<Location> canonical() const;
    bool sharesSystemWith(const Location& other) const { return m_system == other.m_system; }
    /// Whether both exist and are one file or folder.
    bool isSameAs(const Location& other) const;

    /// The whole file, refused with `too-large` when it holds more than `limit` bytes.
    Result<std::string> readAll(std::uint64_t limit) const;

private:
    std::shared_ptr<FileSystem> m_system;
    std::string m_path;
};

} // namespace sw
