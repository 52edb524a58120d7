#pragma once

#include "core/evidence/comparison/comparison.h"

#include <QAbstractItemModel>

namespace sw {

/// The groups of changed tensors, each with its members, and then the config keys that differ.
class ComparisonModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { NameColumn, ChangeColumn, CountColumn, DetailColumn, DifferenceColumn, CosineColumn, ColumnCount };

    using QAbstractItemModel::QAbstractItemModel;

    /// Null clears it.
    void setComparison(std::shared_ptr<const Comparison> comparison);
    /// The names in the first checkpoint of the tensors that a row stands for.
    std::vector<std::string> tensorsAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// Null for a config key. A member's row gets a group of its own, in `scratch`.
    const ChangeGroup* groupAt(const QModelIndex& index, ChangeGroup& scratch) const;
    QString textAt(const QModelIndex& index) const;

    std::shared_ptr<const Comparison> m_comparison;
    std::vector<ChangeGroup> m_groups;
};

} // namespace sw
