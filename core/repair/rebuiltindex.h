#pragma once

#include "core/safetensors/checkpoint.h"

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

    Result<void> write(Replace replace) const;
};

/// The first error of the weight files themselves, as opposed to their index; null if they are sound.
const Finding* damageOf(const Checkpoint& checkpoint);

} // namespace sw
