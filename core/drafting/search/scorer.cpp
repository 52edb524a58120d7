#include "core/drafting/search/scorer.h"

#include "core/drafting/network/vectormath.h"
#include "core/drafting/replay.h"

#include <cmath>
#include <numeric>

namespace sw {

namespace {

constexpr std::size_t kCacheBytes = std::size_t{3} << 30;
constexpr std::size_t kMostShortTexts = 96;
constexpr std::size_t kMostLongTexts = 12;
constexpr std::size_t kMostTokens = 2048;
/// A token this unlikely is not proposed. How much less likely it may be is noise, which would outweigh the rest.
constexpr double kHopeless = 0.01;
/// Slots in one pass: enough for the products to run at full speed, and few enough to stay in the cache.
constexpr std::size_t kSlotsAtOnce = 512;

std::size_t anchorCount(const RecordedText& text)
{
    return text.tokens.size() - text.promptLength - 1;
}

/// Any number of a text's first anchors is spread evenly over its answer, and none comes twice.
std::size_t anchorAt(const RecordedText& text, std::size_t index)
{
    const std::size_t count = anchorCount(text);
    auto stride = static_cast<std::size_t>(0.618 * static_cast<double>(count));
    while (std::gcd(stride, count) != 1)
        ++stride;
    return text.promptLength + (text.firstRow + index * stride) % count;
}

std::vector<const RecordedText*> spreadOver(const std::vector<const RecordedText*>& texts, std::size_t most)
{
    std::vector<const RecordedText*> some(std::min(most, texts.size()));
    for (std::size_t index = 0; index < some.size(); ++index)
        some[index] = texts[index * texts.size() / some.size()];
    return some;
}

} // namespace

Scorer::Scorer(const Network& network, std::size_t proposals)
    : m_network(network), m_proposals(proposals), m_contexts(network, kCacheBytes)
{
    chooseTexts();
    chooseVocabulary();
}

void Scorer::chooseTexts()
{
    const std::vector<const RecordedText*> texts = answeredTexts(m_network.recording());
    std::vector<std::size_t> lengths;
    lengths.reserve(texts.size());
    for (const RecordedText* text : texts)
        lengths.push_back(text->tokens.size());
    std::ranges::sort(lengths);
    for (const RecordedText* text : texts)
        (text->tokens.size() > 4 * lengths[lengths.size() / 2] ? m_longTexts : m_shortTexts).push_back(text);
    m_shortTexts = spreadOver(m_shortTexts, kMostShortTexts);
    m_longTexts = spreadOver(m_longTexts, kMostLongTexts);
}

void Scorer::chooseVocabulary()
{
    const DrafterWeights& weights = m_network.weights();
    std::vector<std::size_t> uses(m_network.recording().embedding().shape[0]);
    for (const RecordedText* text : textsOf({0, kMostShortTexts, 0, true})) {
        for (const std::int64_t token : std::span(text->tokens).subspan(text->promptLength))
            ++uses[token];
    }
    std::vector<std::size_t> rows(weights.head.rows());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) { return uses[weights.tokenOfRow[row]]; });
    m_head = Weights(std::min(kMostTokens, rows.size()), weights.hiddenSize);
    for (std::size_t index = 0; index < m_head.rows(); ++index) {
        std::ranges::copy(weights.head.row(rows[index]), m_head.row(index).begin());
        m_rowOfToken[weights.tokenOfRow[rows[index]]] = index;
    }
}

std::vector<const RecordedText*> Scorer::textsOf(const Sample& sample) const
{
    std::vector<const RecordedText*> texts;
    for (std::size_t index = 0; index < std::min(sample.texts, m_shortTexts.size()); ++index)
        texts.push_back(m_shortTexts[(sample.firstText + index) % m_shortTexts.size()]);
    if (sample.hasLongTexts)
        texts.insert(texts.end(), m_longTexts.begin(), m_longTexts.end());
    return texts;
}

Tally Scorer::likelihood(const Matrix& logits, std::size_t firstRow, const RecordedText& text, std::size_t anchor) const
{
    Tally tally;
    for (std::size_t slot = 0; slot < m_proposals && anchor + 1 + slot < text.tokens.size(); ++slot) {
        const auto wanted = m_rowOfToken.find(text.tokens[anchor + 1 + slot]);
        if (wanted == m_rowOfToken.end())
            continue;
        const ConstFloats row = logits.row(firstRow + slot);
        const double probability = std::exp(row[wanted->second] - logSumExp(row));
        tally.sum += std::log(kHopeless + (std::isfinite(probability) ? probability : 0));
        ++tally.count;
    }
    return tally;
}

Result<void> Scorer::extend(Scores& scores, std::span<const RecordedText* const> texts, std::size_t anchors,
                            const DraftSettings& settings, const Rotation& rotation)
{
    std::list<Matrix> contexts;
    std::vector<Block> blocks;
    std::vector<const RecordedText*> owners;
    for (const RecordedText* text : texts) {
        SW_TRY_VALUE(context, m_contexts.of(*text, settings, rotation));
        contexts.push_back(std::move(context));
        for (std::size_t index = scores[text].size(); index < std::min(anchors, anchorCount(*text)); ++index) {
            const std::size_t anchor = anchorAt(*text, index);
            blocks.push_back({&contexts.back(), anchor, static_cast<std::size_t>(text->tokens[anchor])});
            owners.push_back(text);
        }
    }
    const std::size_t step = divideUp(kSlotsAtOnce, settings.block);
    for (std::size_t first = 0; first < blocks.size(); first += step) {
        const auto some = std::span(blocks).subspan(first, std::min(step, blocks.size() - first));
        SW_TRY_VALUE(states, m_network.draft(some, settings, rotation, m_proposals));
        const Matrix logits = m_network.logits(states, m_head);
        for (std::size_t index = 0; index < some.size(); ++index) {
            const RecordedText* text = owners[first + index];
            scores[text].push_back(likelihood(logits, index * m_proposals, *text, some[index].anchor));
        }
    }
    return {};
}

Result<std::vector<Tally>> Scorer::score(const DraftSettings& settings, const Sample& sample)
{
    Scores& scores = m_scores[settings];
    const std::vector<const RecordedText*> texts = textsOf(sample);
    const auto wantedOf = [&](const RecordedText* text) { return std::min(sample.anchorsEach, anchorCount(*text)); };
    std::vector<const RecordedText*> lacking = texts;
    std::erase_if(lacking, [&](const RecordedText* text) { return scores[text].size() >= wantedOf(text); });
    if (!lacking.empty()) {
        const Rotation rotation = m_network.rotationFor(settings);
        for (const auto group : inGroups(lacking))
            SW_TRY(extend(scores, group, sample.anchorsEach, settings, rotation));
    }
    std::vector<Tally> tallies;
    for (const RecordedText* text : texts) {
        Tally& total = tallies.emplace_back();
        for (const Tally& one : std::span(scores[text]).first(wantedOf(text)))
            total = {total.sum + one.sum, total.count + one.count};
    }
    return tallies;
}

} // namespace sw
