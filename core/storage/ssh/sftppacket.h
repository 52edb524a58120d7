#pragma once

#include "core/base/finding.h"

#include <cstdint>
#include <optional>
#include <set>
#include <system_error>

// Version 3 of SFTP (draft-ietf-secsh-filexfer-02), with the extensions in OpenSSH's PROTOCOL file.
namespace sw::sftp {

enum class Verb : std::uint8_t {
    Open = 3,
    Close = 4,
    Read = 5,
    Write = 6,
    LinkStat = 7,
    SetHandleStat = 10,
    OpenFolder = 11,
    ReadFolder = 12,
    Remove = 13,
    MakeFolder = 14,
    RemoveFolder = 15,
    RealPath = 16,
    Stat = 17,
    Rename = 18,
    ReadLink = 19,
    Extended = 200,
};

enum class Status : std::uint32_t { Ok, EndOfFile, NoSuchFile, PermissionDenied, Failure, BadMessage, Unsupported = 8 };

constexpr std::uint32_t kOpenToRead = 0x01;
/// Write, create, and fail if it exists.
constexpr std::uint32_t kOpenNew = 0x02 | 0x08 | 0x20;
constexpr std::uint32_t kNoAttributes = 0;
constexpr std::uint32_t kOwnerAttribute = 0x02;
constexpr std::uint32_t kModeAttribute = 0x04;

constexpr std::string_view kPosixRename = "posix-rename@openssh.com";
constexpr std::string_view kHardLink = "hardlink@openssh.com";
constexpr std::string_view kSync = "fsync@openssh.com";
constexpr std::string_view kExpandPath = "expand-path@openssh.com";
constexpr std::string_view kCopyData = "copy-data";

/// The packet that starts a session.
constexpr std::string_view kGreeting{"\0\0\0\5\1\0\0\0\3", 9};

using Extensions = std::set<std::string, std::less<>>;

class Request {
public:
    /// Each field is a 32-bit or a 64-bit number, or a string.
    template <typename... Fields>
    explicit Request(Verb verb, const Fields&... fields) : m_verb(verb)
    {
        (add(fields), ...);
    }

    std::string packet(std::uint32_t id) const;

private:
    void add(std::uint32_t number);
    void add(std::uint64_t number);
    void add(std::string_view text);

    Verb m_verb;
    std::string m_fields;
};

struct Attributes {
    std::uint64_t size = 0;
    std::uint32_t mode = 0;
    std::uint32_t modified = 0;
    /// The ids of the user and the group, as one field.
    std::optional<std::uint64_t> owner;

    bool isFile() const { return (mode & 0170000) == 0100000; }
    bool isFolder() const { return (mode & 0170000) == 0040000; }
    bool isLink() const { return (mode & 0170000) == 0120000; }
};

struct Name {
    std::string text;
    Attributes attributes;
};

struct Reply {
    std::uint32_t id = 0;
    Status status = Status::Ok;
    /// A handle, the bytes read, the first name, or the server's words for a failure.
    std::string data;
    Attributes attributes;
    std::vector<Name> names;
    /// Why no reply came, in which case the status is `Failure`.
    std::optional<Finding> interruption;

    explicit operator bool() const { return status == Status::Ok; }
    Finding asReadError(const std::string& shownPath) const;
    Finding asWriteError(const std::string& shownPath) const;
};

/// The length of the packet at the start of `bytes`, its length field included, once that field has arrived.
std::optional<std::size_t> packetLength(std::string_view bytes);
/// Nothing if the packet is malformed.
std::optional<Reply> parseReply(std::string_view packet);
/// Looks for the answer to the greeting, behind whatever a login script has printed.
std::optional<Extensions> findVersionPacket(std::string_view output);

} // namespace sw::sftp
