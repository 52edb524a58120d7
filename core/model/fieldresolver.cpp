#include "core/model/fieldresolver.h"

#include "core/config/fieldvalue.h"
#include "core/config/spellings.h"

#include <algorithm>

namespace sw {

FieldResolver::FieldResolver(Inputs inputs) : m_inputs(std::move(inputs)), m_facts(m_inputs.proofs.facts)
{
    m_facts["config"] = m_inputs.config;
    m_editedSizes = openSizes([this](const FieldSpec& spec) {
        const auto edit = m_inputs.choices.edits.find(spec.key);
        return edit == m_inputs.choices.edits.end() ? Json() : parseValue(spec, edit->second);
    });
    m_configuredSizes = openSizes([this](const FieldSpec& spec) {
        const auto values = distinctValues(spellingsIn(m_inputs.config, spec));
        return values.empty() ? Json() : values.front();
    });
}

Sizes FieldResolver::openSizes(const std::function<Json(const FieldSpec&)>& valueOf) const
{
    Sizes sizes;
    for (const FieldSpec& spec : m_inputs.specs) {
        if (!m_inputs.solver.isOpen(spec.key))
            continue;
        if (const auto size = integerOf(valueOf(spec)); size > 0)
            sizes[spec.key] = *size;
    }
    return sizes;
}

Fields FieldResolver::resolve(Findings& findings)
{
    for (const FieldSpec& spec : m_inputs.specs) {
        Field field = settle(spec);
        auto finding = field.isUsed ? validate(field) : std::nullopt;
        // A value that is invalid must not mislead the rules of later fields.
        const Claim& trusted = finding && field.inferred.isCertain() ? field.inferred : field.current;
        if (field.isUsed && trusted.isKnown() && (!finding || trusted.isCertain()))
            m_facts[spec.key] = trusted.value;
        if (finding) {
            // Engines take special tokens from the tokenizer, so only a mistyped edit of one is worth a refusal.
            finding->stopsExport = spec.type != FieldType::TokenIds || field.current.origin == Origin::Edited;
            findings.push_back(std::move(*finding).onField(spec.key));
        }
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
    field.independent = certain(spec);
    if (!field.independent.isKnown())
        field.independent = uncertain(spec);
    field.inferred = field.independent;
    takeFromConfig(field);

    field.current = field.inferred;
    if (const auto edit = m_inputs.choices.edits.find(spec.key); edit != m_inputs.choices.edits.end()) {
        const Json value = parseValue(spec, edit->second);
        if (!field.inferred.isCertain() || value != field.inferred.value)
            field.current = {value, Origin::Edited, say("You set it.")};
    } else if (Claim derived = following(spec, m_editedSizes, Origin::Edited); derived.isKnown()) {
        field.current = std::move(derived);
    }
    return field;
}

const Claim* FieldResolver::measured(const FieldSpec& spec) const
{
    const auto found = m_inputs.choices.measured.find(spec.key);
    return found == m_inputs.choices.measured.end() ? nullptr : found->second.get();
}

Claim FieldResolver::certain(const FieldSpec& spec) const
{
    if (const Claim* claim = measured(spec); claim && claim->isCertain())
        return *claim;
    if (m_inputs.proofs.proves(spec.key))
        return m_inputs.proofs.claims.at(spec.key);
    if (m_inputs.target && m_inputs.target->values.contains(spec.targetKey)) {
        return {m_inputs.target->values[spec.targetKey], Origin::Target,
                say("It must equal %1 of the target, %2.", spec.targetKey, m_inputs.target->name)};
    }
    return {};
}

Claim FieldResolver::uncertain(const FieldSpec& spec) const
{
    // What damaged tensors say, even that they cannot tell, comes before any outside knowledge.
    if (const auto disputed = m_inputs.proofs.claims.find(spec.key); disputed != m_inputs.proofs.claims.end())
        return disputed->second;
    Claim known = published(spec);
    if (const Claim* claim = measured(spec); claim && known.origin != Origin::Matched)
        return *claim;
    if (known.isKnown())
        return known;

    Sizes settled;
    Origin weakest = Origin::Matched;
    for (const Field& field : m_fields) {
        if (const auto size = integerOf(field.independent.value); size && m_inputs.solver.isOpen(field.key())) {
            settled[field.key()] = *size;
            weakest = std::min(weakest, field.independent.origin);
        }
    }
    Claim claim = following(spec, settled, weakest);
    if (!claim.isKnown())
        claim = guessed(spec);
    for (const Json& alternative : known.alternatives)
        claim.offer(alternative);
    if (!claim.isKnown())
        claim.evidence = say("The tensors do not show it, and nothing else speaks for a value.");
    return claim;
}

Claim FieldResolver::guessed(const FieldSpec& spec) const
{
    Claim claim;
    for (const Rule& rule : spec.guesses) {
        if (!holds(rule.when, m_facts))
            continue;
        Claim next =
            rule.compute.empty() ? Claim{valueOrFact(rule.value, m_facts), Origin::Guess} : compute(spec, rule);
        const bool namesAFact = stringOf(rule.value).starts_with('=');
        const auto value = coerceValue(spec, next.value);
        if (!next.isKnown() || !value || (namesAFact && value->is_null()) || !problemWith(spec, *value).empty())
            continue;
        if (!claim.isKnown())
            claim = {*value, Origin::Guess, sentences({next.evidence, rule.why}),
                     m_inputs.solver.tensorsTying(spec.key)};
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
    const std::vector<Json> values = distinctValues(spellingsIn(m_inputs.config, spec));
    const Claim& independent = field.independent;
    if (values.empty()) {
        if (Claim derived = following(spec, m_configuredSizes, Origin::Config); derived.isKnown())
            field.inferred = std::move(derived);
        return;
    }
    field.configured = values.front();
    if (independent.isCertain() || (m_inputs.solver.isOpen(spec.key) && !m_inputs.solver.assume(m_configuredSizes)))
        return;

    if (m_inputs.choices.exportedGuesses.contains(spec.key)) {
        if (values.front() != independent.value)
            field.inferred = {values.front(), Origin::Guess,
                              say("It was a guess when %1 was exported.", m_inputs.configName)};
        field.inferred.offer(independent.value);
        return;
    }
    if (values.size() > 1) {
        const auto valid =
            std::ranges::find_if(values, [&](const Json& one) { return problemWith(spec, one).empty(); });
        const bool agrees = std::ranges::find(values, independent.value) != values.end();
        field.inferred = agrees ? independent
                                : Claim{valid == values.end() ? values.front() : *valid, Origin::Guess,
                                        say("%1 gives different values in different places.", m_inputs.configName)};
        for (const Json& value : values)
            field.inferred.offer(value);
        return;
    }
    // An impossible value gives way where the right one is known. Layer types that cannot be this model's say nothing.
    const bool givesWay = independent.origin == Origin::Matched || spec.type == FieldType::LayerTypes;
    if (givesWay && !problemWith(spec, values.front()).empty())
        return;
    field.inferred = {values.front(), Origin::Config, say("Read from %1.", m_inputs.configName)};
    field.inferred.offer(independent.value);
}

Claim FieldResolver::following(const FieldSpec& spec, const Sizes& assumed, Origin origin) const
{
    if (assumed.empty() || !m_inputs.solver.isOpen(spec.key))
        return {};
    const auto sizes = m_inputs.solver.assume(assumed);
    if (!sizes || !sizes->contains(spec.key))
        return {};
    const auto& [key, size] = *assumed.begin();
    Claim claim{sizes->at(spec.key), origin, say("With %1 %2, the shapes leave only this value.", key, size),
                m_inputs.solver.tensorsTying(spec.key)};
    const Field* basis = findField(m_fields, key);
    if (origin != Origin::Guess || !basis)
        return claim;
    for (const Json& alternative : basis->independent.alternatives) {
        const auto other = m_inputs.solver.assume({{key, integerOf(alternative).value_or(1)}});
        if (other && other->contains(spec.key))
            claim.offer(other->at(spec.key));
    }
    return claim;
}

Text FieldResolver::problemWith(const FieldSpec& spec, const Json& value) const
{
    if (Text problem = valueProblem(spec, value); !problem.empty())
        return problem;
    if (const auto size = integerOf(value);
        size && m_inputs.solver.isOpen(spec.key) && !m_inputs.solver.assume({{spec.key, *size}}))
        return say("%1 %2 does not fit the shape of %3.", spec.key, *size,
                   m_inputs.solver.tensorsTying(spec.key).front());
    if (const auto layers = size("num_hidden_layers");
        spec.type == FieldType::LayerTypes && layers && std::cmp_not_equal(value.size(), *layers))
        return say("layer_types has %1 entries, but the model has %2 layers.", value.size(), *layers);
    if (spec.key == "rope_scaling" && value.is_object() && !value.contains("rope_type") && !value.contains("type"))
        return say("rope_scaling needs a rope_type, such as yarn.");
    return problemInContext(spec, value);
}

std::optional<Finding> FieldResolver::validate(const Field& field) const
{
    const FieldSpec& spec = *field.spec;
    const Claim& current = field.current;
    if (!current.isKnown()) {
        if (!field.isRequired)
            return std::nullopt;
        return Finding::note("unknown-value",
                             sentences({say("%1 is unknown.", spec.key), current.evidence,
                                        spec.type == FieldType::Boolean ? spec.risk : Text()}),
                             remedyForUnknown(spec));
    }
    const auto use = [](const Json& value) { return Fix{say("Use %1", summariseValue(value)), formatValue(value)}; };
    if (current.origin == Origin::Edited && field.inferred.isCertain()) {
        return Finding::error("edit-conflict",
                              sentences({say("%1 cannot be %2: it is %3.", spec.key, summariseValue(current.value),
                                             summariseValue(field.inferred.value)),
                                         field.inferred.evidence}),
                              say("Remove the edit."))
            .withFix(use(field.inferred.value));
    }
    Text problem = current.isCertain() ? Text() : problemWith(spec, current.value);
    if (problem.empty() && m_editedSizes.contains(spec.key) && !m_inputs.solver.assume(m_editedSizes))
        problem = say("%1 and the other sizes that you set do not fit the tensors together.", spec.key);
    if (problem.empty())
        return std::nullopt;

    auto fix = correction(spec, current.value);
    for (const Claim* claim : {&field.inferred, &field.independent}) {
        if (!fix && claim->isKnown() && problemWith(spec, claim->value).empty())
            fix = use(claim->value);
    }
    const Text source = current.origin == Origin::Config ? say("The value is from %1.", m_inputs.configName) : Text();
    Finding finding = Finding::error(spec.invalidCode,
                                     sentences({problem, source, say("Engines fail on it, or silently misbehave.")}),
                                     say("Correct it (--set %1=%2).", spec.key, fix ? *fix->value : "VALUE"));
    finding.fix = std::move(fix);
    return finding;
}

Claim FieldResolver::published(const FieldSpec& /*spec*/) const
{
    return {};
}

Claim FieldResolver::compute(const FieldSpec& spec, const Rule& rule) const
{
    return rule.compute == "fitting-head-sizes" ? fittingHeadSizes(spec) : Claim();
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
        if ((claim.isKnown() && !isToy && headSize < 32) || !m_inputs.solver.assume({{spec.key, headSize}}))
            continue;
        if (!claim.isKnown())
            claim = {headSize, Origin::Guess};
        claim.offer(headSize);
    }
    return claim;
}

Text FieldResolver::problemInContext(const FieldSpec& /*spec*/, const Json& /*value*/) const
{
    return {};
}

std::optional<Fix> FieldResolver::correction(const FieldSpec& /*spec*/, const Json& /*value*/) const
{
    return std::nullopt;
}

Text FieldResolver::remedyForUnknown(const FieldSpec& spec) const
{
    return say("Give it a value (--set %1=VALUE).", spec.key);
}

} // namespace sw
