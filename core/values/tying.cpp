#include "core/values/tying.h"

#include "core/values/tensorreader.h"

namespace sw {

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
    if (embedding.shape != head.shape || embedding.dtype != head.dtype || torchName(head.dtype).empty() ||
        !checkReadable(checkpoint, embedding) || !checkReadable(checkpoint, head))
        return std::nullopt;
    return TensorPair{&embedding, &head};
}

Result<Claim> measureTying(const Analysis& analysis, const TensorPair& pair, const Json& configured, const Job& job)
{
    const auto compared =
        compareValues(analysis.checkpoint, analysis.checkpoint, {&pair, 1}, job, CompareUntil::FirstDifference);
    if (!compared)
        return fail(compared.error());
    const std::string& embedding = pair.before->name;
    const std::string& head = pair.after->name;
    if (const ValueDifference& difference = compared->front(); difference.differing > 0) {
        if (!difference.isTrueDifference()) {
            return Claim{.evidence = say("Values that are zeroed or not finite hide whether %1 is a copy of %2.", head,
                                         embedding)};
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

} // namespace sw
