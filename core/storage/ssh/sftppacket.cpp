#include "core/storage/ssh/sftppacket.h"

#include "core/base/strings.h"
#include "core/storage/fileerrors.h"

namespace sw::sftp {

namespace {

constexpr std::size_t kLengthField = 4;

enum ReplyType { StatusReply = 101, HandleReply, DataReply, NameReply, AttributesReply };

std::string bigEndian(std::uint64_t number, int bytes)
{
    std::string text;
    while (bytes-- > 0)
        text += static_cast<char>(number >> (8 * bytes));
    return text;
}

/// Past the end, every field reads as zero or empty, and `isSound` turns false.
class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) : m_rest(bytes) {}

    bool isSound() const { return m_isSound; }
    bool hasMore() const { return m_isSound && !m_rest.empty(); }

    std::uint64_t number(std::size_t bytes)
    {
        std::uint64_t value = 0;
        for (const char byte : take(bytes))
            value = value << 8 | static_cast<unsigned char>(byte);
        return value;
    }
    std::uint32_t word() { return static_cast<std::uint32_t>(number(4)); }
    std::string_view text() { return take(word()); }

    Attributes attributes()
    {
        constexpr std::uint32_t kSize = 0x01;

        constexpr std::uint32_t kTimes = 0x08;
        constexpr std::uint32_t kExtended = 0x80000000;
        const std::uint32_t present = word();
        Attributes read;
        read.size = present & kSize ? number(8) : 0;
        if (present & kOwnerAttribute)
            read.owner = number(8);
        read.mode = present & kModeAttribute ? word() : 0;
        take(present & kTimes ? 4 : 0);
        read.modified = present & kTimes ? word() : 0;
        for (std::uint32_t pairs = present & kExtended ? word() : 0; pairs > 0 && m_isSound; --pairs) {
            text();
            text();
        }
        return read;
    }

private:
    std::string_view take(std::size_t count)
    {
        m_isSound = m_isSound && count <= m_rest.size();
        const std::string_view taken = m_rest.substr(0, m_isSound ? count : 0);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    std::string_view m_rest;
    bool m_isSound = true;
};

std::error_code causeOf(Status status)
{
    switch (status) {
    case Status::NoSuchFile: return std::make_error_code(std::errc::no_such_file_or_directory);
    case Status::PermissionDenied: return std::make_error_code(std::errc::permission_denied);
    case Status::BadMessage: return std::make_error_code(std::errc::invalid_argument);
    case Status::Unsupported: return std::make_error_code(std::errc::operation_not_supported);
    default: return {};
    }
}

/// The protocol has one status for nearly every error number, and OpenSSH's only word for it is "Failure".
Text wordsFor(const Reply& reply, const Text& likelyCauses)
{
    constexpr std::size_t kLongest = 200;
    if (causeOf(reply.status))
        return {};
    return reply.data.empty() || reply.data == "Failure"
               ? likelyCauses
               : say("the server says “%1”", printable(reply.data.substr(0, kLongest)));
}

} // namespace

void Request::add(std::uint32_t number)
{
    m_fields += bigEndian(number, 4);
}

void Request::add(std::uint64_t number)
{
    m_fields += bigEndian(number, 8);
}

void Request::add(std::string_view text)
{
    m_fields.append(bigEndian(text.size(), 4)).append(text);
}

std::string Request::packet(std::uint32_t id) const
{
    const std::string start = static_cast<char>(m_verb) + bigEndian(id, 4);
    return bigEndian(start.size() + m_fields.size(), kLengthField) + start + m_fields;
}

Finding Reply::asReadError(const std::string& shownPath) const
{
    return interruption.value_or(
        readError(shownPath, causeOf(status),
                  wordsFor(*this, say("the server allows too few open files, or its disk is failing"))));
}

Finding Reply::asWriteError(const std::string& shownPath) const
{
    return interruption.value_or(writeError(shownPath, causeOf(status),
                                            wordsFor(*this, say("the server's disk is full, read-only or failing"))));
}

std::optional<std::size_t> packetLength(std::string_view bytes)
{
    if (bytes.size() < kLengthField)
        return std::nullopt;
    return kLengthField + FieldReader(bytes).word();
}

std::optional<Reply> parseReply(std::string_view packet)
{
    FieldReader fields(packet.substr(kLengthField));
    const std::uint64_t type = fields.number(1);
    Reply reply{.id = fields.word()};
    if (type == StatusReply) {
        reply.status = static_cast<Status>(fields.word());
        if (!reply && fields.hasMore())
            reply.data = fields.text();
    } else if (type == HandleReply || type == DataReply) {
        reply.data = fields.text();
    } else if (type == AttributesReply) {
        reply.attributes = fields.attributes();
    } else if (type == NameReply) {
        for (std::uint32_t count = fields.word(); count > 0 && fields.isSound(); --count) {
            const std::string_view name = fields.text();
            fields.text(); // the line that `ls -l` would print
            reply.names.push_back({std::string(name), fields.attributes()});
        }
        reply.data = reply.names.empty() ? "" : reply.names.front().text;
    } else {
        return std::nullopt;
    }
    return fields.isSound() ? std::optional(std::move(reply)) : std::nullopt;
}

std::optional<Extensions> findVersionPacket(std::string_view output)
{
    constexpr std::string_view kVersionThree{"\2\0\0\0\3", 5};
    const std::size_t at = output.find(kVersionThree, kLengthField);
    if (at == std::string_view::npos)
        return std::nullopt;
    FieldReader outer(output.substr(at - kLengthField));
    FieldReader fields(outer.text());
    if (!outer.isSound())
        return std::nullopt;
    fields.number(kVersionThree.size());
    Extensions extensions;
    for (; fields.hasMore(); fields.text())
        extensions.emplace(fields.text());
    return extensions;
}

} // namespace sw::sftp
