#pragma once

#include "core/storage/storage.h"

namespace sw {

Result<ProgramOutcome> runLocally(const Program& program, const Job& job);

} // namespace sw
