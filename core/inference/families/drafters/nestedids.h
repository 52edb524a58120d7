#pragma once

#include "core/inference/families/drafters/family.h"

namespace sw {

/// SGLang reads an EAGLE-3's layer ids from `eagle_config`. For most targets it adds 1 to them, but for some it
/// decides by the ids themselves. This converts between that numbering and DFlash's.
class NestedIds {
public:
    /// `target` is `Target::values`, or null.
    NestedIds(const Family& family, const Json& target);

    /// Rewrites the ids of a config in DFlash numbering.
    void toTaps(Json& config) const;
    /// The reverse. Where `original` already gives these taps, its ids stay.
    void fromTaps(Json& config, const Json& original) const;
    /// Whether any ids make SGLang tap these layers.
    bool canExpress(const Json& taps) const;
    /// Whether only the target can tell if the config's two lists of ids agree.
    bool isUndecided(const Json& config) const;

private:
    enum class Numbering { Unknown, Shifted, ShiftedFromOne, ShiftedBelowDepth };

    Json tapsOf(const Json& config) const;
    Json tapsOfIds(const Json& ids) const;

    std::string m_path;
    std::string m_outerPath;
    Numbering m_numbering = Numbering::Unknown;
    Json m_depth;
};

} // namespace sw
