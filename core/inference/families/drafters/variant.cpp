#include "core/inference/families/drafters/variant.h"

#include <algorithm>

namespace sw {

Finding unknownVariant(const Text& cause, const Text& advice)
{
    return Finding::warning(
        Code::UnknownVariant,
        sentences(
            {cause, say("Shapewright checks only its sizes and its target, and keeps its config's class and keys.")}),
        advice.empty() ? say("Use the config that came with it.") : advice);
}

std::optional<Variant> Variant::of(const Family& family, const Structure& structure)
{
    const Structure::Variation variation = structure.variation();
    const bool hasOthers = structure.unexpectedCount() > 0;
    if (!family.isNamedVariant && !hasOthers && variation.absent.empty() && variation.reshaped.empty())
        return std::nullopt;
    const Text& title = family.identity.title;
    Variant variant;
    variant.m_changesLayers = variation.changesLayers;
    variant.m_findings = structure.check(title, &variation);
    if (family.isNamedVariant) {
        std::erase_if(variant.m_findings, [](const Finding& one) { return one.code == Code::UnexpectedTensor; });
        variant.m_findings.push_back(
            unknownVariant(say("This is a variant that is known only by name: %1.", title), family.identity.advice));
        return variant;
    }
    // Beside damage, what else is absent or misshapen is more damage.
    if (!hasOthers && countOf(variant.m_findings, Severity::Error) > 0)
        return std::nullopt;
    if (!hasOthers)
        variant.m_faultsAsPlain = structure.check(title);
    variant.m_findings.push_back(unknownVariant(sentences(
        {say("This is an unknown variant of the %1.", title),
         variation.absent.empty() ? Text() : say("It has no %1.", someOf(variation.absent)),
         variation.reshaped.empty() ? Text() : say("It has other shapes for %1.", someOf(variation.reshaped))})));
    return variant;
}

void Variant::weaken(Proofs& proofs, const Family& family) const
{
    for (const std::string& key : m_changesLayers ? family.attentionSizes : std::vector<std::string>()) {
        if (!proofs.proves(key))
            continue;
        Claim& claim = proofs.claims[key];
        claim.origin = Origin::Guess;
        claim.evidence =
            sentences({claim.evidence,
                       say("But this variant's layers are built differently, so the shape may mean something else.")});
    }
}

} // namespace sw
