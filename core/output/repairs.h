#pragma once

#include "core/output/rewrittenweights.h"

namespace sw {

/// An index that lists the tensors as the shards hold them, ready to be written beside them.
struct RebuiltIndex {
    Location destination;
    std::string text;

    /// The index that is in use or, without one, the name under which loaders look for it.
    static std::string nameFor(const Checkpoint& checkpoint);
    /// Whether the checkpoint's index is wrong, unreadable or, for several shards, absent.
    static bool isNeeded(const Checkpoint& checkpoint);
    /// Fails for damaged weights, since an index of what is left would hide the damage.
    static Result<RebuiltIndex> prepare(const Checkpoint& checkpoint);
};

/// The first damage to the files that a new index would not repair; null if there is none.
const Finding* damageOf(const Checkpoint& checkpoint);

/// A copy of a checkpoint as `RewrittenWeights`, with its own config and tokenizer as they are. The analysis must
/// outlive it.
class UnwrappedCopy {
public:
    /// Whether its names have wrappers, or it is a PyTorch file.
    static bool isNeeded(const Analysis& analysis);
    /// Whether it is a PyTorch checkpoint that gets no config from us, so that this copy is all that a bundle can be.
    static bool standsInForBundle(const Analysis& analysis, const Resolution& resolution);
    /// `folder` must be new or empty. Nothing is written yet.
    static Result<UnwrappedCopy> prepare(const Analysis& analysis, const Location& folder, const Job& job);

    /// Reports bytes. A failed or cancelled copy is removed.
    Result<void> write(const Job& job) const;

    /// What the copy holds, and what it leaves out.
    Text describe() const;

private:
    UnwrappedCopy(const Analysis& analysis, Location folder, RewrittenWeights weights)
        : m_analysis(&analysis), m_folder(std::move(folder)), m_weights(std::move(weights))
    {
    }

    const Analysis* m_analysis;
    Location m_folder;
    RewrittenWeights m_weights;
};

} // namespace sw
