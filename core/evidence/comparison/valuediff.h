#pragma once

#include "core/inference/analysis.h"

namespace sw {

/// How the values of two tensors of one shape differ. The figures cover the places where both are finite.
struct ValueDifference {
    /// A NaN equals a NaN.
    std::uint64_t differing = 0;
    /// Of those, the places where either is not finite.
    std::uint64_t nonFinite = 0;
    double largest = 0;
    long double product = 0;
    long double squaresBefore = 0;
    long double squaresAfter = 0;
    /// Of the differing places, those where either is zero.
    std::uint64_t zeroed = 0;

    /// Whether they differ by more than damage would explain.
    bool isTrueDifference() const { return differing > nonFinite + zeroed; }

    /// Nothing if either is all zeros.
    std::optional<double> cosine() const;
    void add(const ValueDifference& other);
};

struct TensorPair {
    const Tensor* before = nullptr;
    const Tensor* after = nullptr;
};

/// False if only one is GGUF, or if they are GGUF of two architectures.
bool shareNames(const Checkpoint& left, const Checkpoint& right);

/// Pairs the tensors of two checkpoints by name, ignoring wrapper prefixes. Unless they share their names, the tensors
/// of a GGUF are those of its `Conversion`. Each tensor is in exactly one pair, and one without a counterpart has a
/// null beside it.
std::vector<TensorPair> pairTensors(const Analysis& before, const Analysis& after);

/// `FirstDifference` reads on past what may be damage.
enum class CompareUntil { End, FirstDifference };

/// One result for each pair. Both of a pair have the same shape and pass `checkReadable`.
Result<std::vector<ValueDifference>> compareValues(const Checkpoint& before, const Checkpoint& after,
                                                   std::span<const TensorPair> pairs, const Job& job,
                                                   CompareUntil until = CompareUntil::End);

} // namespace sw
