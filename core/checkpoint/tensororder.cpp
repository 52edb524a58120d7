#include "core/checkpoint/tensororder.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

namespace {

bool precedes(const Tensor* left, const Tensor* right)
{
    return naturalLess(left->name, right->name);
}

/// Merges runs that are each in order; `ends` holds where each one ends.
void mergeRuns(Tensor** begin, std::span<Tensor** const> ends)
{
    if (ends.size() < 2)
        return;
    const std::size_t half = ends.size() / 2;
    Tensor** const middle = ends[half - 1];
    mergeRuns(begin, ends.first(half));
    mergeRuns(middle, ends.subspan(half));
    // Neighbouring runs seldom overlap by much.
    std::inplace_merge(std::upper_bound(begin, middle, *middle, precedes), middle,
                       std::lower_bound(middle, ends.back(), middle[-1], precedes), precedes);
}

} // namespace

std::vector<Tensor> inNaturalOrder(std::span<std::vector<Tensor>> parts)
{
    std::vector<Tensor*> order;
    for (std::vector<Tensor>& part : parts) {
        for (Tensor& tensor : part)
            order.push_back(&tensor);
    }
    std::vector<Tensor**> ends;
    for (std::size_t end = 1; end <= order.size(); ++end) {
        if (end == order.size() || precedes(order[end], order[end - 1]))
            ends.push_back(order.data() + end);
    }
    if (parts.size() == 1 && ends.size() == 1)
        return std::move(parts.front());
    mergeRuns(order.data(), ends);

    std::vector<Tensor> sorted;
    sorted.reserve(order.size());
    for (Tensor* tensor : order)
        sorted.push_back(std::move(*tensor));
    return sorted;
}

} // namespace sw
