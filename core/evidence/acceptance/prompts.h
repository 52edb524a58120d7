#pragma once

#include "core/base/json/json.h"
#include "core/storage/location.h"

namespace sw {

// A list of prompts, as the recorder takes it. Each has `messages`, a `prompt` to take as it is, or a `question`, which
// gets the chat template if there is one.

/// The topics alternate, so that any run of them is varied.
Json builtInPrompts();
/// From JSON Lines. Each prompt has its `line`.
Result<Json> readPrompts(const Location& file, const Job& job);

} // namespace sw
