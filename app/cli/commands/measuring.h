#pragma once

#include "app/cli/frame/invocation.h"
#include "core/evidence/acceptance/measuring.h"

namespace sw::cli {

Option recordingOption();
Option searchOption();

/// With `--recording`, runs the open drafter, resolves the fields with what was learnt, and adds the acceptance to the
/// reply. `scope` applies unless `--search` is given.
Result<std::optional<Measurement>> measureIfAsked(Invocation& run,
                                                  Measuring::Scope scope = Measuring::Scope::CurrentSettings);

void printAcceptance(const Terminal& to, const Measurement& measurement);
void printAcceptanceByPosition(const Terminal& to, const Acceptance& acceptance);

} // namespace sw::cli
