#pragma once

#include <cstdint>
#include <span>

namespace sw {

/// The CRC-32 of zip archives, over some bytes.
struct Crc32 {
    std::uint32_t value = 0;
    std::uint64_t length = 0;

    static Crc32 of(std::span<const char> bytes);
    /// Makes it the checksum of its own bytes and then those of `next`.
    void append(const Crc32& next);
};

} // namespace sw
