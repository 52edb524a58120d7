#include "core/inference/fields/configaudit.h"

#include "core/inference/fields/fieldvalue.h"

#include <algorithm>

namespace sw {

namespace {

/// The finding with the repair that writes the field's value, or with a request for one.
Finding repairedByValue(Finding finding, const Field& field)
{
    if (!field.effective.isKnown()) {
        finding.remedy = say("Give %1 a value, then export.", field.key());
        return std::move(finding).onField(field.key()).offering(action::AskForValue{});
    }
    if (field.misfit)
        return repairedOnExport(std::move(finding).onTensor(field.misfit->tensor), field.key(), field.misfit->repair);
    const std::string value = field.spec->handler ? field.key() : summariseValue(field.effective.value);
    return repairedOnExport(std::move(finding), field.key(),
                            say("Write %1 (%2)", value, originInfo(field.effective.origin).label));
}

Text listOfSpellings(const std::vector<Spelling>& spellings)
{
    Text list;
    for (const Spelling& spelling : spellings) {
        const Text one = say("%1 is %2", spelling.path, summariseValue(spelling.written));
        list = list.empty() ? one : say("%1; %2", list, one);
    }
    return list;
}

} // namespace

Finding repairedOnExport(Finding finding, const std::string& field, const Text& repair)
{
    finding.remedy = say("%1: an export makes this repair.", repair);
    return std::move(finding).onField(field).offering(action::RepairOnExport{repair});
}

ConfigAudit::ConfigAudit(const FieldResolver& resolver, const Json& stated, std::vector<Reader> readers,
                         bool knowsDefaults)
    : m_resolver(resolver), m_stated(stated), m_name(resolver.configName()), m_readers(std::move(readers)),
      m_knowsDefaults(knowsDefaults)
{
}

Findings ConfigAudit::check(const Fields& fields) const
{
    Findings findings;
    for (const Field& field : fields) {
        if (!field.isUsed)
            continue;
        const std::vector<Spelling> spellings = spellingsIn(m_stated, *field.spec);
        for (auto finding :
             {checkTypes(field, spellings), checkValue(field, spellings), checkPresence(field, spellings)}) {
            if (finding)
                findings.push_back(std::move(*finding).inFile(m_name));
        }
    }
    return findings;
}

Finding ConfigAudit::misstated(const Field& field, Code usualCode, const Text& message) const
{
    const FieldSpec& spec = *field.spec;
    const Code code = spec.mismatchCode.value_or(usualCode);
    if (spec.harmlessMismatch.empty())
        return repairedByValue(Finding::error(code, message, {}), field);
    const std::string value = summariseValue(field.effective.value);
    return Finding::note(code, say(spec.harmlessMismatch, m_name, value), say("An export writes %1.", value))
        .onField(spec.key);
}

std::optional<Finding> ConfigAudit::checkTypes(const Field& field, const std::vector<Spelling>& spellings) const
{
    const FieldSpec& spec = *field.spec;
    std::vector<Spelling> mistyped;
    std::ranges::copy_if(spellings, std::back_inserter(mistyped),
                         [&](const Spelling& one) { return one.isMistyped(spec); });
    // transformers 5 refuses a null for a size, even where leaving the key out would be right.
    const Json* written = findPath(m_stated, spec.key);
    if (spec.engineDefault && spec.type == FieldType::Integer && !spec.isNullable && written && written->is_null() &&
        !m_stated.contains("speculators_config"))
        mistyped.push_back({.path = spec.key});
    if (mistyped.empty() || spec.handler)
        return std::nullopt;
    const Spelling& first = mistyped.front();
    const Text message =
        say("In %1, %2 is %3, which has the wrong type. transformers 5, and so vLLM and SGLang, refuse it.", m_name,
            first.path,
            first.written.is_binary() ? formatValue(first.written) : printable(dumpJson(first.written).substr(0, 80)));
    const Code code = first.value || spec.invalidCode == Code::BadValue ? Code::BadConfig : spec.invalidCode;
    return repairedByValue(Finding::error(code, message, {}), field);
}

std::optional<Finding> ConfigAudit::checkValue(const Field& field, const std::vector<Spelling>& spellings) const
{
    const FieldSpec& spec = *field.spec;
    if (spec.handler)
        return field.misfit ? std::optional(misstated(field, Code::ConfigMismatch, field.misfit->message))
                            : std::nullopt;
    const Claim& right = field.withoutConfig;
    const std::vector<Json> values = distinctValues(spellings);
    if (values.size() > 1) {
        const Text message = say("%1 contradicts itself: %2. Engines differ in which they read, and say nothing.",
                                 m_name, listOfSpellings(spellings));
        return misstated(field, Code::ConfigConflict, message);
    }
    if (values.empty() || values.front() == right.value || std::ranges::count(spec.alsoAccepts, values.front()) > 0)
        return std::nullopt;

    const Text stated = say("In %1, %2.", m_name, listOfSpellings({spellings.front()}));
    if (right.isCertain()) {
        const Text truth = say("It must be %1.", summariseValue(right.value));
        const bool mayHaveLostLayers = spec.key == "num_hidden_layers" && values.front() > right.value;
        const Text doubt = right.origin == Origin::Target ? say("If the config is right, this is the wrong target.")
                           : mayHaveLostLayers ? say("If the config is right, the weights have lost their last layers.")
                                               : Text();
        return misstated(field, right.origin == Origin::Target ? Code::TargetMismatch : Code::ConfigMismatch,
                         sentences({stated, truth, right.evidence, spec.risk, doubt}));
    }
    const Text problem = m_resolver.problemWith(spec, values.front());
    if (field.beforeEdit.origin != Origin::Config) {
        const Text misfit = spec.type == FieldType::Integer
                                ? say("Together with its other sizes, that does not fit the tensors.")
                                : say("That does not fit the tensors.");
        const Text cause = problem.empty() ? misfit : problem;
        const Code code = spec.invalidCode == Code::BadValue ? Code::ConfigMismatch : spec.invalidCode;
        return misstated(field, code, sentences({stated, cause, say("Engines fail on it, or silently misbehave.")}));
    }
    // Layer ids that are all one too high get a finding of their own, which says why.
    const bool isShifted = !spec.offsets.empty() && shiftedIds(values.front(), -1) == right.value;
    if (right.origin != Origin::Matched || !problem.empty() || field.effective.origin == Origin::Edited || isShifted)
        return std::nullopt;
    const bool isNamed = !m_resolver.sources().context.knownAs().empty();
    return Finding{
        isNamed ? Severity::Warning : Severity::Note, Code::DiffersFromPublished,
        sentences({stated, say("The published value is %1.", summariseValue(right.value)), right.evidence, spec.risk}),
        say("Unless this is a fine-tune of your own, use the published value.")}
        .onField(spec.key)
        .offering(action::SetField{formatValue(right.value)});
}

std::optional<Finding> ConfigAudit::checkPresence(const Field& field, const std::vector<Spelling>& spellings) const
{
    const FieldSpec& spec = *field.spec;
    const Json& value = field.effective.value;
    const bool defaultIsRight = spec.engineDefault && valueOrFact(*spec.engineDefault, m_resolver.facts()) == value;
    // Only a value that is better than a guess can show that an omission matters.
    const bool mayBeOmitted = !field.isRequired || (spec.isOptionalInConfig && field.effective.origin <= Origin::Guess);
    if (spec.writePaths.empty() || defaultIsRight || (mayBeOmitted && (spellings.empty() || value.is_null())))
        return std::nullopt;

    std::vector<std::string> titles;
    std::string wanted;
    Severity severity = Severity::Note;
    for (const Reader& reader : m_readers) {
        const auto own = spec.readBy.find(spec.readBy.contains(reader.name) ? reader.name : "*");
        const std::vector<std::string>& paths = own == spec.readBy.end() ? spec.readPaths : own->second;
        const bool findsIt = std::ranges::any_of(
            spellings, [&](const Spelling& one) { return std::ranges::count(paths, one.path) > 0; });
        if (findsIt || paths.empty())
            continue;
        titles.push_back(reader.title);
        wanted = wanted.empty() ? paths.front() : wanted;
        // A key that is nowhere is a fault of the config, not a matter of portability.
        severity = std::min(severity, spellings.empty() ? Severity::Error : reader.severity);
    }
    if (titles.empty() || (severity != Severity::Note && spec.engineDefault && !m_knowsDefaults))
        return std::nullopt;
    const Text lacks = spellings.empty() ? say("%1 lacks %2.", m_name, wanted)
                                         : say("%1 has %2, but not %3, which is where to find it for %4.", m_name,
                                               spellings.front().path, wanted, join(titles, ", "));
    const Text effect = spec.whenAbsent.empty()
                            ? say("Engines then assume a default that has nothing to do with these weights.")
                            : spec.whenAbsent;
    if (severity == Severity::Note)
        return repairedByValue(Finding::note(Code::ConfigPortability, sentences({lacks, effect})), field);
    return misstated(field, Code::ConfigMissingKey, sentences({lacks, effect}));
}

Findings checkJsonForm(const JsonFile& config)
{
    if (config.irregularities.empty())
        return {};
    Text list;
    for (const Text& one : config.irregularities)
        list = list.empty() ? one : say("%1 and %2", list, one);
    const std::string name = config.location.name();
    return {repairedOnExport(
        Finding::error(Code::BadConfig, say("%1 has %2. Engines fail to parse it.", name, list), {}).inFile(name), {},
        say("Save it as plain UTF-8 JSON"))};
}

void markAcceptedRepairs(Findings& findings, const Choices& choices)
{
    for (Finding& finding : findings) {
        const bool isAccepted = choices.acceptedRepairs.contains(finding.id()) || choices.edits.contains(finding.field);
        if (finding.offers<action::RepairOnExport>() && isAccepted) {
            finding = Finding::note(Code::RepairPending, say("%1 The export repairs this.", finding.message),
                                    say("The file itself changes when you export."))
                          .onField(finding.field);
        }
    }
}

} // namespace sw
