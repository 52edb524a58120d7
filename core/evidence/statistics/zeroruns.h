#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sw {

struct ByteRange {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - begin; }
    bool operator==(const ByteRange&) const = default;
};

/// The long runs of zero bytes in some data. Runs of neighbouring pieces join when one is appended to the other.
class ZeroRuns {
public:
    static constexpr std::uint64_t kShortest = 1024;

    ZeroRuns() = default;
    explicit ZeroRuns(std::span<const char> bytes);

    void append(const ZeroRuns& next);
    /// In order. Of data with very many, only the longest are kept.
    std::vector<ByteRange> runs() const;
    bool coversEverything() const { return m_size > 0 && m_leading == m_size; }

private:
    void keep(ByteRange run);

    std::uint64_t m_size = 0;
    std::uint64_t m_leading = 0;
    std::uint64_t m_trailing = 0;
    /// Those that touch neither end.
    std::vector<ByteRange> m_inner;
};

} // namespace sw
