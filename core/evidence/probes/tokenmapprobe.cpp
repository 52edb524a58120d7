#include "core/checkpoint/tensorstore.h"
#include "core/evidence/probes/probes.h"

namespace sw {
namespace {

/// No vocabulary comes near this, and it bounds what a stray tensor of the name can cost.
constexpr std::uint64_t kMostTokens = 1U << 24U;

const Tensor* listNamed(const Analysis& analysis, std::string_view name)
{
    const auto found = std::ranges::find(analysis.weights.all(), name, &Weight::name);
    const Tensor* tensor = found == analysis.weights.all().end() ? nullptr : found->stored;
    const bool isUsable = tensor && tensor->shape.size() == 1 && tensor->elements() <= kMostTokens &&
                          checkReadable(analysis.checkpoint, *tensor);
    return isUsable ? tensor : nullptr;
}

/// Why the offsets do not name each draft token's own token of the target; empty if they do.
/// `marks` is empty without a t2d, and `vocabulary` 0 if it is not known.
Text problemWithMap(const std::vector<float>& offsets, const std::vector<float>& marks, std::uint64_t vocabulary)
{
    std::vector<bool> isTaken(vocabulary == 0 ? kMostTokens : vocabulary);
    // Engines never read t2d, so it only helps to tell whether a reduced map is the one that was trained.
    const bool usesMarks = marks.size() == vocabulary && offsets.size() < vocabulary;
    for (std::size_t draft = 0; draft < offsets.size(); ++draft) {
        const double place = static_cast<double>(draft) + offsets[draft];
        if (!(place >= 0 && place < static_cast<double>(isTaken.size())))
            return say("d2t takes draft token %1 outside the target's vocabulary.", draft);
        const auto token = static_cast<std::size_t>(place);
        if (isTaken[token])
            return say("d2t takes two draft tokens to token %1.", token);
        if (usesMarks && marks[token] == 0)
            return say("d2t takes draft token %1 to token %2, which t2d does not mark as kept.", draft, token);
        isTaken[token] = true;
    }
    return {};
}

struct TokenMapProbe final : Probe {
    const ProbeSubject& subject;
    const Tensor& map;
    const Tensor* mask;

    TokenMapProbe(const ProbeSubject& about, const Tensor& offsets)
        : subject(about), map(offsets), mask(listNamed(about.analysis, "t2d"))
    {
    }

    std::uint64_t ownBytes() const override { return map.bytes() + (mask ? mask->bytes() : 0); }

    Result<void> run(const Scan& /*scan*/, ProbeReport& report, const Job& job) const override
    {
        const TensorStore store(subject.analysis.checkpoint);
        SW_TRY_VALUE(offsets, store.readFloats(map, 0, map.elements(), job));
        // GGUF holds the token ids themselves.
        for (std::size_t draft = 0; subject.analysis.checkpoint.conversion && draft < offsets.size(); ++draft)
            offsets[draft] -= static_cast<float>(draft);
        SW_TRY_VALUE(marks, mask ? store.readFloats(*mask, 0, mask->elements(), job) : std::vector<float>());
        const Claim& size = findField(subject.resolution.fields, "vocab_size")->effective;
        const std::uint64_t known = size.origin > Origin::Guess ? integerOf(size.value).value_or(0) : 0;
        const Text problem = problemWithMap(offsets, marks, mask ? marks.size() : std::min(known, kMostTokens));
        Observation& seen = report.observations.emplace_back(subject.observation(
            "token-map", mask ? std::vector<std::string>() : std::vector<std::string>{"target", "config", "edits"}));
        if (problem.empty()) {
            report.statement.push_back(say("d2t takes each draft token to a token of its own."));
            return {};
        }
        seen.findings.push_back(
            Finding::error(
                Code::BadVocabularyMap,
                sentences({problem,
                           say("Engines add each entry to its position, so the drafter proposes the wrong tokens.")}),
                say("Save d2t as offsets: each kept token's id minus its position. Some trainers save the ids "
                    "themselves."))
                .onTensor(map.name));
        return {};
    }
};

} // namespace

PlannedProbe planTokenMapProbe(const ProbeSubject& subject, const Job& /*job*/)
{
    const bool applies =
        subject.options.checksValues && subject.analysis.identity().isDrafter && !subject.resolution.fields.empty();
    const Tensor* map = applies ? listNamed(subject.analysis, "d2t") : nullptr;
    return map ? std::make_unique<TokenMapProbe>(subject, *map) : nullptr;
}

} // namespace sw
