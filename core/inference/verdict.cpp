#include "core/inference/verdict.h"

#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>
#include <array>

namespace sw {
namespace {

std::vector<const Field*> byHarm(const Fields& fields, const std::function<bool(const Field&)>& isWanted)
{
    std::vector<const Field*> wanted;
    for (const Field& field : fields) {
        if (field.isUsed && isWanted(field))
            wanted.push_back(&field);
    }
    std::ranges::stable_sort(wanted, {}, [](const Field* field) {
        return std::tuple(-static_cast<int>(field->spec->harm), field->spec->rank == 0, field->spec->rank);
    });
    return wanted;
}

} // namespace

std::string_view verdictName(Verdict verdict)
{
    constexpr std::array<std::string_view, 4> kNames = {"broken", "needs-input", "ready", "unchecked"};
    return kNames[static_cast<std::size_t>(verdict)];
}

Text verdictLabel(Verdict verdict)
{
    return std::array{say("Broken"), say("Needs input"), say("Ready"),
                      say("Unchecked")}[static_cast<std::size_t>(verdict)];
}

Text explainVerdict(Verdict verdict, const Resolution& resolution)
{
    const auto has = [&](Code code) { return std::ranges::count(resolution.findings, code, &Finding::code) > 0; };
    switch (verdict) {
    case Verdict::Broken: return say("Engines will fail on it, or run it wrongly. The errors say why.");
    case Verdict::NeedsInput: return say("Give or confirm these values: %1.", join(resolution.needs, ", "));
    case Verdict::Ready:
        return has(Code::NoConfig) || has(Code::RepairPending)
                   ? say("Every value that matters is known. Export the config.")
                   : say("Every value that matters is known.");
    case Verdict::Unchecked: break;
    }
    if (countOf(resolution.findings, Severity::Error) > 0)
        return say("Shapewright does not read this format, so it did not check it.");
    return resolution.isVariant
               ? say("Shapewright does not know this variant, so it checked only its files, sizes and target.")
               : say("Shapewright does not audit this kind of model, so it checked little more than its files.");
}

void judge(Resolution& resolution)
{
    const auto needsUser = [&](const Field& field) {
        const auto warnsOfIt = [&](const Finding& one) {
            return one.severity == Severity::Warning && one.field == field.key();
        };
        const bool isUnsure =
            field.effective.origin == Origin::Guess || (field.departs() && !field.departsDeliberately);
        return (field.isRequired && !field.effective.isKnown()) ||
               (field.matters() && (isUnsure || std::ranges::any_of(resolution.findings, warnsOfIt)));
    };
    resolution.needs.clear();
    for (const Field* field : byHarm(resolution.fields, needsUser))
        resolution.needs.push_back(field->key());
    // Engines may well load a format that we do not read.
    const bool isBroken = std::ranges::any_of(resolution.findings, [](const Finding& one) {
        return one.severity == Severity::Error && one.code != Code::UnsupportedFormat;
    });
    const bool isUnread = countOf(resolution.findings, Severity::Error) > 0;
    resolution.verdict = isBroken                                                        ? Verdict::Broken
                         : isUnread || resolution.fields.empty() || resolution.isVariant ? Verdict::Unchecked
                         : resolution.needs.empty()                                      ? Verdict::Ready
                                                                                         : Verdict::NeedsInput;
}

std::vector<const Field*> guessesIn(const Resolution& resolution, bool onlyThoseThatMatter)
{
    return byHarm(resolution.fields, [&](const Field& field) {
        return field.effective.origin == Origin::Guess && (!onlyThoseThatMatter || field.matters());
    });
}

Text describeDeparture(const Field& field)
{
    return sentences(
        {say("%1 is %2 (%3), and the published value is %4.", field.key(), summariseValue(field.effective.value),
             originInfo(field.effective.origin).label, summariseValue(field.withoutConfig.value)),
         field.spec->risk});
}

std::vector<Text> departuresIn(const Resolution& resolution)
{
    std::vector<Text> departures;
    for (const Field* field : byHarm(resolution.fields, &Field::departs))
        departures.push_back(describeDeparture(*field));
    return departures;
}

} // namespace sw
