#include "core/inference/fields/fieldresolver.h"

#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/rope.h"
#include "core/inference/fields/spellings.h"

#include <algorithm>

namespace sw {

FieldResolver::FieldResolver(Sources sources)
    : m_sources(std::move(sources)), m_facts(m_sources.proofs.facts),
      m_record(ExportRecord::in(m_sources.context.configContent()))
{
    if (const JsonFile* config = m_sources.context.config())
        m_configName = config->location.name();
    m_facts["config"] = m_sources.config;
    m_facts["described"] = m_sources.describesModel;
    m_editedSizes = openSizes([this](const FieldSpec& spec) {
        const auto edit = m_sources.context.choices.edits.find(spec.key);
        return edit == m_sources.context.choices.edits.end() ? Json() : parseValue(spec, edit->second);
    });
    m_configuredSizes = openSizes([this](const FieldSpec& spec) {
        const auto values = distinctValues(spellingsIn(m_sources.config, spec));
        return values.empty() ? Json() : values.front();
    });
    m_recordedSizes = openSizes([this](const FieldSpec& spec) {
        const Record::Value* recorded = m_sources.context.recorded(spec.key);
        return recorded ? recorded->claim.value : Json();
    });
}

Sizes FieldResolver::openSizes(const std::function<Json(const FieldSpec&)>& valueOf) const
{
    Sizes sizes;
    for (const FieldSpec& spec : m_sources.specs) {
        if (!m_sources.solver.isOpen(spec.key))
            continue;
        if (const auto size = integerOf(valueOf(spec)); size > 0)
            sizes[spec.key] = *size;
    }
    return sizes;
}

Fields FieldResolver::resolve(Findings& findings)
{
    for (const FieldSpec& spec : m_sources.specs) {
        Field field = settle(spec);
        auto finding = field.isUsed ? validate(field) : std::nullopt;
        // A value that is invalid must not mislead the rules of later fields.
        const Claim& trusted = finding && field.beforeEdit.isCertain() ? field.beforeEdit : field.effective;
        if (field.isUsed && trusted.isKnown() && (!finding || trusted.isCertain()))
            m_facts[spec.key] = trusted.value;
        if (finding) {
            // Engines take special tokens from the tokenizer, so only a mistyped edit of one is worth a refusal.
            finding->stopsExport = spec.type != FieldType::TokenIds || field.effective.origin == Origin::Edited;
            findings.push_back(std::move(*finding).onField(spec.key));
        }
        if (auto contradiction = checkRecord(field))
            findings.push_back(std::move(*contradiction));
        m_fields.push_back(std::move(field));
        deriveFacts();
    }
    return std::move(m_fields);
}

Field FieldResolver::settle(const FieldSpec& spec) const
{
    Field field{.spec = &spec, .isUsed = holds(spec.usedWhen, m_facts)};
    field.isRequired =
        field.isUsed && (!spec.isOptional || (!spec.requiredWhen.is_null() && holds(spec.requiredWhen, m_facts)));
    field.withoutConfig = strongestWithoutConfig(spec);
    if (field.withoutConfig.tensors.empty())
        field.withoutConfig.tensors = m_sources.solver.tensorsTying(spec.key);
    field.beforeEdit = field.withoutConfig;
    takeFromRecord(field);
    takeFromConfig(field);
    recallGuess(field);
    takeMeasurement(field);

    field.effective = field.beforeEdit;
    if (const auto edit = m_sources.context.choices.edits.find(spec.key);
        edit != m_sources.context.choices.edits.end()) {
        const Json value = parseValue(spec, edit->second);
        if (!field.beforeEdit.isCertain() || value != field.beforeEdit.value)
            field.effective = {value, Origin::Edited, say("You set it.")};
    } else if (Claim derived = impliedBy(spec, m_editedSizes, Origin::Edited);
               derived.isKnown() && !field.beforeEdit.isCertain()) {
        field.effective = std::move(derived);
    }
    const bool departs = field.departs() || (field.recorded && *field.recorded != field.effective.value);
    field.departsDeliberately = ((field.effective.origin == Origin::Edited || field.isOverruled) && departs) ||
                                m_record.hasDeparture(spec.key, field.effective.value);
    return field;
}

Claim FieldResolver::fromTarget(const FieldSpec& spec) const
{
    const Target* target = m_sources.target;
    if (!target || !target->values.contains(spec.targetKey))
        return {};
    return {target->values[spec.targetKey], Origin::Target,
            say("It must equal %1 of the target, %2.", spec.targetKey, target->name)};
}

Claim FieldResolver::strongestWithoutConfig(const FieldSpec& spec) const
{
    // Of two claims with one origin, the earlier stays.
    Claim best = m_sources.context.evidence.claimFor(spec.key);
    const auto consider = [&](const Claim& claim) {
        if (claim.origin > best.origin)
            best = claim;
    };
    consider(fromTarget(spec));
    // The tensors' claim stands even where it is a guess or unknown: a known drafter's value must not hide damage.
    if (const auto proof = m_sources.proofs.claims.find(spec.key); proof != m_sources.proofs.claims.end()) {
        consider(proof->second);
        return best.isCertain() ? best : proof->second;
    }
    if (best.isCertain())
        return best;
    const Claim known = published(spec);
    consider(known);
    if (best.isKnown())
        return best;
    best = derivedOrGuessed(spec);
    for (const Json& alternative : known.alternatives)
        best.offer(alternative);
    return best;
}

Claim FieldResolver::derivedOrGuessed(const FieldSpec& spec) const
{
    Sizes earlier;
    for (const Field& field : m_fields) {
        if (const auto size = integerOf(field.withoutConfig.value); size && m_sources.solver.isOpen(field.key()))
            earlier[field.key()] = *size;
    }
    Origin weakest = Origin::Config;
    for (const auto& [key, size] : m_sources.solver.bearingOn(spec.key, earlier)) {
        const Origin basis = settled(key)->withoutConfig.origin;
        weakest = std::min(weakest, basis > Origin::Config ? Origin::Matched : basis);
    }
    Claim claim = impliedBy(spec, earlier, weakest);
    if (!claim.isKnown())
        claim = guessed(spec);
    if (!claim.isKnown())
        claim.evidence = say("The tensors do not show it, and no other source gives a value.");
    return claim;
}

Claim FieldResolver::guessed(const FieldSpec& spec) const
{
    Claim claim;
    for (const Rule& rule : spec.guesses) {
        if (!holds(rule.when, m_facts))
            continue;
        Claim next = !rule.compute ? Claim{valueOrFact(rule.value, m_facts), Origin::Guess} : compute(spec, rule);
        const bool namesAFact = stringOf(rule.value).starts_with('=');
        const auto value = coerceValue(spec, next.value);
        if (!next.isKnown() || !value || (namesAFact && value->is_null()) || !problemWith(spec, *value).empty())
            continue;
        if (!claim.isKnown())
            claim = {.value = *value,
                     .origin = Origin::Guess,
                     .evidence = sentences({next.evidence, rule.why}),
                     .isSafeDefault = rule.isSafeDefault};
        // The rules that lost supply the alternatives.
        claim.offer(*value);
        for (const Json& alternative : rule.alternatives)
            next.alternatives.push_back(valueOrFact(alternative, m_facts));
        for (const Json& alternative : next.alternatives) {
            if (problemWith(spec, alternative).empty())
                claim.offer(alternative);
        }
    }
    return claim;
}

void FieldResolver::takeFromConfig(Field& field) const
{
    const FieldSpec& spec = *field.spec;
    const std::vector<Spelling> spellings = spellingsIn(m_sources.config, spec);
    if (spec.handler && !spellings.empty()) {
        field.configured = spellings.front().written;
        field.misfit = spec.handler->check(*field.configured, m_sources.context.choices.engine);
        field.isUsed = field.isUsed || field.misfit;
        field.isFromConfig = !field.misfit;
        field.beforeEdit = field.misfit ? field.misfit->replacement
                                        : Claim{*field.configured, Origin::Config, say("Read from %1.", m_configName),
                                                field.withoutConfig.tensors};
    } else if (const std::vector<Json> values = distinctValues(spellings); !values.empty()) {
        takeStatedValue(field, values);
    } else if (field.withoutConfig.isCertain()) {
        return;
    } else if (Claim derived = impliedBy(spec, m_configuredSizes, Origin::Config); derived.isKnown()) {
        field.beforeEdit = std::move(derived);
        field.isFromConfig = true;
    } else if (m_sources.describesModel && spellings.empty() && field.withoutConfig.origin <= Origin::Guess) {
        takeOmission(field);
    }
}

void FieldResolver::takeStatedValue(Field& field, const std::vector<Json>& values) const
{
    const FieldSpec& spec = *field.spec;
    const Claim& inferred = field.withoutConfig;
    field.configured = values.front();
    const bool isOtherRightValue =
        values.size() == 1 && values.front() != inferred.value && accepts(spec, values.front());
    if ((inferred.origin > Origin::Config && !isOtherRightValue) || !fitsTensors(m_configuredSizes, spec.key))
        return;
    if (values.size() > 1) {
        const auto valid =
            std::ranges::find_if(values, [&](const Json& one) { return problemWith(spec, one).empty(); });
        const bool agrees = std::ranges::find(values, inferred.value) != values.end();
        field.beforeEdit = agrees ? inferred
                                  : Claim{valid == values.end() ? values.front() : *valid, Origin::Guess,
                                          say("%1 gives different values in different places.", m_configName)};
        for (const Json& value : values)
            field.beforeEdit.offer(value);
        return;
    }
    if ((inferred.origin == Origin::Matched || field.recorded || spec.replacesInvalid) &&
        !problemWith(spec, values.front()).empty())
        return;
    field.beforeEdit = {values.front(), Origin::Config, say("Read from %1.", m_configName)};
    field.beforeEdit.offer(inferred.value);
    field.isFromConfig = true;
}

/// A config may work as it is, so a guess must not change what it means by leaving a key out.
void FieldResolver::takeOmission(Field& field) const
{
    const FieldSpec& spec = *field.spec;
    const Json guess = field.withoutConfig.value;
    const bool isHarmless = spec.harm == Harm::None && !spec.engineDefault && judges(spec);
    if (spec.writePaths.empty() || isHarmless || m_record.hasGuess(spec.key, guess))
        return;
    const Json& assumed = spec.engineDefault ? valueOrFact(*spec.engineDefault, m_facts) : nullJson();
    const auto value = assumed.is_null() ? std::nullopt : coerceValue(spec, assumed);
    const bool isShownByTensors = m_sources.proofs.claims.contains(spec.key) || m_sources.solver.isOpen(spec.key);
    if (value && judges(spec) && !isShownByTensors && problemWith(spec, *value).empty()) {
        field.beforeEdit = {*value, Origin::Config,
                            say("%1 leaves it out, so engines take this default.", m_configName)};
        field.isFromConfig = field.isLeftOut = true;
    } else if (!field.isRequired || !judges(spec) || (spec.isOptionalInConfig && !value)) {
        field.beforeEdit = {.evidence = say("%1 leaves it out.", m_configName)};
        field.isRequired = false;
        field.isFromConfig = field.isLeftOut = true;
    } else if (spec.loadsWithout) {
        field.beforeEdit = {
            .evidence =
                say("%1 leaves it out. Engines load it all the same, so it may be meant that way.", m_configName)};
    }
    field.beforeEdit.offer(guess);
}

void FieldResolver::recallGuess(Field& field) const
{
    Claim& claim = field.beforeEdit;
    if (claim.origin != Origin::Config || !m_record.hasGuess(field.key(), claim.value))
        return;
    const Claim& inferred = field.withoutConfig;
    const Text recalled = say("It was a guess when %1 was exported.", m_configName);
    if (claim.value != inferred.value) {
        claim.origin = Origin::Guess;
        claim.evidence = recalled;
        return;
    }
    claim = inferred;
    if (claim.origin == Origin::Guess)
        claim.evidence = sentences({claim.evidence, recalled});
}

void FieldResolver::takeMeasurement(Field& field) const
{
    const Claim measured = m_sources.context.evidence.measurementOf(field.key());
    Claim& claim = field.beforeEdit;
    if (!measured.isKnown() || claim.isCertain())
        return;
    if (measured.origin == Origin::Guess && measured.value == claim.value) {
        claim.evidence = sentences({claim.evidence, measured.evidence});
        claim.alternatives = measured.alternatives;
        return;
    }
    if (measured.value != claim.value) {
        field.isOverruled = true;
        field.isFromConfig = field.isLeftOut = false;
    }
    claim = measured;
    if (field.withoutConfig.origin <= Origin::Guess)
        field.withoutConfig = measured;
}

bool FieldResolver::accepts(const FieldSpec& spec, const Json& value) const
{
    const auto allows = [&](const Rule& rule) {
        return holds(rule.when, m_facts) && valueOrFact(rule.value, m_facts) == value;
    };
    return std::ranges::any_of(spec.alsoAccepts, allows) ||
           (!spec.harmlessMismatch.empty() && problemWith(spec, value).empty());
}

bool FieldResolver::fitsTensors(const Sizes& sizes, const std::string& key) const
{
    return !m_sources.solver.isOpen(key) || m_sources.solver.assume(m_sources.solver.bearingOn(key, sizes));
}

Claim FieldResolver::impliedBy(const FieldSpec& spec, const Sizes& assumed, Origin origin) const
{
    if (assumed.empty() || !m_sources.solver.isOpen(spec.key))
        return {};
    const Sizes related = m_sources.solver.bearingOn(spec.key, assumed);
    const auto sizes = m_sources.solver.assume(related);
    if (!sizes || !sizes->contains(spec.key))
        return {};
    const auto& [key, size] = *related.begin();
    Claim claim{sizes->at(spec.key), origin, say("If %1 is %2, only this value fits the shapes.", key, size),
                m_sources.solver.tensorsTying(spec.key)};
    const Field* basis = settled(key);
    if (origin != Origin::Guess || !basis)
        return claim;
    for (const Json& alternative : basis->withoutConfig.alternatives) {
        const auto other = m_sources.solver.assume({{key, integerOf(alternative).value_or(1)}});
        if (other && other->contains(spec.key))
            claim.offer(other->at(spec.key));
    }
    return claim;
}

Text FieldResolver::problemWith(const FieldSpec& spec, const Json& value) const
{
    if (!judges(spec) && coerceValue(spec, value) == value)
        return {};
    if (Text problem = valueProblem(spec, value); !problem.empty())
        return problem;
    if (const auto size = integerOf(value);
        size && m_sources.solver.isOpen(spec.key) && !m_sources.solver.assume({{spec.key, *size}}))
        return say("%1 %2 does not fit the shape of %3.", spec.key, *size,
                   m_sources.solver.tensorsTying(spec.key).front());
    if (const auto layers = size("num_hidden_layers");
        spec.type == FieldType::LayerTypes && layers && std::cmp_not_equal(value.size(), *layers))
        return say("layer_types has %1 entries, but the model has %2 layers.", value.size(), *layers);
    if (spec.key == "rope_scaling" && value.is_object())
        return problemWithRopeScaling(value, m_sources.config.contains("auto_map"));
    return problemInContext(spec, value);
}

Finding FieldResolver::unknownValue(const Field& field) const
{
    const FieldSpec& spec = *field.spec;
    const bool targetHelps = targetWouldHelp(spec);
    return Finding::note(Code::UnknownValue,
                         sentences({say("%1 is unknown.", spec.key), field.effective.evidence,
                                    spec.type == FieldType::Boolean ? spec.risk : Text()}),
                         targetHelps ? say("Name the target, or give a value.") : say("Give it a value."))
        .offering(action::AskForValue{targetHelps});
}

std::optional<Finding> FieldResolver::validate(const Field& field) const
{
    const FieldSpec& spec = *field.spec;
    const Claim& claim = field.effective;
    if (!claim.isKnown())
        return field.isRequired ? std::optional(unknownValue(field)) : std::nullopt;
    if (claim.origin == Origin::Edited && spec.handler && valueProblem(spec, claim.value).empty()) {
        if (const auto misfit = spec.handler->check(claim.value, m_sources.context.choices.engine))
            return Finding::error(spec.mismatchCode.value_or(spec.invalidCode), misfit->message,
                                  say("Correct or remove the edit."));
    } else if (claim.origin == Origin::Edited && !spec.handler && field.withoutConfig.isCertain() &&
               claim.value != field.withoutConfig.value && !accepts(spec, claim.value)) {
        return Finding::error(Code::EditConflict,
                              sentences({say("%1 cannot be %2: it is %3.", spec.key, summariseValue(claim.value),
                                             summariseValue(field.withoutConfig.value)),
                                         field.withoutConfig.evidence}),
                              say("Remove the edit, or set the right value."))
            .offering(action::SetField{formatValue(field.withoutConfig.value)});
    }

    Text problem = claim.isCertain() ? Text() : problemWith(spec, claim.value);
    if (problem.empty() && m_editedSizes.contains(spec.key) && !fitsTensors(m_editedSizes, spec.key))
        problem = say("%1 and the other sizes that you set do not fit the tensors together.", spec.key);
    if (problem.empty())
        return std::nullopt;
    const Text source = claim.origin != Origin::Config ? Text()
                        : field.isFromConfig           ? say("The value is from %1.", m_configName)
                                                       : claim.evidence;
    Finding finding = Finding::error(spec.invalidCode,
                                     sentences({problem, source, say("Engines fail on it, or silently misbehave.")}),
                                     say("Correct it."));
    if (const Json better = correction(spec, claim.value); !better.is_null())
        return std::move(finding).offering(action::SetField{formatValue(better)});
    for (const Claim* other : {&field.beforeEdit, &field.withoutConfig}) {
        if (other->isKnown() && problemWith(spec, other->value).empty())
            return std::move(finding).offering(action::SetField{formatValue(other->value)});
    }
    return std::move(finding).offering(action::AskForValue{});
}

Claim FieldResolver::compute(const FieldSpec& spec, const Rule& rule) const
{
    return rule.compute == Computation::FittingHeadSizes ? fittingHeadSizes(spec) : Claim();
}

Claim FieldResolver::fittingHeadSizes(const FieldSpec& spec) const
{
    // Heads narrower than 32 are found only in toy models, so they are not offered for others.
    constexpr std::int64_t kWidestToy = 1024;
    const bool isToy = size("hidden_size").value_or(size("n_embd").value_or(0)) <= kWidestToy;
    std::vector<std::uint64_t> candidates = {128, 64, 256, 96, 80, 32, 16, 8};
    for (std::uint64_t headSize = 512; headSize >= 2; headSize -= 2)
        candidates.push_back(headSize);
    Claim claim;
    for (const std::uint64_t headSize : candidates) {
        if ((claim.isKnown() && !isToy && headSize < 32) || !m_sources.solver.assume({{spec.key, headSize}}))
            continue;
        if (!claim.isKnown())
            claim = {headSize, Origin::Guess};
        claim.offer(headSize);
    }
    return claim;
}

} // namespace sw
