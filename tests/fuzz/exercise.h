#pragma once

#include "core/inference/analysis.h"

namespace sw::test {

/// Does what the front ends do with the tensors alone: the tree, the repairs and, if `readsValues`, the values.
void exerciseTensors(const Analysis& analysis, const Catalogue& catalogue, bool readsValues);

/// Does what they do under these choices: inference, checks, the overview, launch commands and a bundle.
/// Returns the exported config, or nothing if it was refused. Throws if that is not a config.
std::optional<std::string> exerciseChoices(const Analysis& analysis, const Context& context,
                                           const Catalogue& catalogue);

} // namespace sw::test
