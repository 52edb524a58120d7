#include "core/base/crc32.h"

#include <zlib.h>

namespace sw {

Crc32 Crc32::of(std::span<const char> bytes)
{
    return {static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size())),
            bytes.size()};
}

void Crc32::append(const Crc32& next)
{
    value = static_cast<std::uint32_t>(crc32_combine(value, next.value, static_cast<z_off_t>(next.length)));
    length += next.length;
}

} // namespace sw
