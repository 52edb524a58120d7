#pragma once

#include "core/drafting/network/attention.h"
#include "core/drafting/network/rotation.h"

namespace sw {

/// Runs a drafter on a recording, as z-lab's `DFlashDraftModel` and `DFlash2DraftModel` do. Call it from one thread; it
/// uses all cores itself.
class Network {
public:
    /// `fields` gives the values that no search varies, and must fit the weights and the recording.
    static Result<Network> open(const Location& drafter, const Location& recording, Json fields);

    const DrafterWeights& weights() const { return m_weights; }
    const Recording& recording() const { return *m_recording; }
    DraftSettings settingsOf(const Json& fields) const { return DraftSettings::from(fields, m_longestText); }
    Rotation rotationFor(const DraftSettings& settings) const;

    /// What one tap adds to the fused states of `count` recorded rows, if it reads this layer of the target.
    Result<Matrix> tapShare(std::size_t tap, std::size_t layer, std::size_t firstRow, std::size_t count) const;
    /// The context rows for the sum of those shares, before `rotate`.
    Matrix contextOf(Matrix fused) const;
    void rotate(Matrix& context, const Rotation& rotation) const;

    /// The final state of the first `proposals` proposing slots of each block.
    Result<Matrix> draft(std::span<const Block> blocks, const DraftSettings& settings, const Rotation& rotation,
                         std::size_t proposals) const;
    /// With the whole head, or some of its rows.
    Matrix logits(const Matrix& states, const Weights& head) const;
    /// The token that each state proposes after its predecessor.
    std::vector<std::int64_t> propose(const Matrix& states, std::span<const std::int64_t> predecessors) const;

    /// Fills `into` with the rows from this token on.
    Result<void> embed(std::size_t token, std::span<float> into) const;

private:
    Network(DrafterWeights weights, std::shared_ptr<const Recording> recording, Json fields);

    Result<void> checkFields() const;
    Matrix normalised(Matrix states, std::span<const float> weight) const;
    Matrix attention(const Matrix& states, std::span<const Block> blocks, std::size_t layer, std::size_t kept,
                     const DraftSettings& settings, const Rotation& rotation) const;
    Matrix mlp(const Matrix& states, const LayerWeights& layer, std::size_t slots) const;
    std::size_t selectCandidate(std::span<const float> logits, std::span<const float> projected,
                                std::int64_t predecessor) const;

    DrafterWeights m_weights;
    std::shared_ptr<const Recording> m_recording;
    Json m_fields;
    std::size_t m_longestText;
    float m_epsilon;
    float m_embeddingScale;
};

} // namespace sw
