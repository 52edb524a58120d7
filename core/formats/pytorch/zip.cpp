#include "core/formats/pytorch/zip.h"

#include "core/base/strings.h"
#include "core/formats/headerreading.h"

#include <algorithm>

#include <zlib.h>

namespace sw::zip {
namespace {

// The records and the offsets within them are those of PKWARE's APPNOTE, section 4.3.
constexpr std::string_view kLocalMark = "PK\3\4";
constexpr std::string_view kCentralMark = "PK\1\2";
constexpr std::string_view kEndMark = "PK\5\6";
constexpr std::string_view kEnd64Mark = "PK\6\6";
constexpr std::string_view kLocatorMark = "PK\6\7";
constexpr std::size_t kLocalBytes = 30;
constexpr std::size_t kCentralBytes = 46;
constexpr std::size_t kEndBytes = 22;
constexpr std::size_t kEnd64Bytes = 56;
constexpr std::size_t kLocatorBytes = 20;
constexpr std::uint32_t kOverflowed = 0xFFFF'FFFF;

/// Zero past the end.
template <typename Number>
Number field(std::string_view record, std::size_t at)
{
    return at + sizeof(Number) <= record.size() ? elementAt<Number>(record.data() + at, 0) : 0;
}

/// The content of one of an entry's extra fields.
std::optional<std::string_view> extraField(std::string_view extra, std::uint16_t id)
{
    while (extra.size() >= 4) {
        const std::string_view content = extra.substr(4, field<std::uint16_t>(extra, 2));
        if (field<std::uint16_t>(extra, 0) == id)
            return content;
        extra.remove_prefix(4 + content.size());
    }
    return std::nullopt;
}

struct DirectoryPlace {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

Result<DirectoryPlace> findDirectory(const ReadableFile& file, const std::string& fileName, const Job& job)
{
    // A comment of up to 65,535 bytes may follow the end record, but seldom does.
    for (const std::uint64_t comment : {0, 65'535}) {
        const std::uint64_t start =
            file.size() - std::min(file.size(), comment + kEndBytes + kLocatorBytes + kEnd64Bytes);
        SW_TRY_VALUE(bytes, readRange(file, start, file.size(), job));
        const std::string_view tail = bytes;
        const std::size_t end =
            tail.size() < kEndBytes ? std::string_view::npos : tail.rfind(kEndMark, tail.size() - kEndBytes);
        if (end == std::string_view::npos || (start > 0 && end < kLocatorBytes + kEnd64Bytes))
            continue;
        if (end < kLocatorBytes + kEnd64Bytes || !tail.substr(end - kLocatorBytes).starts_with(kLocatorMark))
            return DirectoryPlace{field<std::uint32_t>(tail, end + 16), field<std::uint32_t>(tail, end + 12)};
        const std::string_view end64 = tail.substr(end - kLocatorBytes - kEnd64Bytes);
        if (!end64.starts_with(kEnd64Mark))
            return fail(damaged(fileName, say("its directory cannot be read")));
        return DirectoryPlace{field<std::uint64_t>(end64, 48), field<std::uint64_t>(end64, 40)};
    }
    return fail(Code::Truncated,
                say("%1 is cut short: it has %2 bytes, and lacks the directory with which a PyTorch file ends. "
                    "torch.load fails on it.",
                    fileName, formatExact(file.size())),
                downloadAgain());
}

/// Takes one entry off the front of the directory.
std::optional<Entry> takeEntry(std::string_view& directory)
{
    const std::size_t nameSize = field<std::uint16_t>(directory, 28);
    const std::size_t extraSize = field<std::uint16_t>(directory, 30);
    const std::size_t size = kCentralBytes + nameSize + extraSize + field<std::uint16_t>(directory, 32);
    if (!directory.starts_with(kCentralMark) || size > directory.size())
        return std::nullopt;
    Entry entry{.name = std::string(directory.substr(kCentralBytes, nameSize)),
                .offset = field<std::uint32_t>(directory, 42),
                .storedSize = field<std::uint32_t>(directory, 20),
                .size = field<std::uint32_t>(directory, 24),
                .crc = field<std::uint32_t>(directory, 16),
                .isCompressed = field<std::uint16_t>(directory, 10) != 0,
                .hasDescriptor = (field<std::uint16_t>(directory, 8) & 8) != 0};
    // The zip64 field has only the values that overflowed, in this order.
    const std::string_view wide = extraField(directory.substr(kCentralBytes + nameSize, extraSize), 1).value_or("");
    std::size_t at = 0;
    for (std::uint64_t* value : {&entry.size, &entry.storedSize, &entry.offset}) {
        if (*value == kOverflowed && at + 8 <= wide.size())
            *value = field<std::uint64_t>(wide, std::exchange(at, at + 8));
    }
    directory.remove_prefix(size);
    return entry;
}

std::optional<std::string> inflated(std::string& packed, std::uint64_t size)
{
    // Deflate packs at most 1,032 to 1.
    if (size / 1032 > packed.size())
        return std::nullopt;
    std::string bytes(size, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_out = static_cast<uInt>(bytes.size())};
    const bool isWhole = inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return isWhole ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace

Finding damaged(const std::string& fileName, const Text& cause)
{
    return Finding::error(Code::BadHeader, say("The archive %1 is damaged: %2.", fileName, cause), downloadAgain());
}

Result<std::vector<Entry>> readDirectory(const ReadableFile& file, const std::string& fileName, const Job& job)
{
    SW_TRY_VALUE(place, findDirectory(file, fileName, job));
    if (saturatingSum(place.offset, place.size) > file.size())
        return fail(damaged(fileName, say("its directory lies outside the file")));
    if (place.size > kMaxHeaderBytes)
        return fail(pastHeaderLimit(fileName));
    SW_TRY_VALUE(bytes, readRange(file, place.offset, place.size, job));
    std::vector<Entry> entries;
    for (std::string_view rest = bytes; !rest.empty();) {
        auto entry = takeEntry(rest);
        if (!entry)
            return fail(damaged(fileName, say("its directory cannot be read")));
        entries.push_back(std::move(*entry));
    }
    std::ranges::sort(entries, {}, &Entry::offset);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        Entry& entry = entries[index];
        entry.nextOffset = index + 1 < entries.size() ? entries[index + 1].offset : place.offset;
        if (saturatingSum(saturatingSum(entry.offset, entry.storedSize), kLocalBytes) >
                std::min(entry.nextOffset, place.offset) ||
            (!entry.isCompressed && entry.size != entry.storedSize))
            return fail(damaged(fileName, say("%1 does not fit its place", entry.name)));
    }
    return entries;
}

Result<LocalHeader> readLocalHeader(const ReadableFile& file, std::uint64_t offset, const std::string& fileName,
                                    const Job& job)
{
    // Enough for a folder's longest name and torch's padding. The rest of a longer header is not needed.
    constexpr std::size_t kUsualBytes = 400;
    constexpr std::uint16_t kPaddingId = 'F' | 'B' << 8;
    SW_TRY_VALUE(bytes, readRange(file, offset, kUsualBytes, job));
    const std::string_view record = bytes;
    if (!record.starts_with(kLocalMark) || record.size() < kLocalBytes)
        return fail(damaged(fileName, say("no entry starts at byte %1", formatExact(offset))));
    const std::string_view name = record.substr(kLocalBytes, field<std::uint16_t>(record, 26));
    const std::size_t extraSize = field<std::uint16_t>(record, 28);
    return LocalHeader{std::string(name), offset + kLocalBytes + field<std::uint16_t>(record, 26) + extraSize,
                       field<std::uint16_t>(record, 8) != 0,
                       extraField(record.substr(kLocalBytes + name.size(), extraSize), kPaddingId).has_value()};
}

std::optional<std::uint64_t> alignedDataOffset(const Entry& entry)
{
    // The data is followed by a descriptor, which is longer in zip64, and then by the next entry.
    for (const std::uint64_t descriptor : {16, 24}) {
        const std::uint64_t latest = entry.nextOffset - entry.storedSize;
        if (entry.hasDescriptor && latest > entry.offset + kLocalBytes + entry.name.size() + descriptor &&
            (latest - descriptor) % 64 == 0)
            return latest - descriptor;
    }
    return std::nullopt;
}

Result<std::string> readEntry(const ReadableFile& file, const Entry& entry, const std::string& fileName, const Job& job)
{
    if (std::max(entry.size, entry.storedSize) > kMaxHeaderBytes)
        return fail(pastHeaderLimit(fileName));
    SW_TRY_VALUE(local, readLocalHeader(file, entry.offset, fileName, job));
    SW_TRY_VALUE(stored, readRange(file, local.dataOffset, entry.storedSize, job));
    auto bytes = entry.isCompressed ? inflated(stored, entry.size) : std::move(stored);
    if (!bytes)
        return fail(damaged(fileName, say("%1 cannot be unpacked", entry.name)));
    return std::move(*bytes);
}

} // namespace sw::zip
