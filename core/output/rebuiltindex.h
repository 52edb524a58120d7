#pragma once

#include "core/checkpoint/checkpoint.h"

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

} // namespace sw
