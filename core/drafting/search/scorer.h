#pragma once

#include "core/drafting/estimate.h"
#include "core/drafting/network/contexts.h"

namespace sw {

/// A set of anchors: the first few of each of some texts.
struct Sample {
    /// Counted round the scorer's texts, so that two samples can start at different ones.
    std::size_t firstText;
    std::size_t texts;
    std::size_t anchorsEach;
    /// A long text is costly, and tells more than a short one only about distance.
    bool hasLongTexts = false;
};

/// How likely the recorded tokens are under given settings. Acceptance is too coarse to rank neighbouring settings;
/// this is not, when they are compared on the same anchors. No anchor is run twice under the same settings.
class Scorer {
public:
    /// It scores the first `proposals` proposals of each block.
    Scorer(const Network& network, std::size_t proposals);

    std::size_t proposals() const { return m_proposals; }
    /// For each text of the sample, the log-likelihood of its tokens.
    Result<std::vector<Tally>> score(const DraftSettings& settings, const Sample& sample);

private:
    /// One for each anchor that has been run.
    using Scores = std::map<const RecordedText*, std::vector<Tally>>;

    void chooseTexts();
    void chooseVocabulary();
    std::vector<const RecordedText*> textsOf(const Sample& sample) const;
    Result<void> extend(Scores& scores, std::span<const RecordedText* const> texts, std::size_t anchors,
                        const DraftSettings& settings, const Rotation& rotation);
    Tally likelihood(const Matrix& logits, std::size_t firstRow, const RecordedText& text, std::size_t anchor) const;

    const Network& m_network;
    std::size_t m_proposals;
    Contexts m_contexts;
    std::vector<const RecordedText*> m_shortTexts;
    std::vector<const RecordedText*> m_longTexts;
    /// The rows of the head for the tokens that occur. Ranking needs no others, and they would be most of the cost.
    Weights m_head;
    std::map<std::int64_t, std::size_t> m_rowOfToken;
    std::map<DraftSettings, Scores> m_scores;
};

} // namespace sw
