#include "core/inference/families/drafters/tapsplit.h"

#include "core/inference/fields/fieldvalue.h"

namespace sw {
namespace {

/// No published drafter taps more layers than this.
constexpr std::int64_t kMostUsualTaps = 9;

} // namespace

Finding targetMismatch(const char* key, const Target& target, const Text& message)
{
    return Finding::error(Code::TargetMismatch, message, say("Choose the target that this drafter was trained for."))
        .onField(key)
        .inFile(target.name)
        .stoppingExport();
}

Text otherWidthThan(const Target& target, const Json& needed)
{
    return say("The drafter needs a target with hidden size %1, but %2 has %3. The engine fails with a shape error.",
               formatValue(needed), target.name, formatValue(valueAt(target.values, "hidden_size")));
}

TapSplit::TapSplit(const Family& family, const Proofs& proofs, const SizeSolver& solver)
    : m_family(family), m_proofs(proofs), m_solver(solver)
{
    const auto sizes = solver.assume({{kTargetWidth.drafterKey, 1}});
    if (sizes && sizes->contains("tap_count"))
        m_fusedWidth = sizes->at("tap_count") * sizes->at(kTargetWidth.drafterKey);
    const auto own = integerOf(proofs.provenValue("hidden_size"));
    if (!own || !m_fusedWidth || *m_fusedWidth % *own == 0 || hasOwnTables() ||
        (family.usualTapCount && *m_fusedWidth % *family.usualTapCount == 0) || !solver.isOpen("tap_count"))
        return;
    const std::string tensor = solver.tensorsTying("tap_count").front();
    m_findings.push_back(
        Finding::error(Code::ShapeMismatch,
                       say("%1 takes %2 inputs, which is not a multiple of the hidden size %3. No engine can load it.",
                           tensor, *m_fusedWidth, *own),
                       say("No config can repair this. Check that all tensors come from one model."))
            .onTensor(tensor));
    m_fusedWidth.reset();
}

/// A drafter that borrows the target's embedding or head must be as wide as the target.
bool TapSplit::hasOwnTables() const
{
    return valueAt(m_proofs.facts, "has.embedding") == true && valueAt(m_proofs.facts, "has.head") == true;
}

std::vector<std::int64_t> TapSplit::widthsFor(const Target& target) const
{
    const auto hidden = integerOf(valueAt(target.values, "hidden_size"));
    const std::int64_t streams = integerOf(valueAt(target.values, "residual_streams")).value_or(1);
    if (!hidden || !m_fusedWidth)
        return {};
    // A target with several residual streams can be tapped whole, or after they are merged.
    std::vector<std::int64_t> widths = {*hidden};
    if (streams > 1)
        widths.insert(*m_fusedWidth / *hidden > kMostUsualTaps ? widths.begin() : widths.end(), *hidden * streams);
    const Json& proven = m_proofs.provenValue(kTargetWidth.drafterKey);
    std::erase_if(widths, [&](std::int64_t width) {
        return *m_fusedWidth % width != 0 || (!proven.is_null() && proven != width);
    });
    const auto depth = integerOf(valueAt(target.values, "num_hidden_layers"));
    const auto needsMoreLayers = [&](std::int64_t width) { return depth && *m_fusedWidth / width > *depth; };
    if (!std::ranges::all_of(widths, needsMoreLayers))
        std::erase_if(widths, needsMoreLayers);
    return widths;
}

Text TapSplit::widthProblem(const Target& target, const Json& statedWidth) const
{
    const auto own = integerOf(m_proofs.provenValue("hidden_size"));
    const auto theirs = integerOf(valueAt(target.values, "hidden_size"));
    if (!theirs)
        return {};
    const std::vector<std::int64_t> widths = widthsFor(target);
    if (own && own != theirs) {
        // A drafter of another width than its target's is rare, so something must speak for it.
        const bool isMeant =
            !widths.empty() &&
            (*m_fusedWidth / widths.front() == m_family.usualTapCount || m_proofs.proves(kTargetWidth.drafterKey) ||
             (hasOwnTables() && (statedWidth == widths.front() || *m_fusedWidth % *own != 0)));
        if (!isMeant && (!m_fusedWidth || *m_fusedWidth % *own == 0 || !widths.empty()))
            return otherWidthThan(target, *own);
    }
    if (m_fusedWidth && widths.empty())
        return say("fc.weight takes %1 inputs, which does not fit the layer outputs of %2, whose hidden size is %3. "
                   "The engine fails with a shape error.",
                   *m_fusedWidth, target.name, *theirs);
    return {};
}

Findings TapSplit::checkTarget(const Target& target, const Json& statedWidth) const
{
    Findings findings;
    if (const Text problem = widthProblem(target, statedWidth); !problem.empty())
        findings.push_back(targetMismatch("hidden_size", target, problem));
    const Json& rows = m_proofs.provenValue("vocab_size");
    if (const Json& theirs = valueAt(target.values, "vocab_size");
        !rows.is_null() && !theirs.is_null() && rows != theirs) {
        findings.push_back(
            targetMismatch("vocab_size", target,
                           say("The drafter's tensors are for a vocabulary of %1, but %2 has %3. The engine fails, "
                               "or proposes the wrong tokens.",
                               formatValue(rows), target.name, formatValue(theirs))));
    }
    const Json taps = findings.empty() ? claimFor("tap_count", target).value : Json();
    if (const Json& depth = valueAt(target.values, "num_hidden_layers"); !depth.is_null() && taps > depth) {
        findings.push_back(targetMismatch(
            "target_layer_ids", target,
            say("The drafter reads %1 target layers, but %2 has only %3. The engine fails at the first request.",
                formatValue(taps), target.name, formatValue(depth))));
    }
    return findings;
}

Claim TapSplit::claimFor(const std::string& key, const Target& target) const
{
    const std::vector<std::int64_t> widths = widthsFor(target);
    if (widths.empty())
        return {};
    const auto valueWith = [&](std::int64_t width) { return key == "tap_count" ? *m_fusedWidth / width : width; };
    Claim claim{valueWith(widths.front()), widths.size() == 1 ? Origin::Target : Origin::Guess,
                say("fc.weight takes %1 inputs: the outputs of %2 layers of %3, each %4 wide.", *m_fusedWidth,
                    *m_fusedWidth / widths.front(), target.name, widths.front()),
                m_solver.tensorsTying(key)};
    if (widths.size() > 1) {
        claim.evidence = sentences({claim.evidence, say("That target has several residual streams, so the inputs could "
                                                        "also come from %1 layers, each %2 wide.",
                                                        *m_fusedWidth / widths.back(), widths.back())});
        claim.offer(valueWith(widths.back()));
    }
    return claim;
}

} // namespace sw
