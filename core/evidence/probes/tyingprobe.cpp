#include "core/evidence/probes/probes.h"

#include "core/checkpoint/tensorstore.h"
#include "core/evidence/comparison/valuediff.h"

namespace sw {

namespace {

const std::string kTyingKey = "tie_word_embeddings";

/// The embedding and the output head, where both are stored and only their values can tell whether they are tied.
std::optional<TensorPair> tyingPair(const Analysis& analysis)
{
    // A drafter's engine takes both from the target or from the file, whatever the key says.
    if (analysis.identity().isDrafter)
        return std::nullopt;
    const Checkpoint& checkpoint = analysis.checkpoint;
    std::vector<const Tensor*> embeddings;
    std::vector<const Tensor*> heads;
    for (std::size_t index = 0; index < checkpoint.tensors.size(); ++index) {
        const Tensor& tensor = checkpoint.tensors[index];
        const Role role = analysis.roles[index];
        if ((role != Role::Embedding && role != Role::Head) || tensor.shape.size() != 2 ||
            !tensor.name.ends_with(".weight"))
            continue;
        // The vocabulary's matrices are the tallest, and extra copies (of a prediction layer) have longer names.
        std::vector<const Tensor*>& kind = role == Role::Head ? heads : embeddings;
        kind.push_back(&tensor);
        const auto rank = [](const Tensor* each) { return std::pair(each->shape[0], -std::ssize(each->name)); };
        if (rank(kind.back()) > rank(kind.front()))
            std::swap(kind.back(), kind.front());
    }
    if (embeddings.empty() || heads.empty())
        return std::nullopt;
    const Tensor& embedding = *embeddings.front();
    const Tensor& head = *heads.front();
    // Rounding or quantising only one of the two would make tied weights differ.
    if (embedding.shape != head.shape || embedding.dtype != head.dtype || !isKind(head.dtype, DTypeKind::Float) ||
        !checkReadable(checkpoint, embedding) || !checkReadable(checkpoint, head))
        return std::nullopt;
    return TensorPair{&embedding, &head};
}

/// `configured` is what the existing config says.
Claim tyingClaim(const TensorPair& pair, const ValueDifference& difference, const Json& configured)
{
    const std::string& embedding = pair.before->name;
    const std::string& head = pair.after->name;
    if (difference.differing > 0) {
        if (!difference.isTrueDifference()) {
            return Claim{
                .evidence = say("Zeroed, NaN or infinite values make it impossible to tell whether %1 is a copy of %2.",
                                head, embedding)};
        }
        return Claim{false,
                     Origin::Proven,
                     say("The values of %1 differ from those of %2, so the two are not tied.", head, embedding),
                     {head, embedding}};
    }
    // An untied config loads the copy and computes the same, so the values do not prove it wrong.
    return Claim{true,
                 configured == false ? Origin::Guess : Origin::Proven,
                 say("%1 is a copy of %2, value for value.", head, embedding),
                 {head, embedding}};
}

struct TyingProbe final : Probe {
    const ProbeSubject& subject;
    const TensorPair pair;

    TyingProbe(const ProbeSubject& about, TensorPair tensors) : subject(about), pair(tensors) {}

    std::uint64_t ownBytes() const override { return 2 * pair.before->bytes(); }

    Result<void> run(const Scan& /*scan*/, ProbeReport& report, const Job& job) const override
    {
        // Damage makes tied weights differ too.
        if (countOf(report.findings(), Severity::Error) > 0)
            return {};
        const Checkpoint& checkpoint = subject.analysis.checkpoint;
        SW_TRY_VALUE(compared, compareValues(checkpoint, checkpoint, {&pair, 1}, job, CompareUntil::FirstDifference));
        const Claim claim = tyingClaim(pair, compared.front(), subject.configured(kTyingKey));
        report.statement.push_back(claim.evidence);
        // Equal values prove tying only while the config does not deny it. Different values need no config.
        const auto dependsOn = claim.value == true ? ProbeSubject::pathsOf(kTyingKey) : std::vector<std::string>();
        if (claim.isKnown())
            report.observations.emplace_back(subject.observation("tying", dependsOn)).claims[kTyingKey] = claim;
        return {};
    }
};

} // namespace

PlannedProbe planTyingProbe(const ProbeSubject& subject, const Job& /*job*/)
{
    const auto pair = subject.options.settlesFields ? tyingPair(subject.analysis) : std::nullopt;
    return pair ? std::make_unique<TyingProbe>(subject, *pair) : nullptr;
}

} // namespace sw
