#include "core/model/proofs.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

namespace {

Claim sizeClaim(const Structure& structure, const SolvedSize& size, const FieldSpec& spec)
{
    const std::string& witness = size.tensors.front();
    const Text shape = say("%1 is %2.", witness, structure.describeShape(witness, structure.solver().sizes()));
    // A size's rule gives no value: it only adds the reasoning.
    Claim claim{size.value, Origin::Proven, sentences({shape, spec.proofs.empty() ? Text() : spec.proofs.front().why}),
                size.tensors};
    std::ranges::sort(claim.tensors, naturalLess);
    claim.tensors.erase(std::unique(claim.tensors.begin(), claim.tensors.end()), claim.tensors.end());
    if (!size.rivals.empty()) {
        claim.origin = Origin::Guess;
        claim.evidence = sentences({shape, say("Other tensors disagree, so this is not proven.")});
        for (const std::uint64_t rival : size.rivals)
            claim.offer(rival);
    }
    return claim;
}

Claim layerCountClaim(const Structure& structure)
{
    const std::uint64_t count = structure.layerCount();
    if (count == 0)
        return {};
    if (!structure.absenceProves()) {
        return {.evidence =
                    say("Part of the checkpoint cannot be read, so it may have more layers than the %1 seen.", count),
                .tensors = structure.layerWitnesses()};
    }
    return {count, Origin::Proven, say("The layers are numbered 0 to %1.", count - 1), structure.layerWitnesses()};
}

Claim dtypeClaim(const Structure& structure)
{
    auto [dtype, tensors] = structure.commonDType();
    if (dtype == DType::Unknown)
        return {};
    return {torchName(dtype), Origin::Proven, say("The weights are stored as %1.", dtypeName(dtype)),
            std::move(tensors)};
}

Claim ruleClaim(const Structure& structure, const FieldSpec& spec, const Json& facts)
{
    bool restsOnAbsence = false;
    for (const Rule& rule : spec.proofs) {
        if (!holds(rule.when, facts)) {
            restsOnAbsence = true;
            continue;
        }
        if (rule.value.is_null())
            break;
        Claim claim{rule.value, restsOnAbsence && !structure.absenceProves() ? Origin::Guess : Origin::Proven,
                    rule.why};
        for (const auto& [group, tensors] : structure.groups()) {
            if (rule.when.contains("has." + group))
                claim.tensors = tensors;
        }
        return claim;
    }
    return {};
}

} // namespace

Proofs Proofs::from(const Structure& structure, const std::vector<FieldSpec>& specs)
{
    Proofs proofs{.facts = structure.solver().sizes()};
    for (const auto& [group, tensors] : structure.groups())
        proofs.facts["has"][group] = true;
    for (const FieldSpec& spec : specs) {
        const auto size = structure.solver().solved().find(spec.key);
        Claim claim = size != structure.solver().solved().end() ? sizeClaim(structure, size->second, spec)
                      : spec.key == "num_hidden_layers"         ? layerCountClaim(structure)
                      : spec.key == "dtype"                     ? dtypeClaim(structure)
                                                                : ruleClaim(structure, spec, proofs.facts);
        if (claim.isKnown())
            proofs.facts[spec.key] = claim.value;
        if (claim.isKnown() || !claim.evidence.empty())
            proofs.claims.emplace(spec.key, std::move(claim));
    }
    return proofs;
}

const Json& Proofs::provenValue(const std::string& key) const
{
    static const Json null;
    const auto found = claims.find(key);
    return found != claims.end() && found->second.origin == Origin::Proven ? found->second.value : null;
}

} // namespace sw
