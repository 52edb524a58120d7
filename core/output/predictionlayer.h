#pragma once

#include "core/output/configexport.h"

namespace sw {

/// Makes `folder`, which must be new or empty, a copy of a language model with the prediction layers of its base model.
/// The model's own files are linked where the disk allows it, and the layers go into one more shard. A failed or
/// cancelled copy is removed. Returns a sentence on what the folder holds.
Result<Text> copyWithPredictionLayers(const ExportSource& source, const Analysis& base, const Location& folder,
                                      const Job& job);

} // namespace sw
