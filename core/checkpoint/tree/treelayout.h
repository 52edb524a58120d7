#pragma once

#include "core/checkpoint/tree/tensorfilter.h"
#include "core/checkpoint/tree/tensortree.h"

namespace sw {

enum class SortKey { Name, Role, Elements, Type, Parameters, Bytes };

struct TreeOptions {
    TensorFilter filter;
    SortKey sortKey = SortKey::Name;
    bool descending = false;
    /// Shows neighbouring layers or experts that are alike as one row.
    bool foldsRepeats = false;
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

/// The rows that a view shows of a tree, filtered, folded and sorted. Every lookup takes constant time.
class TreeLayout {
public:
    TreeLayout(const TensorTree& tree, const TreeOptions& options);

    std::span<const NodeId> children(NodeId id) const;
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

    std::vector<Row> m_rows;
    std::vector<NodeId> m_children;
};

} // namespace sw
