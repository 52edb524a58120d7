#pragma once

#include "core/evidence/acceptance/helperprogram.h"

namespace sw {

Finding noPython(const std::string& python);
/// Puts into words why `resources/recorder/record.py` gave no result.
Finding recorderError(const HelperReply& reply, const std::string& python, const std::string& target);

} // namespace sw
