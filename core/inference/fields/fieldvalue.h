#pragma once

#include "core/inference/fields/fieldspec.h"

namespace sw {

inline const std::string kFullAttention = "full_attention";
inline const std::string kSlidingAttention = "sliding_attention";

/// The value in the field's own type (5120.0 and "5120" give 5120), or nothing if it cannot be read as one.
std::optional<Json> coerceValue(const FieldSpec& spec, const Json& value);

/// Reads what a user types: `16`, `1e7`, `1,16,31`, `[1, 16, 31]`, `S,S,F`, `true`, `none`. Text that is not of the
/// field's type comes back as a string, which `valueProblem` then explains.
Json parseValue(const FieldSpec& spec, std::string_view text);

/// The form that `parseValue` reads.
std::string formatValue(const Json& value);
/// Short enough for a table: repeats in a list are counted.
std::string summariseValue(const Json& value);

/// What is wrong with the type or range of a value, as a sentence; empty if nothing is.
Text valueProblem(const FieldSpec& spec, const Json& value);

/// A list of layer numbers, each moved by `offset`.
Json shiftedIds(Json ids, std::int64_t offset);

} // namespace sw
