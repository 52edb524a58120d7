#pragma once

#include "core/checkpoint/checkpoint.h"
#include "core/inference/records/record.h"

namespace sw {

/// For a checkpoint with a `Conversion`.
Record recordOfGguf(const Checkpoint& checkpoint);

/// Looks for the files of `resources/trainers.json` in and above a drafter's folder. It fails only at an outage.
Result<Record> readTrainerRecord(const Checkpoint& checkpoint, const Job& job);

} // namespace sw
