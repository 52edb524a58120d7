#include "core/inference/fields/fieldresolver.h"
#include "core/inference/fields/fieldvalue.h"

// The part of `FieldResolver` that reads a `Record`.
namespace sw {

Claim FieldResolver::fromRecord(const FieldSpec& spec) const
{
    const Record::Value* recorded = m_sources.context.recorded(spec.key);
    if (!recorded)
        return impliedBy(spec, m_recordedSizes, Origin::Config);
    Claim claim = recorded->claim;
    if (const auto& rule = recorded->rule)
        claim.value = rule->compute ? compute(spec, *rule).value : valueOrFact(rule->value, m_facts);
    const auto value = coerceValue(spec, claim.value);
    // A value that the file states is its own fault if it is invalid. One that we worked out is just dropped.
    if (!value || (value->is_null() && !spec.isNullable) || (recorded->rule && !problemWith(spec, *value).empty()))
        return {};
    claim.value = *value;
    return claim;
}

void FieldResolver::takeFromRecord(Field& field) const
{
    Claim claim = fromRecord(*field.spec);
    if (claim.origin == Origin::Config)
        field.recorded = claim.value;
    if (!claim.isKnown() || field.withoutConfig.origin > claim.origin)
        return;
    claim.tensors = field.withoutConfig.tensors;
    if (claim.origin == Origin::Guess)
        claim.offer(field.withoutConfig.value);
    // A published value stays, so that a departure from it still shows.
    if (field.withoutConfig.origin != Origin::Matched)
        field.withoutConfig = claim;
    field.beforeEdit = std::move(claim);
}

std::optional<Finding> FieldResolver::checkRecord(const Field& field) const
{
    const FieldSpec& spec = *field.spec;
    const Record::Value* source = m_sources.context.recorded(spec.key);
    if (!source || !field.recorded || !field.isUsed || spec.harm == Harm::None ||
        *field.recorded == field.effective.value)
        return std::nullopt;
    const Text stated = say("%1 gives %2 as %3.", source->file, spec.key, summariseValue(*field.recorded));
    if (const Claim& right = field.withoutConfig; right.isCertain()) {
        if (source->rule || *field.recorded == right.value || accepts(spec, *field.recorded))
            return std::nullopt;
        const bool isOfTarget = right.origin == Origin::Target;
        return Finding::error(
                   isOfTarget ? Code::TargetMismatch : Code::ConfigMismatch,
                   sentences({stated, say("It must be %1.", summariseValue(right.value)), right.evidence}),
                   isOfTarget ? say("Check that the target is the one that this drafter was trained for.")
                              : say("Get a complete copy of the weights, or convert them again with the right config."))
            .inFile(source->file)
            .onField(spec.key);
    }
    // The record may be of an earlier run, or the config changed on purpose, so neither is known to be wrong.
    if (!field.keepsConfigValue() || field.departsDeliberately)
        return std::nullopt;
    return Finding::warning(
               Code::DiffersFromRecord,
               sentences({say("In %1, %2 is %3.", m_configName, spec.key, summariseValue(field.effective.value)),
                          stated, spec.risk}),
               say("If you mean it, set the value yourself and export. Otherwise use the recorded one."))
        .inFile(m_configName)
        .onField(spec.key)
        .offering(action::SetField{formatValue(*field.recorded)});
}

} // namespace sw
