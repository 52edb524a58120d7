#include "core/inference/overview/oddlayers.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

namespace {

/// A form is rare if at most one layer in this many has it.
constexpr std::size_t kRarity = 16;
/// A form is usual if at least this many layers have it.
constexpr std::size_t kFewestUsual = 3;

class LayerComparison {
public:
    explicit LayerComparison(std::span<const Tensor> tensors) : m_tensors(tensors) {}

    bool areAlike(const StackLayer& left, const StackLayer& right) const
    {
        return left.tensorCount == right.tensorCount && left.parameters == right.parameters &&
               sharedStart(left, right) == left.tensorCount;
    }

    /// The first difference between two layers that are not alike.
    Text difference(const StackLayer& odd, const StackLayer& usual) const
    {
        const std::size_t at = sharedStart(odd, usual);
        if (at == odd.tensorCount || (at < usual.tensorCount && naturalLess(nameIn(usual, at), nameIn(odd, at))))
            return say("It lacks %1, which layer %2 has.", nameIn(usual, at), usual.number);
        if (at == usual.tensorCount || nameIn(odd, at) != nameIn(usual, at))
            return say("It has %1, which layer %2 lacks.", nameIn(odd, at), usual.number);
        const Tensor& own = m_tensors[odd.firstTensor + at];
        const Tensor& other = m_tensors[usual.firstTensor + at];
        return say("Its %1 is %2 %3, and that of layer %4 is %5 %6.", nameIn(odd, at), dtypeName(own.dtype),
                   shapeText(own.shape), usual.number, dtypeName(other.dtype), shapeText(other.shape));
    }

private:
    std::string_view nameIn(const StackLayer& layer, std::size_t at) const
    {
        return std::string_view(m_tensors[layer.firstTensor + at].name).substr(layer.prefixLength);
    }

    std::size_t sharedStart(const StackLayer& left, const StackLayer& right) const
    {
        std::size_t at = 0;
        for (; at < std::min(left.tensorCount, right.tensorCount); ++at) {
            const Tensor& one = m_tensors[left.firstTensor + at];
            const Tensor& other = m_tensors[right.firstTensor + at];
            if (one.dtype != other.dtype || one.shape != other.shape || nameIn(left, at) != nameIn(right, at))
                break;
        }
        return at;
    }

    std::span<const Tensor> m_tensors;
};

} // namespace

void markOddLayers(LayerStack& stack, std::span<const Tensor> tensors)
{
    const LayerComparison comparison(tensors);
    using Form = std::vector<StackLayer*>;
    std::vector<Form> forms;
    for (StackLayer& layer : stack.layers) {
        const auto same =
            std::ranges::find_if(forms, [&](const Form& form) { return comparison.areAlike(*form.front(), layer); });
        (same == forms.end() ? forms.emplace_back() : *same).push_back(&layer);
    }
    std::ranges::stable_sort(forms, std::greater(), &Form::size);
    // Where no form is the rule, none is an exception.
    if (forms.empty() || forms.front().size() < std::max(kFewestUsual, stack.layers.size() / 4))
        return;

    const std::size_t mostRare = std::max<std::size_t>(1, stack.layers.size() / kRarity);
    for (const Form& form : forms) {
        if (form.size() > mostRare)
            continue;
        const StackLayer& odd = *form.front();
        const auto kin = std::ranges::find_if(forms, [&](const Form& other) {
            return other.size() > mostRare && other.front()->attention == odd.attention;
        });
        const StackLayer& usual = *(kin == forms.end() ? forms.front() : *kin).front();
        Text oddity = comparison.difference(odd, usual);
        if (odd.isPrediction != usual.isPrediction)
            oddity = say("Only speculative decoding runs it.");
        else if (odd.hasMlp && !odd.hasExperts() && usual.hasExperts())
            oddity = say("Most other layers have experts.");
        for (StackLayer* layer : form)
            layer->oddity = oddity;
    }
}

} // namespace sw
