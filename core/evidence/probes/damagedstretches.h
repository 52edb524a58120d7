#pragma once

#include "core/evidence/statistics/scan.h"

namespace sw {

/// Damage follows the file's bytes and not its tensors. Where one stretch of zeros, or of values that are not finite,
/// runs through neighbouring tensors, this replaces their findings with one. `scan` covers every tensor.
void joinDamagedStretches(Findings& findings, const Checkpoint& checkpoint, const Scan& scan);

} // namespace sw
