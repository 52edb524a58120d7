#pragma once

#include "core/drafting/network/network.h"
#include "core/evidence/acceptance/measurement.h"

namespace sw {

/// Finds the values of `request.searched` under which the recorded answers are likeliest, one field at a time.
/// `docs/using/measuring.md` has the method.
Result<Measurement> searchSettings(const Network& network, const MeasureRequest& request, const Job& job);

} // namespace sw
