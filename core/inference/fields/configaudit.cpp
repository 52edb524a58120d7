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
        const std::vector<Json>& likely = field.effective.alternatives;
        return std::move(finding)
            .onField(field.key())
            .offering(likely.empty() ? Action(action::AskForValue{}) : action::SetField{formatValue(likely.front())});
    }
    if (field.misfit)
        return repairedOnExport(std::move(finding).onTensor(field.misfit->tensor), field.key(), field.misfit->repair);
    const std::string value = field.spec->handler ? field.key() : summariseValue(field.effective.value);
    return repairedOnExport(std::move(finding), field.key(),
                            say("Write %1 (%2)", value, originInfo(field.effective.origin).label));
}

const std::vector<std::string>& pathsReadBy(const FieldSpec& spec, const std::string& reader)
{
    const auto own = spec.readBy.find(spec.readBy.contains(reader) ? reader : "*");
    return own == spec.readBy.end() ? spec.readPaths : own->second;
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
    const Text remedy =
        field.keepsConfigValue() ? Text() : say("An export writes %1.", summariseValue(field.effective.value));
    return Finding::note(code, say(spec.harmlessMismatch, m_name, summariseValue(field.withoutConfig.value)), remedy)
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
    if (spec.engineDefault && spec.type == FieldType::Integer && !spec.isNullable && !spec.omitsDefault && written &&
        written->is_null() && !m_stated.contains("speculators_config"))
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
    if (values.empty() || values.front() == right.value)
        return std::nullopt;
    if (field.isFromConfig && spec.harmlessMismatch.empty())
        return checkDeparture(field, spellings);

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
    // The measurement has a finding of its own.
    if (field.isFromConfig || (field.isOverruled && problem.empty()))
        return std::nullopt;
    const Text misfit = spec.type == FieldType::Integer
                            ? say("Together with its other sizes, that does not fit the tensors.")
                            : say("That does not fit the tensors.");
    return misstated(
        field, spec.invalidCode == Code::BadValue ? Code::ConfigMismatch : spec.invalidCode,
        sentences({stated, problem.empty() ? misfit : problem, say("Engines fail on it, or silently misbehave.")}));
}

std::optional<Finding> ConfigAudit::checkDeparture(const Field& field, const std::vector<Spelling>& spellings) const
{
    const FieldSpec& spec = *field.spec;
    const Claim& published = field.withoutConfig;
    const Json& value = field.effective.value;
    // Layer ids that are all one too high get a finding of their own, which says why.
    const bool isShifted = !spec.offsets.empty() && shiftedIds(value, -1) == published.value;
    if (!field.departs() || field.departsDeliberately || isShifted || !m_resolver.problemWith(spec, value).empty())
        return std::nullopt;
    return Finding::warning(Code::DiffersFromPublished,
                            sentences({say("In %1, %2.", m_name, listOfSpellings({spellings.front()})),
                                       say("The published value is %1.", summariseValue(published.value)),
                                       published.evidence, spec.risk}),
                            say("If you mean it, set the value yourself and export. Otherwise use the published one."))
        .onField(spec.key)
        .offering(action::SetField{formatValue(published.value)});
}

bool ConfigAudit::findsValue(const Reader& reader, const Field& field, const std::vector<Spelling>& spellings) const
{
    const auto assumed = field.spec->defaultBy.find(reader.name);
    if (assumed != field.spec->defaultBy.end() && field.effective.isKnown() &&
        valueOrFact(assumed->second, m_resolver.facts()) == field.effective.value)
        return true;
    const std::vector<std::string>& paths = pathsReadBy(*field.spec, reader.name);
    return paths.empty() ||
           std::ranges::any_of(spellings, [&](const Spelling& one) { return isAmong(one.path, paths); });
}

std::optional<Finding> ConfigAudit::checkPresence(const Field& field, const std::vector<Spelling>& spellings) const
{
    const FieldSpec& spec = *field.spec;
    const Json& value = field.effective.value;
    const bool defaultIsRight = spec.engineDefault && !(spec.loadsWithout && value.is_null()) &&
                                valueOrFact(*spec.engineDefault, m_resolver.facts()) == value;
    const bool wasTrainedWith =
        (field.beforeEdit.origin == Origin::Matched || field.recorded) && spec.matters() && !value.is_null();
    const bool mayBeOmitted = !field.isRequired && (spellings.empty() ? !wasTrainedWith : value.is_null());
    if (spec.writePaths.empty() || defaultIsRight || mayBeOmitted)
        return std::nullopt;

    std::vector<std::string> titles;
    std::string wanted;
    Severity severity = Severity::Note;
    for (const Reader& reader : m_readers) {
        if (findsValue(reader, field, spellings))
            continue;
        titles.push_back(reader.title);
        wanted = wanted.empty() ? pathsReadBy(spec, reader.name).front() : wanted;
        severity = std::min(severity, reader.severity);
    }
    if (titles.empty() || (severity != Severity::Note && spec.engineDefault && !m_knowsDefaults))
        return std::nullopt;
    const Text lacks = spellings.empty() ? say("%1 lacks %2.", m_name, wanted)
                                         : say("%1 has %2, but not %3, which is the key read by %4.", m_name,
                                               spellings.front().path, wanted, join(titles, ", "));
    const Text effect = spec.whenAbsent.empty()
                            ? say("Engines then assume a default that has nothing to do with these weights.")
                            : spec.whenAbsent;
    if (severity == Severity::Note)
        return repairedByValue(Finding::note(Code::ConfigPortability, sentences({lacks, effect})), field);
    if (!field.isRequired && spellings.empty())
        return repairedByValue(Finding::warning(field.recorded ? Code::DiffersFromRecord : Code::DiffersFromPublished,
                                                sentences({lacks, field.beforeEdit.evidence, spec.risk}), {}),
                               field);
    return misstated(field, Code::ConfigMissingKey, sentences({lacks, effect}));
}

Findings checkJsonForm(const JsonFile& config)
{
    if (config.irregularities.empty())
        return {};

    const std::string name = config.location.name();
    return {repairedOnExport(
        Finding::error(Code::BadConfig, say("%1 has %2. Engines fail to parse it.", name, allOf(config.irregularities)),
                       {})
            .inFile(name),
        {}, say("Save it as plain UTF-8 JSON"))};
}

void markAcceptedRepairs(Findings& findings, const Choices& choices)
{
    for (Finding& finding : findings) {
        const bool isAccepted = choices.acceptedRepairs.contains(finding.id()) || choices.edits.contains(finding.field);
        if (finding.offers<action::RepairOnExport>() && isAccepted) {
            finding =
                Finding::note(Code::RepairPending, say("Fixed in the next export. The fault was: %1", finding.message),
                              say("The file itself changes when you export."))
                    .onField(finding.field);
        }
    }
}

} // namespace sw
