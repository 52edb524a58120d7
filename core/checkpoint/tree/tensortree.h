#pragma once

#include "core/checkpoint/roles/role.h"
#include "core/checkpoint/tree/tensorfilter.h"
#include "core/storage/ssh/sftppacket.h"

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

/// Sums over the tensors of a node that pass the filter.
struct NodeTotals {
    std::uint64_t parameters = 0;
    std::uint64_t bytes = 0;
    std::uint32_t tensors = 0;
    /// Nothing if the tensors have several.
    std::optional<DType> dtype;
    /// One bit for each `Role` met.
    std::uint16_t roles = 0;
    static_assert(kRoleCount <= 16);

    void add(const NodeTotals& other);
    /// The role of all the tensors, not counting norms among others.
    std::optional<Role> commonRole() const;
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
    const NodeTotals& totals(std::size_t tensor) const { return m_totals[tensor]; }

    /// Equal for two nodes whose contents have the same names, shapes and dtypes.
    std::uint64_t fingerprint(NodeId id) const { return m_fingerprints[id]; }

private:
    void takeFingerprints();

    std::span<const Tensor> m_tensors;
    std::span<const Role> m_roles;
    /// Of each tensor, close together: every keystroke in the filter reads them all.
    std::vector<NodeTotals> m_totals;
    std::vector<TreeNode> m_nodes;
    std::vector<NodeId> m_nodeOfTensor;
    std::vector<std::uint64_t> m_fingerprints;
};

enum class SortKey { Name, Role, Elements, Type, Parameters, Bytes };

struct TreeOptions {
    TensorFilter filter;
    SortKey sortKey = SortKey::Name;
    bool descending = false;
    /// Shows neighbouring layers or experts that are alike as one row.
    bool foldsRepeats = false;
    /// Shows every tensor under the root, with no groups.
    bool isFlat = false;
};

/// The rows that a view shows of a tree, filtered, folded and sorted. Every lookup takes constant time.
class TreeLayout {
public:
    TreeLayout(const TensorTree& tree, const TreeOptions& options);

    std::span<const NodeId> children(NodeId id) const;
    NodeId parent(const TensorTree& tree, NodeId id) const { return m_isFlat ? 0 : tree.node(id).parent; }
    /// Whether it has a row under its parent, which may itself be folded away.
    bool isShown(NodeId id) const { return m_rows[id].position != kHidden; }
    std::uint32_t row(NodeId id) const { return m_rows[id].position; }
    /// For a folded row, the sums of all that it stands for.
    const NodeTotals& totals(NodeId id) const { return m_rows[id].totals; }
    /// How many siblings the row stands for, itself included.
    std::uint32_t repeats(NodeId id) const { return m_rows[id].repeats; }
    std::size_t rowCount() const { return m_children.size(); }

private:
    static constexpr std::uint32_t kHidden = ~0U;

    struct Row {
        NodeTotals totals;
        std::uint32_t firstChild = 0;
        std::uint32_t childCount = 0;
        std::uint32_t position = kHidden;
        std::uint32_t repeats = 1;
    };

    void sumUp(const TensorTree& tree, const TensorFilter& filter);
    void fold(const TensorTree& tree, Row& parent);
    void sort(const TensorTree& tree, const Row& parent, const TreeOptions& options);

    bool m_isFlat;
    std::vector<Row> m_rows;
    std::vector<NodeId> m_children;
};

} // namespace sw
