#pragma once

#include "core/base/json/json.h"
#include "core/base/text.h"
#include <span>

namespace sw {

/// How a value is known. The order is the precedence: of two claims for one field, the later origin wins.
enum class Origin { Unknown, Guess, Matched, Config, Measured, Target, Proven, Edited };

struct OriginInfo {
    Origin origin;
    /// The stable name, as in JSON.
    std::string_view name;
    Text label;
    Text meaning;
    /// Whether it is never wrong, so that a config or an edit which contradicts it is an error.
    bool isCertain = false;
};

/// One row for each origin, the weakest first.
std::span<const OriginInfo> origins();

inline const OriginInfo& originInfo(Origin origin)
{
    return origins()[static_cast<std::size_t>(origin)];
}

/// A value and how we know it.
struct Claim {
    Json value;
    Origin origin = Origin::Unknown;
    Text evidence;
    std::vector<std::string> tensors;
    std::vector<Json> alternatives;
    /// A guess that is the engines' default and is nearly always right. It is shown, but an export need not write it.
    bool isSafeDefault = false;

    bool isKnown() const { return origin != Origin::Unknown; }
    bool isCertain() const { return originInfo(origin).isCertain; }
    /// Adds an alternative, unless it is null, the value itself or already there.
    void offer(const Json& alternative);
};

} // namespace sw
