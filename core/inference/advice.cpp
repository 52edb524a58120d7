#include "core/inference/advice.h"

#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"

namespace sw {

namespace {

Text helpOf(const Field& field, const std::string& part)
{
    static const Json help = parseResource("field-help.json")["fields"];
    return say(stringOf(valueAt(help, field.key() + '.' + part)));
}

} // namespace

FieldGroup groupOf(const Field& field, const Resolution& resolution)
{
    if (isAmong(field.key(), resolution.needs) || faultOf(field, resolution))
        return FieldGroup::NeedsYou;
    return field.effective.origin <= Origin::Guess ? FieldGroup::Assumed : FieldGroup::Settled;
}

Text groupLabel(FieldGroup group)
{
    return std::array{say("Needs you"), say("Assumed, low risk"), say("Settled")}[static_cast<std::size_t>(group)];
}

std::tuple<FieldGroup, std::size_t, int, const Field*> placeOf(const Field& field, const Resolution& resolution)
{
    constexpr int kUnranked = 1000;
    const int rank = field.spec->rank > 0 ? field.spec->rank : kUnranked;
    return {groupOf(field, resolution), std::ranges::find(resolution.needs, field.key()) - resolution.needs.begin(),
            field.beforeEdit.isCertain() ? 2 * kUnranked : rank, &field};
}

const Finding* faultOf(const Field& field, const Resolution& resolution)
{
    const auto found = std::ranges::find_if(resolution.findings, [&](const Finding& one) {
        return one.field == field.key() && one.severity != Severity::Note;
    });
    return found == resolution.findings.end() ? nullptr : &*found;
}

bool wantsTarget(const Analysis& analysis, const Context& context, const Resolution& resolution)
{
    return analysis.identity().isDrafter && !context.choices.target && !resolution.isIdentified &&
           !resolution.needs.empty();
}

Text meaningOf(const Field& field)
{
    return helpOf(field, "means");
}

Text whereTrainersKeep(const Field& field)
{
    return helpOf(field, "kept");
}

std::vector<Text> questionsForTrainer(const Analysis& analysis, const Context& context, const Resolution& resolution)
{
    std::vector<Text> lines = {say("I have the weights of %1 (%2), and they do not record these settings. If you still "
                                   "have the config.json used in training, it answers all of them.",
                                   analysis.checkpoint.title(), analysis.identity().title),
                               Text()};
    std::size_t number = 0;
    if (wantsTarget(analysis, context, resolution))
        lines.push_back(say("%1. %2", ++number, say("Which target model was it trained for?")));
    for (const std::string& key : resolution.needs) {
        const Field& field = *findField(resolution.fields, key);
        const Claim& claim = field.effective;
        lines.push_back(say("%1. %2", ++number,
                            sentences({say("What was %1?", key), meaningOf(field),
                                       claim.isKnown() ? say("I am assuming %1.", summariseValue(claim.value)) : Text(),
                                       whereTrainersKeep(field)})));
    }
    return lines;
}

FindingColumns columnsOf(const Finding& finding, const Resolution& resolution)
{
    FindingColumns columns{!finding.field.empty()    ? finding.field
                           : !finding.tensor.empty() ? finding.tensor
                                                     : finding.file};
    const Field* field = findField(resolution.fields, finding.field);
    if (!field || field->spec->handler)
        return columns;
    if (const auto* set = finding.offers<action::SetField>()) {
        columns.is = field->effective.isKnown() ? std::optional(field->effective.value) : field->configured;
        columns.shouldBe = parseValue(*field->spec, set->value);
    } else if (finding.offers<action::RepairOnExport>() || finding.code == Code::RepairPending) {
        columns.is = field->configured;
        columns.shouldBe = field->effective.value;
    }
    // The fault is then in how or where the value is written, which only the message can say.
    if (columns.is == columns.shouldBe)
        return {columns.subject};
    return columns;
}

bool isFixedByFixAll(const Finding& finding)
{
    return finding.offers<action::RepairOnExport>() || (finding.hasFix() && finding.severity != Severity::Note);
}

Choices withAllFixes(const Analysis& analysis, Context context, const Catalogue& catalogue)
{
    // A fix can uncover another, and two may undo each other.
    constexpr int kMostRounds = 4;
    for (int round = 0; round < kMostRounds; ++round) {
        const Choices before = context.choices;
        const Findings findings = analysis.resolve(context, catalogue).findings;
        // The gravest goes last, and so wins a field that several concern.
        std::for_each(findings.rbegin(), findings.rend(), [&](const Finding& finding) {
            if (isFixedByFixAll(finding))
                context.choices.applyFix(finding);
        });
        if (context.choices == before)
            break;
    }
    return context.choices;
}

} // namespace sw
