#include "core/checkpoint/tree/treelayout.h"

#include "core/base/strings.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sw {

void NodeTotals::add(const NodeTotals& other)
{
    parameters = saturatingSum(parameters, other.parameters);
    bytes = saturatingSum(bytes, other.bytes);
    dtype = tensors == 0 || dtype == other.dtype ? other.dtype : std::nullopt;
    tensors += other.tensors;
    roles |= other.roles;
}

std::optional<Role> NodeTotals::commonRole() const
{
    const unsigned withoutNorms = roles & ~(1U << static_cast<unsigned>(Role::Norm));
    const unsigned bits = withoutNorms != 0 ? withoutNorms : roles;
    return std::has_single_bit(bits) ? std::optional(static_cast<Role>(std::countr_zero(bits))) : std::nullopt;
}

TreeLayout::TreeLayout(const TensorTree& tree, const TreeOptions& options) : m_rows(tree.size())
{
    sumUp(tree, options.filter);
    std::uint32_t used = 0;
    for (Row& row : m_rows) {
        row.firstChild = used;
        used += std::exchange(row.childCount, 0);
    }
    m_children.resize(used);
    for (NodeId id = 1; id < tree.size(); ++id) {
        if (m_rows[id].totals.tensors > 0) {
            Row& parent = m_rows[tree.node(id).parent];
            m_children[parent.firstChild + parent.childCount++] = id;
        }
    }
    for (Row& parent : m_rows) {
        if (options.foldsRepeats)
            fold(tree, parent);
        if (options.sortKey != SortKey::Name || options.descending)
            sort(tree, parent, options);
        for (std::uint32_t position = 0; position < parent.childCount; ++position)
            m_rows[m_children[parent.firstChild + position]].position = position;
    }
}

std::span<const NodeId> TreeLayout::children(NodeId id) const
{
    return std::span(m_children).subspan(m_rows[id].firstChild, m_rows[id].childCount);
}

void TreeLayout::sumUp(const TensorTree& tree, const TensorFilter& filter)
{
    for (auto id = static_cast<NodeId>(tree.size() - 1); id > 0; --id) {
        const TreeNode& node = tree.node(id);
        NodeTotals& totals = m_rows[id].totals;
        if (node.isTensor() && filter.accepts(node.path, tree.role(node.tensor))) {
            const Tensor& tensor = tree.tensors()[node.tensor];
            totals = {tree.parameters(node.tensor), tensor.bytes(), 1, tensor.dtype,
                      static_cast<std::uint16_t>(1U << static_cast<unsigned>(tree.role(node.tensor)))};
        }
        if (totals.tensors > 0) {
            m_rows[node.parent].totals.add(totals);
            ++m_rows[node.parent].childCount;
        }
    }
}

void TreeLayout::fold(const TensorTree& tree, Row& parent)
{
    NodeId* const siblings = m_children.data() + parent.firstChild;
    std::uint32_t kept = 0;
    for (std::uint32_t at = 0; at < parent.childCount; ++at) {
        const NodeId id = siblings[at];
        if (kept > 0 && tree.fingerprint(id) == tree.fingerprint(siblings[kept - 1])) {
            Row& first = m_rows[siblings[kept - 1]];
            const auto firstNumber = parseUnsigned(tree.label(siblings[kept - 1]));
            if (firstNumber && parseUnsigned(tree.label(id)) == *firstNumber + first.repeats &&
                m_rows[id].totals.tensors * first.repeats == first.totals.tensors) {
                first.totals.add(m_rows[id].totals);
                ++first.repeats;
                continue;
            }
        }
        siblings[kept++] = id;
    }
    parent.childCount = kept;
}

void TreeLayout::sort(const TensorTree& tree, const Row& parent, const TreeOptions& options)
{
    const auto keyOf = [&](NodeId id) -> std::uint64_t {
        const NodeTotals& totals = m_rows[id].totals;
        const TreeNode& node = tree.node(id);
        switch (options.sortKey) {
        case SortKey::Role: return static_cast<std::uint64_t>(totals.commonRole().value_or(Role::Other));
        case SortKey::Elements: return node.isTensor() ? tree.tensors()[node.tensor].elements() : 0;
        case SortKey::Type: return totals.dtype ? static_cast<std::uint64_t>(*totals.dtype) : kDTypeCount;
        case SortKey::Parameters: return totals.parameters;
        case SortKey::Bytes: return totals.bytes;
        case SortKey::Name: break;
        }
        return id;
    };
    NodeId* const siblings = m_children.data() + parent.firstChild;
    std::sort(siblings, siblings + parent.childCount, [&](NodeId left, NodeId right) {
        const std::uint64_t leftKey = keyOf(left);
        const std::uint64_t rightKey = keyOf(right);
        return leftKey == rightKey ? left < right : (leftKey < rightKey) != options.descending;
    });
}

} // namespace sw
