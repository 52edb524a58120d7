#pragma once

#include "core/files/location.h"

namespace sw {

/// The built-in example: a read-only folder with the header of z-lab/Qwen3.6-27B-DFlash and none of its weights.
Location exampleFile();
bool isExample(const Location& location);
/// The failure of any job that needs the example's weights.
tl::unexpected<Finding> noWeights();

} // namespace sw
