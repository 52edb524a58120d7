#include "core/drafting/network/contexts.h"

#include "core/drafting/network/vectormath.h"

namespace sw {

Result<Matrix> Contexts::remembered(const Key& key, const std::function<Result<Matrix>()>& make)
{
    if (const auto place = m_places.find(key); place != m_places.end()) {
        m_kept.splice(m_kept.begin(), m_kept, place->second);
        return m_kept.front().second.copy();
    }
    SW_TRY_VALUE(made, make());
    const std::size_t bytes = made.all().size_bytes();
    if (bytes > m_budget)
        return std::move(made);
    for (m_keptBytes += bytes; m_keptBytes > m_budget; m_kept.pop_back()) {
        m_keptBytes -= m_kept.back().second.all().size_bytes();
        m_places.erase(m_kept.back().first);
    }
    m_places[key] = m_kept.emplace(m_kept.begin(), key, made.copy());
    return std::move(made);
}

Result<Matrix> Contexts::compute(const RecordedText& text, std::span<const std::size_t> taps, const Job& job)
{
    constexpr std::size_t kChunkRows = 1024;
    Matrix context(text.tokens.size(), m_network.weights().keysAndValues.rows());
    for (std::size_t first = 0; first < context.rows(); first += kChunkRows) {
        Matrix fused;
        for (std::size_t tap = 0; tap < taps.size(); ++tap) {
            const auto make = [&] {
                return m_network.tapShare(tap, taps[tap], text.firstRow + first,
                                          std::min(kChunkRows, context.rows() - first));
            };
            // The shares of a long text would push everything else out.
            SW_TRY_VALUE(share,
                         context.rows() > kChunkRows ? make() : remembered({0, text.firstRow, tap, taps[tap]}, make));
            if (tap == 0)
                fused = std::move(share);
            else
                addTo(fused.all(), share.all());
        }
        std::ranges::copy(m_network.contextOf(std::move(fused)).all(), context.row(first).begin());
        job.report(first, context.rows());
    }
    return context;
}

Result<Matrix> Contexts::of(const RecordedText& text, const DraftSettings& settings, const Rotation& rotation,
                            const Job& job)
{
    Key key = settings.taps;
    key.insert(key.begin(), {1, text.firstRow});
    SW_TRY_VALUE(context, remembered(key, [&] { return compute(text, settings.taps, job); }));
    m_network.rotate(context, rotation);
    return std::move(context);
}

std::vector<std::span<const RecordedText* const>> inGroups(std::span<const RecordedText* const> texts)
{
    constexpr std::size_t kMostTexts = 64;
    constexpr std::size_t kMostTokens = 16'384;
    std::vector<std::span<const RecordedText* const>> groups;
    while (!texts.empty()) {
        std::size_t count = 1;
        std::size_t tokens = texts.front()->tokens.size();
        while (count < std::min(kMostTexts, texts.size()) && (tokens += texts[count]->tokens.size()) <= kMostTokens)
            ++count;
        groups.push_back(texts.first(count));
        texts = texts.subspan(count);
    }
    return groups;
}

} // namespace sw
