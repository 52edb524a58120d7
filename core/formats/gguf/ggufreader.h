#pragma once

#include "core/base/json/json.h"
#include "core/storage/storage.h"

namespace sw {

/// Reads the values of a GGUF header one after another. The header's length is not stored, so it fetches more as it
/// goes. After a failure it gives zeros.
class GgufReader {
public:
    GgufReader(const ReadableFile& file, const std::string& name, const Job& job)
        : m_file(file), m_name(name), m_job(job)
    {
    }

    /// Valid until the next read.
    std::string_view bytes(std::uint64_t count);
    template <typename Number>
    Number number()
    {
        Number value{};
        std::ranges::copy(bytes(sizeof value), reinterpret_cast<char*>(&value));
        return value;
    }
    std::string_view string() { return bytes(number<std::uint64_t>()); }
    /// A count of items that take at least `itemBytes` each. It fails at once if they cannot fit.
    std::uint64_t count(std::uint64_t itemBytes);
    /// A type and a value. An array of more than `longest` items gives only its `length` and its `type`.
    Json value(std::uint64_t longest);

    std::uint64_t position() const { return m_start + m_used; }
    const std::optional<Finding>& failure() const { return m_failure; }
    void reject(const Text& cause);

private:
    bool hasRoomFor(std::uint64_t count);
    Json scalar(std::uint32_t type);

    const ReadableFile& m_file;
    const std::string& m_name;
    const Job& m_job;
    std::string m_buffer;
    /// Where the buffer starts in the file, and how much of it has been taken.
    std::uint64_t m_start = 0;
    std::size_t m_used = 0;
    std::optional<Finding> m_failure;
};

} // namespace sw
