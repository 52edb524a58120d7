#pragma once

#include "core/checkpoint/tree/tensortree.h"

#include <QAbstractItemModel>
#include <QIcon>
#include <QPalette>

#include <memory>

namespace sw {

/// A thin view of a `TreeLayout`. Filtering, folding and sorting happen in core, and reset the model once.
class TensorModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { NameColumn, ShapeColumn, DTypeColumn, ParametersColumn, BytesColumn, RoleColumn, ColumnCount };
    /// The row's share of the whole checkpoint, from 0 to 1, and the colour of its bar.
    static constexpr int kShareRole = Qt::UserRole + 1;
    static constexpr int kShareColourRole = Qt::UserRole + 2;

    using QAbstractItemModel::QAbstractItemModel;

    /// A null tree empties the model.
    void setTree(std::shared_ptr<const TensorTree> tree, const TreeOptions& options);
    void setOptions(const TreeOptions& options);
    const TreeOptions& options() const { return m_options; }
    void setPalette(const QPalette& palette);

    /// Marks these nodes. The view must be repainted.
    void setHighlighted(const std::vector<NodeId>& nodes);

    static NodeId nodeAt(const QModelIndex& index) { return static_cast<NodeId>(index.internalId()); }
    /// Invalid for a node that has no row.
    QModelIndex indexOf(NodeId node) const;
    std::size_t shownTensors() const { return m_layout ? m_layout->totals(0).tensors : 0; }
    std::size_t shownRows() const { return m_layout ? m_layout->rowCount() : 0; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    QString cellText(NodeId node, int column, bool isExact) const;
    QString nameOf(NodeId node) const;

    std::shared_ptr<const TensorTree> m_tree;
    std::optional<TreeLayout> m_layout;
    TreeOptions m_options;
    NodeTotals m_whole;
    std::vector<bool> m_isHighlighted;

    QPalette m_palette;
    std::vector<QIcon> m_swatches;
};

} // namespace sw
