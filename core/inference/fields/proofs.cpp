#include "core/inference/fields/proofs.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

namespace {

Claim sizeClaim(const Structure& structure, const SolvedSize& size, const FieldSpec& spec)
{
    const std::string& witness = size.tensors.front();
    const Text shape = say("%1 is %2.", witness, structure.describeShape(witness, structure.solver().sizes()));
    // A size's rule gives no value: it only adds the reasoning.
    const bool explains = !spec.proofs.empty() && spec.proofs.front().value.is_null() && !spec.proofs.front().compute;
    Claim claim{size.value, Origin::Proven, sentences({shape, explains ? spec.proofs.front().why : Text()}),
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

Claim layerCountClaim(const Structure& structure, std::size_t stack)
{
    const std::uint64_t count = structure.layerCount(stack);
    std::vector<std::string> witnesses = structure.layerWitnesses(stack);
    if (count == 0)
        return {};
    if (!structure.namesAreComplete()) {
        return {.evidence =
                    say("Part of the checkpoint cannot be read, so it may have more layers than the %1 seen.", count),
                .tensors = std::move(witnesses)};
    }
    const Text numbered = say("The layers are numbered 0 to %1.", count - 1);
    if (witnesses.size() < count) {
        Claim doubt{.evidence = sentences(
                        {numbered, say("Some of those layers are missing, so later ones may be missing too.")}),
                    .tensors = std::move(witnesses)};
        // A drafter has few layers, in one file. A model's last layers may lie in a shard that is lost.
        if (structure.layout().closing.empty()) {
            doubt.value = count;
            doubt.origin = Origin::Guess;
        }
        return doubt;
    }
    const bool hasExtra = count < structure.layers(stack).size();
    return {count, Origin::Proven,
            sentences({numbered, hasExtra
                                     ? say("The layers after them are for multi-token prediction, and are not counted.")
                                     : Text()}),
            std::move(witnesses)};
}

/// The n for which these are exactly the n-th, the 2n-th and so on of all the layers; 0 if there is none.
std::uint64_t periodOf(const Json& numbers, std::uint64_t layers)
{
    const std::uint64_t period = numbers.empty() ? 0 : numbers.front().get<std::uint64_t>() + 1;
    const auto isInStep = [&](const Json& number) { return (number.get<std::uint64_t>() + 1) % period == 0; };
    return period > 0 && numbers.size() == layers / period && std::all_of(numbers.begin(), numbers.end(), isInStep)
               ? period
               : 0;
}

void addKindFacts(const Structure& structure, Json& facts)
{
    if (!layerCountClaim(structure, 0).isCertain())
        return;
    const std::vector<Structure::Layer>& layers = structure.layers();
    for (const LayerChoice& choice : structure.layout().choices) {
        if (!structure.decides(choice))
            continue;
        for (const std::string& kind : choice.kinds) {
            const bool isExtra = kind == structure.layout().extraKind;
            Json numbers = Json::array();
            for (std::size_t layer = 0; layer < (isExtra ? layers.size() : structure.layerCount()); ++layer) {
                if (layers[layer].kinds.contains(kind)) {
                    numbers.push_back(layer);
                    facts["kinds"][choice.name][layer] = kind;
                }
            }
            facts["count"][kind] = numbers.size();
            if (numbers.empty() || numbers.back() == numbers.size() - 1)
                facts["leading"][kind] = numbers.size();
            if (const std::uint64_t period = periodOf(numbers, structure.layerCount()); period > 0)
                facts["period"][kind] = period;
            facts["layers"][kind] = std::move(numbers);
        }
    }
}

Claim dtypeClaim(const Structure& structure)
{
    auto [dtype, tensors] = structure.commonDType();
    if (dtype == DType::Unknown)
        return {};
    return {dtypeInfo(dtype).torchName, Origin::Proven, say("The weights are stored as %1.", dtypeName(dtype)),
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
        const Json& value = valueOrFact(rule.value, facts);
        if (value.is_null() && rule.compute != Computation::Null)
            break;
        restsOnAbsence =
            restsOnAbsence || std::find(rule.when.begin(), rule.when.end(), Json(false)) != rule.when.end();
        // A tensor that seems absent may be lost, or be stored under a name that we cannot explain.
        const bool knowsAll = structure.namesAreComplete() && structure.unexpectedCount() == 0;
        Claim claim{value, restsOnAbsence && !knowsAll ? Origin::Guess : Origin::Proven, rule.why};
        if (stringOf(rule.value).starts_with('='))
            claim.tensors = structure.layerWitnesses();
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
    addKindFacts(structure, proofs.facts);
    const auto& stacks = structure.layout().stacks;
    for (const FieldSpec& spec : specs) {
        const auto stack = static_cast<std::size_t>(
            std::ranges::find(stacks, spec.key, [](const auto& one) { return one.second; }) - stacks.begin());
        const auto size = structure.solver().solved().find(spec.key);
        Claim claim = size != structure.solver().solved().end() ? sizeClaim(structure, size->second, spec)
                      : stack < stacks.size()                   ? layerCountClaim(structure, stack)
                      : spec.key == "dtype"                     ? dtypeClaim(structure)
                                                                : ruleClaim(structure, spec, proofs.facts);
        if (claim.isKnown())
            proofs.facts[spec.key] = claim.value;
        if (claim.isKnown() || !claim.evidence.empty())
            proofs.claims.emplace(spec.key, std::move(claim));
    }
    return proofs;
}

Text explainTensor(const Structure& structure, const std::string& tensor, const Fields& fields)
{
    Sizes certain = structure.solver().sizes();
    Sizes all = certain;
    for (const Field& field : fields) {
        const auto size = integerOf(field.effective.value);
        if (size > 0 && structure.solver().isOpen(field.key()) && structure.solver().assume({{field.key(), *size}})) {
            all.emplace(field.key(), *size);
            if (field.effective.isCertain())
                certain.emplace(field.key(), *size);
        }
    }
    const Text shape = structure.describeShape(tensor, all);
    if (shape.empty())
        return {};
    const bool isAssumed = shape.english() != structure.describeShape(tensor, certain).english();
    return sentences({say("%1.", shape),
                      isAssumed ? say("The shape proves only the product of these sizes, not each of them.") : Text(),
                      structure.about(tensor)});
}

bool Proofs::proves(const std::string& key) const
{
    const auto found = claims.find(key);
    return found != claims.end() && found->second.origin == Origin::Proven;
}

const Json& Proofs::provenValue(const std::string& key) const
{
    return proves(key) ? claims.at(key).value : nullJson();
}

} // namespace sw
