#include "app/cli/commands/commands.h"

#include "app/cli/commands/reading.h"
#include "app/cli/frame/invocation.h"
#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw::cli {

namespace {

Colour colourOf(Origin origin)
{
    switch (origin) {
    case Origin::Guess: return Colour::Yellow;
    case Origin::Matched: return Colour::Cyan;
    case Origin::Config: return Colour::Blue;
    case Origin::Target:
    case Origin::Proven: return Colour::Green;
    case Origin::Edited: return Colour::Bold;
    case Origin::Unknown: break;
    }
    return Colour::Red;
}

Text alternativesOf(const Claim& claim)
{
    std::vector<std::string> values;
    for (const Json& value : claim.alternatives)
        values.push_back(summariseValue(value));
    return values.empty() ? Text() : say("Alternatives: %1.", join(values, "; "));
}

void printFields(const Invocation& run)
{
    constexpr std::size_t kValueWidth = 24;
    const Resolution& resolution = run.resolution();
    std::vector<const Field*> fields;
    std::size_t keyWidth = 0;
    for (const Field& field : resolution.fields) {
        if (field.isRelevant()) {
            fields.push_back(&field);
            keyWidth = std::max(keyWidth, field.key().size());
        }
    }
    // The least certain come last, next to the prompt.
    std::ranges::stable_sort(fields, std::greater(), [](const Field* field) { return field->effective.origin; });
    std::string lastEvidence;
    for (const Field* field : fields) {
        const Claim& claim = field->effective;
        std::string line;
        appendCell(line, field->key(), keyWidth);
        appendCell(line, claim.isKnown() ? summariseValue(claim.value) : "?", kValueWidth);
        run.streams.out << line << run.out.paint(originInfo(claim.origin).name, colourOf(claim.origin)) << '\n';
        const bool repeats = std::exchange(lastEvidence, claim.evidence.english()) == claim.evidence.english();
        run.out.paragraph(
            sentences({repeats ? say("Likewise.") : claim.evidence, alternativesOf(claim), field->remark}), 4,
            Colour::Dim);
    }
}

Json fieldsJson(const Fields& fields)
{
    Json json = Json::object();
    for (const Field& field : fields) {
        if (!field.isRelevant())
            continue;
        const Claim& claim = field.effective;
        Json& entry = json[field.key()];
        entry = {{"value", claim.value},
                 {"origin", originInfo(claim.origin).name},
                 {"evidence", sentences({claim.evidence, field.remark}).english()},
                 {"tensors", claim.tensors},
                 {"alternatives", claim.alternatives},
                 {"required", field.isRequired},
                 {"matters", field.spec->matters()},
                 {"risk", field.spec->risk.english()}};
        if (field.configured)
            entry["config_value"] = *field.configured;
    }
    return json;
}

Status infer(Invocation& run)
{
    if (const auto opened = openAndSettle(run); !opened)
        return run.fail(opened.error(), {{"fields", Json::object()}});
    const Resolution& resolution = run.resolution();
    if (!run.wantsJson()) {
        run.out.line(run.analysis().summary(), Colour::Bold);
        run.printVerdict();
        if (!resolution.candidates.empty()) {
            const Text names = someOf(resolution.candidates, 8);
            run.out.paragraph(resolution.isIdentified ? say("Identified as %1.", names)
                                                      : say("Has the shapes of %1, which does not identify it.", names),
                              0);
        }
        if (resolution.candidates.size() > static_cast<std::size_t>(resolution.isIdentified) &&
            run.context().knownAs().empty())
            run.out.paragraph(say("Say which it is with --as NAME, or --as none if it is your own."), 0);
        if (!resolution.compatibleTargets.empty())
            run.out.paragraph(say("Known targets that fit: %1.", join(resolution.compatibleTargets, ", ")), 0);
        if (resolution.fields.empty() && run.statusOfReading() == Status::Done)
            run.out.paragraph(run.analysis().identity().advice, 0);
        run.streams.out << (resolution.fields.empty() ? "" : "\n");
        printFields(run);
        const auto unknown = std::ranges::find(resolution.findings, Code::UnknownValue, &Finding::code);
        if (unknown != resolution.findings.end()) {
            run.streams.out << '\n';
            run.out.paragraph(say("No config can be exported while a value is unknown. %1", remedyWithOption(*unknown)),
                              0);
        }
    }
    return run.finish(run.statusOfReading(), {{"fields", fieldsJson(resolution.fields)},
                                              {"candidates", resolution.candidates},
                                              {"identified", resolution.isIdentified},
                                              {"compatible_targets", resolution.compatibleTargets}});
}

} // namespace

Command inferCommand()
{
    return {"infer", "Say what it is, and show each config field with its origin and evidence",
            withSharedOptions({settleOption()}), infer};
}

} // namespace sw::cli
