#pragma once

#include "core/formats/format.h"

// What the readers of all formats share.
namespace sw {

/// The limit of safetensors, which we apply to every format.
constexpr std::uint64_t kMaxHeaderBytes = 100'000'000;
/// How much of a file `identifyForeignFile` wants. A Git LFS pointer is always shorter.
constexpr std::size_t kForeignFileSample = 1024;

/// As much of the range as the file has.
Result<std::string> readRange(const ReadableFile& file, std::uint64_t offset, std::uint64_t length, const Job& job);

/// Says what a file really is, from its first bytes, or nothing if it looks like a damaged safetensors file.
/// Ask only after reading it as `format` failed: a valid safetensors file may start with any low byte.
std::optional<Finding> identifyForeignFile(std::string_view start, const std::string& file, Code code,
                                           std::string_view format);
/// The same for a format whose magic number the file lacks.
Finding lacksMagicNumber(std::string_view start, const std::string& file, std::string_view format);

/// Sorts by name. Of two entries with one name the later stays, as in the reference readers.
void sortAndDropRepeats(Header& header, const std::string& file);

Text downloadAgain();
/// For a file of `size` bytes whose tensors end at `expected`, which is more.
Finding cutInData(const Header& header, std::uint64_t expected, std::uint64_t size, const std::string& file);
Finding cutInHeader(std::uint64_t size, const std::string& file);
Finding pastHeaderLimit(const std::string& file);

} // namespace sw
