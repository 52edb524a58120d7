#include "core/checkpoint/tree/tensortree.h"

#include <algorithm>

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
    : m_tensors(tensors), m_roles(roles), m_parameters(parameters), m_nodes(1)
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

} // namespace sw
