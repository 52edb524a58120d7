#include "core/checkpoint/tree/tensortree.h"

#include "core/base/strings.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sw {
namespace {

// Views recurse over a tree's depth; the rest of a name that is deeper stays in its last label.
constexpr std::size_t kMaxTreeDepth = 32;

bool isInside(std::string_view name, std::string_view group)
{
    return name.size() > group.size() && name[group.size()] == '.' && name.starts_with(group);
}

std::uint64_t mixed(std::uint64_t seed, std::uint64_t value)
{
    seed = (seed ^ value) * 0x9E3779B97F4A7C15;
    return seed ^ seed >> 29;
}

} // namespace

TensorTree::TensorTree(std::span<const Tensor> tensors, std::span<const Role> roles,
                       std::span<const std::uint64_t> parameters)
    : m_tensors(tensors), m_roles(roles), m_nodes(1)
{
    // In natural order the names of a group are neighbours, so one look ahead tells whether a group has two.
    std::vector<NodeId> open = {0};
    for (std::uint32_t index = 0; index < tensors.size(); ++index) {
        const std::string_view name = tensors[index].name;
        const std::string_view next = index + 1 < tensors.size() ? tensors[index + 1].name : std::string_view();
        while (open.size() > 1 && !isInside(name, m_nodes[open.back()].path))
            open.pop_back();
        std::size_t dot = name.find('.', m_nodes[open.back()].path.size() + 1);
        for (; dot != std::string_view::npos && open.size() < kMaxTreeDepth && isInside(next, name.substr(0, dot));
             dot = name.find('.', dot + 1)) {
            m_nodes.push_back({name.substr(0, dot), open.back()});
            open.push_back(static_cast<NodeId>(m_nodes.size() - 1));
        }
        m_totals.push_back({parameters[index], tensors[index].bytes(), 1, tensors[index].dtype,
                            static_cast<std::uint16_t>(1U << static_cast<unsigned>(roles[index]))});
        m_nodeOfTensor.push_back(static_cast<NodeId>(m_nodes.size()));
        m_nodes.push_back({name, open.back(), index});
    }
    takeFingerprints();
}

std::string_view TensorTree::label(NodeId id) const
{
    const TreeNode& at = m_nodes[id];
    return at.parent == 0 ? at.path : at.path.substr(m_nodes[at.parent].path.size() + 1);
}

void TensorTree::takeFingerprints()
{
    m_fingerprints.resize(m_nodes.size());
    for (auto id = static_cast<NodeId>(m_nodes.size() - 1); id > 0; --id) {
        std::uint64_t& own = m_fingerprints[id];
        if (m_nodes[id].isTensor()) {
            const Tensor& tensor = m_tensors[m_nodes[id].tensor];
            own = static_cast<std::uint64_t>(tensor.dtype) + 1;
            for (const std::uint64_t size : tensor.shape)
                own = mixed(own, size);
        }
        std::uint64_t& parent = m_fingerprints[m_nodes[id].parent];
        parent = mixed(mixed(parent, own), std::hash<std::string_view>()(label(id)));
    }
}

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

TreeLayout::TreeLayout(const TensorTree& tree, const TreeOptions& options)
    : m_isFlat(options.isFlat), m_rows(tree.size())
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
            Row& above = m_rows[parent(tree, id)];
            m_children[above.firstChild + above.childCount++] = id;
        }
    }
    for (Row& above : m_rows) {
        if (options.foldsRepeats && !m_isFlat)
            fold(tree, above);
        if (options.sortKey != SortKey::Name || options.descending)
            sort(tree, above, options);
        for (std::uint32_t position = 0; position < above.childCount; ++position)
            m_rows[m_children[above.firstChild + position]].position = position;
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
        if (node.isTensor() && filter.accepts(tree.tensors()[node.tensor], tree.role(node.tensor)))
            totals = tree.totals(node.tensor);
        if (totals.tensors > 0) {
            Row& above = m_rows[parent(tree, id)];
            above.totals.add(totals);
            ++above.childCount;
        }
    }
}

void TreeLayout::fold(const TensorTree& tree, Row& parent)
{
    NodeId* const siblings = m_children.data() + parent.firstChild;
    std::uint32_t kept = 0;
    std::optional<std::uint64_t> firstNumber;
    for (std::uint32_t at = 0; at < parent.childCount; ++at) {
        const NodeId id = siblings[at];
        if (kept > 0 && tree.fingerprint(id) == tree.fingerprint(siblings[kept - 1])) {
            Row& first = m_rows[siblings[kept - 1]];
            if (first.repeats == 1)
                firstNumber = parseUnsigned(tree.label(siblings[kept - 1]));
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
