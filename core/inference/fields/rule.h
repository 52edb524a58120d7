#pragma once

#include "core/base/json/json.h"
#include "core/base/text.h"

namespace sw {

// Rules in `resources/` speak about facts: an object with each field settled so far under its key, and with `has`
// (the stored tensor groups), `target` and `config` as nested objects.

/// A string that starts with `=` is the path of a fact; any other value stands for itself.
const Json& valueOrFact(const Json& value, const Json& facts);

/// Whether each path of `condition` has the value given or, after a `!`, has not. A missing fact equals false, and
/// `*` stands for any value but null, false and an empty list. No condition always holds.
bool holds(const Json& condition, const Json& facts);

/// The functions that a rule may name, for a value that only code can work out.
enum class Computation {
    Null,
    FittingHeadSizes,
    EvenTaps,
    LateTaps,
    SpreadTaps,
    AllFull,
    AllSliding,
    LastFull,
    SameVocabulary,
    TokenizerMask,
    EndTokens,
    PaddingToken,
    FirstFull
};

/// One way to arrive at a value. Of a field's rules the first that gives one is used.
struct Rule {
    Json when;
    /// The value or a fact, unless `compute` names a function that gives it.
    Json value;
    std::optional<Computation> compute;
    std::vector<Json> alternatives;
    /// The reason and, for a guess, how often it has been right.
    Text why;
    /// See `Claim::isSafeDefault`.
    bool isSafeDefault = false;

    static std::vector<Rule> listFromJson(const Json& rules);
};

} // namespace sw
