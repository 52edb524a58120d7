#pragma once

#include "core/base/json/json.h"

namespace sw {

// A config holds RoPE in three places: `rope_theta` and `rope_scaling` for transformers 4, `rope_parameters` for 5.

/// The scaling that a `rope_scaling` or `rope_parameters` object asks for, without the base and without the keys that
/// only a multimodal target has. Null if it asks for none.
Json ropeScalingIn(const Json& object);

/// Writes all three so that both versions of transformers read the same.
void writeRope(Json& config, const Json& base, const Json& scaling);

} // namespace sw
