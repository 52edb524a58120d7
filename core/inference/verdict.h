#pragma once

#include "core/inference/model.h"

namespace sw {

/// The stable name, as in JSON.
std::string_view verdictName(Verdict verdict);
/// The verdict in a few words, and then what it means here.
Text verdictLabel(Verdict verdict);
Text explainVerdict(Verdict verdict, const Resolution& resolution);

/// Sets `verdict` and `needs` from the fields and the findings.
void judge(Resolution& resolution);

/// The fields in use whose effective value is a guess, the most harmful first. With `onlyThoseThatMatter`, without
/// those that do not hold back a verdict of `ready`.
std::vector<const Field*> guessesIn(const Resolution& resolution, bool onlyThoseThatMatter = false);
/// For a field whose effective value is not the published one.
Text describeDeparture(const Field& field);
/// One sentence for each field whose effective value is not the published one.
std::vector<Text> departuresIn(const Resolution& resolution);

} // namespace sw
