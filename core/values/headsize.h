#pragma once

#include "core/analysis/analysis.h"

namespace sw {

/// Estimates `head_dim` from the structure of the query and key weights, where the shapes leave it open.
/// `docs/head-size.md` has the method and its record.
class HeadSizeProbe {
public:
    /// One that has nothing to do.
    HeadSizeProbe() = default;
    /// Reads no file. `analysis` must outlive it.
    HeadSizeProbe(const Analysis& analysis, const Choices& choices, const Fields& fields);

    bool isWanted() const { return !m_matrices.empty(); }
    std::uint64_t bytesToRead() const;
    /// The field that the estimate is for: `head_dim` or, in a family that has none, the number of heads.
    const std::string& key() const { return m_key; }
    /// What the existing config gives or implies for that field; null if nothing.
    const Json& configured() const { return m_configured; }
    /// A guess; or, if no size stands out, an unknown whose evidence says so.
    Result<Claim> run(const Job& job) const;

private:
    struct Matrix {
        const Tensor* tensor = nullptr;
        /// GPT-2 stores its outputs as columns.
        bool isTransposed = false;
    };

    Result<std::vector<std::vector<float>>> readOutputs(const Matrix& matrix) const;

    const Checkpoint* m_checkpoint = nullptr;
    std::vector<Matrix> m_matrices;
    /// The sizes that the shapes allow, the smallest first.
    std::vector<std::uint64_t> m_sizes;
    std::string m_key = "head_dim";
    /// What the head size divides to give the field's value; 0 if the field is the head size itself.
    std::uint64_t m_width = 0;
    Claim m_earlierGuess;
    Json m_configured;
};

} // namespace sw
