#pragma once

#include "core/checkpoint/roles/role.h"

namespace sw {

using NodeId = std::uint32_t;

/// A part of a dotted name. A group with a single tensor is merged with it, so `q_proj.weight` is one row.
struct TreeNode {
    static constexpr std::uint32_t kNoTensor = ~0U;

    /// The name up to and including this part. It points into a tensor's name.
    std::string_view path;
    NodeId parent = 0;
    std::uint32_t tensor = kNoTensor;

    bool isTensor() const { return tensor != kNoTensor; }
};

/// The names of a checkpoint as a tree. Node 0 is the root, and a parent always precedes its children.
/// It refers to the tensors, which must outlive it.
class TensorTree {
public:
    /// `parameters` holds each tensor's parameter count, which for packed weights is not its element count.
    TensorTree(std::span<const Tensor> tensors, std::span<const Role> roles, std::span<const std::uint64_t> parameters);

    std::size_t size() const { return m_nodes.size(); }
    const TreeNode& node(NodeId id) const { return m_nodes[id]; }
    std::string_view label(NodeId id) const;
    NodeId nodeOfTensor(std::size_t tensor) const { return m_nodeOfTensor[tensor]; }

    std::span<const Tensor> tensors() const { return m_tensors; }
    Role role(std::size_t tensor) const { return m_roles[tensor]; }
    std::uint64_t parameters(std::size_t tensor) const { return m_parameters[tensor]; }

    /// Equal for two nodes whose contents have the same names, shapes and dtypes.
    std::uint64_t fingerprint(NodeId id) const { return m_fingerprints[id]; }

private:
    void takeFingerprints();

    std::span<const Tensor> m_tensors;
    std::span<const Role> m_roles;
    std::span<const std::uint64_t> m_parameters;
    std::vector<TreeNode> m_nodes;
    std::vector<NodeId> m_nodeOfTensor;
    std::vector<std::uint64_t> m_fingerprints;
};

} // namespace sw
