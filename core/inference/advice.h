#pragma once

#include "core/inference/analysis.h"

namespace sw {

/// What a field asks of the user.
enum class FieldGroup { NeedsYou, Assumed, Settled };

FieldGroup groupOf(const Field& field, const Resolution& resolution);
Text groupLabel(FieldGroup group);
/// Sorts fields by group, and within it those that matter most first.
std::tuple<FieldGroup, std::size_t, int, const Field*> placeOf(const Field& field, const Resolution& resolution);

/// The gravest error or warning about a field; null if there is none.
const Finding* faultOf(const Field& field, const Resolution& resolution);

/// Whether naming the target is the first thing to do.
bool wantsTarget(const Analysis& analysis, const Context& context, const Resolution& resolution);

/// What a field means, and where trainers keep its value. Either may be empty.
Text meaningOf(const Field& field);
Text whereTrainersKeep(const Field& field);

/// The lines of a message that asks whoever trained the model for the values that need the user.
std::vector<Text> questionsForTrainer(const Analysis& analysis, const Context& context, const Resolution& resolution);

/// A finding in columns. The values are absent where it is not about one.
struct FindingColumns {
    std::string subject;
    std::optional<Json> is;
    std::optional<Json> shouldBe;
};

FindingColumns columnsOf(const Finding& finding, const Resolution& resolution);

/// A note's value is only a suggestion, so it is left to the user.
bool isFixedByFixAll(const Finding& finding);
/// The choices with every fix applied, including those that only other fixes bring up.
Choices withAllFixes(const Analysis& analysis, Context context, const Catalogue& catalogue);

} // namespace sw
