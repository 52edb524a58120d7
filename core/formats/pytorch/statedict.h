#pragma once

#include "core/checkpoint/checkpoint.h"
#include "core/formats/pytorch/pickle.h"

namespace sw {

/// What torch.save was given.
struct StateDict {
    struct Entry {
        /// Its range counts from the start of its storage.
        Tensor tensor;
        /// It points into the pickle.
        std::string_view storage;
    };

    std::vector<Entry> weights;
    /// The names of those that are not plain arrays of a known dtype, such as sparse tensors.
    std::vector<std::string> unsupported;
    std::string nestedUnder;
    /// The other keys of the top level that hold tensors, such as an optimiser's state.
    std::vector<std::string> leftOut;
    /// The other values of the top level, cut short where they are large.
    Metadata metadata;

    /// Nothing if it is nested too deeply, or unfolds to much more than its size.
    static std::optional<StateDict> in(const pickle::Pickle& pickle);
};

/// The globals for which torch.load needs `weights_only=False`, and that it then imports and may call.
std::vector<std::string> codeNamedIn(const pickle::Pickle& pickle);

} // namespace sw
