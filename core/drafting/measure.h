#pragma once

#include "core/evidence/acceptance/measurement.h"
#include "core/storage/locator.h"

namespace sw {

/// All that shapewright-measure does. It cannot be cancelled: whoever started the program ends it.
Result<Measurement> measure(const MeasureRequest& request, const Locator& locator, const Job& job);

} // namespace sw
