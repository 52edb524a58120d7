#pragma once

#include "core/base/finding.h"
#include "core/inference/fields/claim.h"
#include "core/inference/fields/rule.h"

#include <map>

namespace sw {

/// The settings that a GGUF header or a trainer's own files state, by field and in the field's numbering.
struct Record {
    struct Value {
        /// The value, unless `rule` gives it. Its origin is `Config`, or `Guess` for a trainer's default.
        Claim claim;
        std::optional<Rule> rule;
        std::string file;
    };

    /// One file's content, as a table of `resources/` reads it.
    struct Source {
        Json content;
        std::string file;
        /// Shown in place of `model` at the start of a path.
        std::string ownPrefix;
    };

    /// Adds the values that `entries` find, but for the fields that have one already.
    /// `docs/extending/families.md` describes the entries.
    void take(const Json& entries, const Source& source);

    std::map<std::string, Value> values;
    Findings findings;
    /// Whether a trainer's file was found.
    bool isOfTrainer = false;
};

} // namespace sw
