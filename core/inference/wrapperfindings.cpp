#include "core/inference/wrapperfindings.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

void addWrapperFindings(const WeightSet& weights, Findings& findings)
{
    if (weights.patterns().anyHolds(".lora_")) {
        const Weight& factor =
            *std::ranges::find_if(weights.all(), [](const Weight& one) { return contains(one.name, ".lora_"); });
        // A copy under other names would load, and lack all that the adapter learned.
        std::erase_if(findings, [](const Finding& one) { return one.code == Code::WrapperPrefix; });
        findings.push_back(
            Finding::error(Code::UnmergedAdapter,
                           say("The whole model was saved with its LoRA layers unmerged, such as %1. Engines fail "
                               "on those names, or run without what the adapter learned.",
                               factor.storedName()),
                           say("Load it with PEFT, call merge_and_unload, and save the result. Renaming the tensors "
                               "does not help."))
                .onTensor(factor.storedName()));
        return;
    }
    if (weights.wrapped().empty())
        return;
    const std::string& first = weights.wrapped().front();
    const std::string bare = withoutInnerWrappers(first);
    const auto differsAt = static_cast<std::size_t>(std::ranges::mismatch(first, bare).in1 - first.begin());
    const bool isInsideLayer = findDigit(first, 0) < differsAt;
    findings.push_back(
        Finding::error(
            isInsideLayer ? Code::WrapperInfix : Code::WrapperPrefix,
            say("Tensors with a wrapper inside their names: %1. For example, loaders expect %2 to be named %3. "
                "They leave those weights random, and no config can change that.",
                weights.wrapped().size(), first, bare),
            say("Save a copy without the wrappers."))
            .onTensor(first)
            .offering(action::StripPrefix{}));
}

} // namespace sw
