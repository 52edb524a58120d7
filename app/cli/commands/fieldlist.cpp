#include "app/cli/commands/fieldlist.h"

#include "core/base/strings.h"
#include "core/inference/advice.h"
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
    case Origin::Measured:
    case Origin::Target:
    case Origin::Proven: return Colour::Green;
    case Origin::Edited: return Colour::Bold;
    case Origin::Unknown: break;
    }
    return Colour::Red;
}

/// "1, 2, 4 in place of 3", for each tap. Empty unless every alternative moves exactly one.
Text movedTaps(const Claim& claim)
{
    std::map<Json, std::vector<std::string>> layersFor;
    for (const Json& other : claim.alternatives) {
        const Json moves = Json::diff(claim.value, other);
        if (!other.is_array() || moves.size() != 1 || !valueAt(moves[0], "value").is_number() ||
            moves[0]["op"] != "replace")
            return {};
        layersFor[claim.value[Json::json_pointer(stringOf(moves[0]["path"]))]].push_back(moves[0]["value"].dump());
    }
    std::vector<std::string> parts;
    parts.reserve(layersFor.size());
    for (const auto& [tap, layers] : layersFor)
        parts.push_back(join(layers, ", ") + " in place of " + tap.dump());
    return parts.empty() ? Text() : say("Alternatives: %1.", join(parts, "; "));
}

Text alternativesOf(const Claim& claim)
{
    if (Text taps = claim.alternatives.size() > 3 ? movedTaps(claim) : Text(); !taps.empty())
        return taps;
    std::vector<std::string> values;
    for (const Json& value : claim.alternatives)
        values.push_back(summariseValue(value));
    constexpr std::size_t kShown = 24;
    if (values.size() > kShown)
        return say("Alternatives: %1; and %2 more.", join(std::span(values).first(kShown), "; "),
                   values.size() - kShown);
    return values.empty() ? Text() : say("Alternatives: %1.", join(values, "; "));
}

} // namespace

void printFields(const Invocation& run, std::span<const std::string> only)
{
    constexpr std::size_t kValueWidth = 24;
    const Resolution& resolution = run.resolution();
    std::vector<const Field*> fields;
    std::size_t keyWidth = 0;
    for (const Field& field : resolution.fields) {
        if (field.isRelevant() && (only.empty() || isAmong(field.key(), only))) {
            fields.push_back(&field);
            keyWidth = std::max(keyWidth, field.key().size());
        }
    }
    std::ranges::sort(fields, {}, [&](const Field* field) { return placeOf(*field, resolution); });
    std::optional<FieldGroup> group;
    for (const Field* field : fields) {
        if (const FieldGroup own = groupOf(*field, resolution); only.empty() && group != own) {
            run.streams.out << (group ? "\n" : "");
            run.out.line(groupLabel(own), Colour::Bold);
            group = own;
        }
        const Claim& claim = field->effective;
        std::string line;
        appendCell(line, field->key(), keyWidth);
        appendCell(line, claim.isKnown() ? summariseValue(claim.value) : "?", kValueWidth);
        run.streams.out << line << run.out.paint(originInfo(claim.origin).name, colourOf(claim.origin)) << '\n';
        run.out.paragraph(sentences({claim.evidence, alternativesOf(claim), field->remark}), 4, Colour::Dim);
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
                 {"matters", field.matters()},
                 {"risk", field.spec->risk.english()}};
        if (field.configured)
            entry["config_value"] = *field.configured;
    }
    return json;
}

} // namespace sw::cli
