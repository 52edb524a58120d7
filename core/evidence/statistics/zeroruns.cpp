#include "core/evidence/statistics/zeroruns.h"

#include <algorithm>
#include <cstring>

namespace sw {

namespace {

constexpr std::size_t kWordBytes = sizeof(std::uint64_t);

bool isZeroWord(const char* bytes)
{
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, kWordBytes);
    return word == 0;
}

std::size_t endOfZeros(std::span<const char> bytes, std::size_t from)
{
    while (from + kWordBytes <= bytes.size() && isZeroWord(&bytes[from]))
        from += kWordBytes;
    while (from < bytes.size() && bytes[from] == 0)
        ++from;
    return from;
}

std::size_t startOfZeros(std::span<const char> bytes, std::size_t until)
{
    while (until >= kWordBytes && isZeroWord(&bytes[until - kWordBytes]))
        until -= kWordBytes;
    while (until > 0 && bytes[until - 1] == 0)
        --until;
    return until;
}

} // namespace

ZeroRuns::ZeroRuns(std::span<const char> bytes) : m_size(bytes.size()), m_leading(endOfZeros(bytes, 0))
{
    m_trailing = coversEverything() ? m_size : m_size - startOfZeros(bytes, m_size);
    // Every run that is long enough holds one of these probes whole.
    for (std::size_t probe = m_leading; probe + kWordBytes < m_size - m_trailing; probe += kShortest - kWordBytes) {
        if (isZeroWord(&bytes[probe])) {
            const ByteRange run{startOfZeros(bytes, probe), endOfZeros(bytes, probe)};
            keep(run);
            probe = run.end;
        }
    }
}

void ZeroRuns::keep(ByteRange run)
{
    constexpr std::size_t kMostKept = 64;
    if (run.size() < kShortest)
        return;
    m_inner.push_back(run);
    if (m_inner.size() > kMostKept)
        m_inner.erase(std::ranges::min_element(m_inner, {}, &ByteRange::size));
}

void ZeroRuns::append(const ZeroRuns& next)
{
    const bool wasAllZero = m_leading == m_size;
    const bool nextIsAllZero = next.m_leading == next.m_size;
    if (wasAllZero)
        m_leading += next.m_leading;
    else if (!nextIsAllZero)
        keep({m_size - m_trailing, m_size + next.m_leading});
    for (const ByteRange& run : next.m_inner)
        keep({m_size + run.begin, m_size + run.end});
    m_trailing = nextIsAllZero ? m_trailing + next.m_size : next.m_trailing;
    m_size += next.m_size;
}

std::vector<ByteRange> ZeroRuns::runs() const
{
    std::vector<ByteRange> all = m_inner;
    if (m_leading >= kShortest)
        all.insert(all.begin(), {0, m_leading});
    if (m_trailing >= kShortest && !coversEverything())
        all.push_back({m_size - m_trailing, m_size});
    return all;
}

} // namespace sw
