#pragma once

#include "core/base/json/json.h"
#include "core/base/text.h"

namespace sw {

// A config holds RoPE in three places: `rope_theta` and `rope_scaling` for transformers 4, `rope_parameters` for 5.

/// The scaling that a `rope_scaling` or `rope_parameters` object asks for, without the base and without the keys that
/// say which channels rotate. Null if it asks for none.
Json ropeScalingIn(const Json& object);

/// Why engines cannot apply this scaling; empty if they can. A model with its own code may have types of its own.
Text problemWithRopeScaling(const Json& scaling, bool hasOwnCode);

/// The object with `scaling` in place of its own, and with its other keys as they are.
Json withRopeScaling(Json object, const Json& scaling);

/// Writes all three places so that both versions of transformers read the same.
void writeRope(Json& config, const Json& base, const Json& scaling);

} // namespace sw
