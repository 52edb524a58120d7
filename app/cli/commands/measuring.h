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
/// As options, so that a later command need not search again.
void printMeasuredValues(const Terminal& to, const Fields& fields);
void printAcceptanceByPosition(const Terminal& to, const Acceptance& acceptance);

} // namespace sw::cli
