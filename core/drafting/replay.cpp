#include "core/drafting/replay.h"

#include "core/drafting/network/contexts.h"

namespace sw {

namespace {

/// The head costs about as much for one row as for this many, since it must be read from memory.
constexpr std::size_t kFreeHeadRows = 32;

/// One text being decoded.
struct Chain {
    const RecordedText* text;
    Matrix context;
    std::size_t anchor;
    std::size_t steps = 0;
    /// Of the current step.
    std::size_t accepted = 0;

    std::size_t tokensLeft() const { return text->tokens.size() - anchor - 1; }
};

/// Sets each chain's `accepted`. The head is most of the cost, so a slot goes through it only if those before it may
/// all be accepted.
void verify(const Network& network, const Matrix& states, std::span<Chain* const> chains)
{
    const std::size_t proposals = states.rows() / chains.size();
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < chains.size(); ++index) {
        chains[index]->accepted = 0;
        open.push_back(index);
    }
    for (std::size_t first = 0, count = 0; !open.empty() && first < proposals; first += count) {
        count = std::clamp<std::size_t>(kFreeHeadRows / open.size(), 1, proposals - first);
        Matrix rows(open.size() * count, states.columns());
        std::vector<std::int64_t> predecessors;
        for (const std::size_t index : open) {
            const Chain& chain = *chains[index];
            std::ranges::copy(states.row(index * proposals + first, count), rows.row(predecessors.size()).begin());
            for (std::size_t slot = first; slot < first + count; ++slot)
                predecessors.push_back(chain.text->tokens[chain.anchor + std::min(slot, chain.tokensLeft())]);
        }
        const std::vector<std::int64_t> proposed = network.propose(rows, predecessors);
        for (std::size_t row = 0; row < proposed.size(); ++row) {
            Chain& chain = *chains[open[row / count]];
            const std::size_t slot = first + row % count;
            chain.accepted += chain.accepted == slot && slot < chain.tokensLeft() &&
                              proposed[row] == chain.text->tokens[chain.anchor + 1 + slot];
        }
        std::erase_if(open, [&](std::size_t index) { return chains[index]->accepted < first + count; });
    }
}

/// Drafts one step of every chain at once, and returns the tokens gained.
Result<std::size_t> advance(const Network& network, std::span<Chain* const> chains, const DraftSettings& settings,
                            const Rotation& rotation, Replay& replay)
{
    std::vector<Block> blocks;
    for (const Chain* chain : chains)
        blocks.push_back(
            {&chain->context, chain->anchor, static_cast<std::size_t>(chain->text->tokens[chain->anchor])});
    SW_TRY_VALUE(states, network.draft(blocks, settings, rotation, settings.proposals()));
    verify(network, states, chains);
    std::size_t gained = 0;
    for (Chain* chain : chains) {
        for (std::size_t slot = 0; slot < chain->accepted; ++slot)
            ++replay.accepted[slot];
        const std::size_t tokens = std::min(chain->accepted + 1, chain->tokensLeft());
        chain->anchor += tokens;
        ++chain->steps;
        gained += tokens;
    }
    return gained;
}

} // namespace

std::vector<const RecordedText*> answeredTexts(const Recording& recording)
{
    std::vector<const RecordedText*> texts;
    for (const RecordedText& text : recording.texts()) {
        if (text.tokens.size() > text.promptLength + 1)
            texts.push_back(&text);
    }
    return texts;
}

Result<Replay> Replay::of(const Network& network, const DraftSettings& settings, const Job& job)
{
    // Drafting a token costs about this many times as much as putting it in the context.
    constexpr std::uint64_t kDraftingCost = 50;
    const std::vector<const RecordedText*> texts = answeredTexts(network.recording());
    std::uint64_t total = 0;
    std::uint64_t done = 0;
    for (const RecordedText* text : texts)
        total += text->tokens.size() + kDraftingCost * (text->tokens.size() - text->promptLength - 1);

    const Rotation rotation = network.rotationFor(settings);
    Contexts contexts(network, 0);
    Replay replay{.accepted = std::vector<std::uint64_t>(settings.proposals())};
    for (const auto group : inGroups(texts)) {
        std::vector<Chain> chains;
        std::vector<Chain*> running;
        chains.reserve(group.size());
        for (const RecordedText* text : group) {
            SW_TRY_VALUE(context, contexts.of(*text, settings, rotation, job.part(done, total)));
            running.push_back(&chains.emplace_back(Chain{text, std::move(context), text->promptLength}));
            done += text->tokens.size();
        }
        while (!running.empty()) {
            SW_TRY_VALUE(gained, advance(network, running, settings, rotation, replay));
            job.report(done += kDraftingCost * gained, total);
            std::erase_if(running, [](const Chain* chain) { return chain->tokensLeft() == 0; });
        }
        for (const Chain& chain : chains)
            replay.texts.push_back(
                {static_cast<double>(chain.anchor - chain.text->promptLength), static_cast<double>(chain.steps)});
    }
    return replay;
}

Acceptance Replay::acceptance() const
{
    const Estimate estimate = Estimate::of(texts);
    const double margin = estimate.margin(0.025);
    Acceptance result{estimate.mean, std::max(1.0, estimate.mean - margin),
                      std::min(static_cast<double>(accepted.size() + 1), estimate.mean + margin)};
    for (const Tally& text : texts)
        result.steps += static_cast<std::uint64_t>(text.count);
    for (const std::uint64_t count : accepted)
        result.byPosition.push_back(static_cast<double>(count) / static_cast<double>(result.steps));
    return result;
}

bool Replay::clearlyBeats(const Replay& other) const
{
    std::vector<Tally> saved;
    for (std::size_t index = 0; index < texts.size(); ++index)
        saved.push_back({other.texts[index].count - texts[index].count, texts[index].sum});
    const Estimate estimate = Estimate::of(saved);
    return estimate.mean > estimate.margin(0.01);
}

} // namespace sw
