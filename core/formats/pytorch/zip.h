#pragma once

#include "core/storage/storage.h"

// Zip libraries visit each entry's own header, which over a network is a round trip for every tensor.
namespace sw::zip {

struct Entry {
    std::string name;
    /// Where its local header starts, and where the next one does.
    std::uint64_t offset = 0;
    std::uint64_t nextOffset = 0;
    std::uint64_t storedSize = 0;
    std::uint64_t size = 0;
    std::uint32_t crc = 0;
    bool isCompressed = false;
    bool hasDescriptor = false;
};

/// What precedes an entry's data.
struct LocalHeader {
    std::string name;
    std::uint64_t dataOffset = 0;
    bool isCompressed = false;
    /// Whether it has the padding with which torch.save aligns the data.
    bool isPadded = false;
};

/// In the order of the file. It fails with `truncated` if the file does not end with a directory.
Result<std::vector<Entry>> readDirectory(const ReadableFile& file, const std::string& fileName, const Job& job);
Result<LocalHeader> readLocalHeader(const ReadableFile& file, std::uint64_t offset, const std::string& fileName,
                                    const Job& job);
/// Where torch.save must have put the entry's data, going by the directory alone; nothing if that does not show it.
std::optional<std::uint64_t> alignedDataOffset(const Entry& entry);
/// All of an entry of at most `kMaxHeaderBytes`, unpacked.
Result<std::string> readEntry(const ReadableFile& file, const Entry& entry, const std::string& fileName,
                              const Job& job);

Finding damaged(const std::string& fileName, const Text& cause);

} // namespace sw::zip
