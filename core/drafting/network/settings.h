#pragma once

#include "core/base/json/json.h"

#include <vector>

namespace sw {

/// What one layer's queries see.
struct Visibility {
    bool isCausal = false;
    /// A key is seen if it is fewer positions away than this.
    std::size_t window = 0;

    auto operator<=>(const Visibility&) const = default; // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

/// The settings that a search varies, as the network applies them. Equal ones draft alike.
struct DraftSettings {
    std::vector<std::size_t> taps;
    std::size_t mask = 0;
    std::size_t block = 0;
    bool predictsFromAnchor = false;
    std::vector<Visibility> layers;
    double ropeBase = 0;

    /// From fields by key. Any window of `reach` or more is the same as none.
    static DraftSettings from(const Json& fields, std::size_t reach);

    /// The slot of a block that makes the first proposal.
    std::size_t firstSlot() const { return predictsFromAnchor ? 0 : 1; }
    std::size_t proposals() const { return block - firstSlot(); }

    auto operator<=>(const DraftSettings&) const = default; // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

} // namespace sw
