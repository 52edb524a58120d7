#pragma once

#include "core/evidence/acceptance/recording.h"

namespace sw {

/// A few values of some matrices of the target's weights, which tell it from a model of the same sizes. Empty if
/// it has no weights that we can read.
Result<Json> fingerprintOf(const Target& target, const Job& job);

/// Fails with `other-recording` if the sizes, the kind or the weights of `target` show that another model was recorded.
Result<void> checkRecordedTarget(const Recording& recording, const Target& target, const Job& job);

Finding otherRecording(const Recording& recording, const Text& cause);

} // namespace sw
