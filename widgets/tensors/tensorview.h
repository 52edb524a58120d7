#pragma once

#include "widgets/common/copyabletreeview.h"
#include "widgets/tensors/tensormodel.h"

#include <set>

namespace sw {

/// The tree itself. It keeps the user's open groups and current row through every filter and sort.
class TensorView : public CopyableTreeView {
    Q_OBJECT

public:
    /// A compact one has only names and sizes.
    explicit TensorView(bool isCompact);

    TensorModel& tensors() { return m_model; }
    void setTree(const std::shared_ptr<const TensorTree>& tree, bool foldsRepeats);
    /// Opens the groups above the nodes, and goes to the first.
    void reveal(const std::vector<NodeId>& nodes);
    /// Brings a node into view without selecting it.
    void uncover(NodeId node);
    /// Why no row is shown, if the filter cannot be read.
    void setProblem(const QString& problem);

signals:
    void currentNodeChanged(sw::NodeId node);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void restoreRows();
    void sizeColumns(const TensorTree& tree);
    /// Widens the names for the indentation of the group's rows.
    void makeRoomBelow(const QModelIndex& group);
    void stretchNames();

    bool m_isCompact;
    TensorModel m_model;
    std::set<NodeId> m_expanded;
    NodeId m_current = 0;
    /// Also of the hidden columns, for which the header gives 0.
    std::array<int, TensorModel::ColumnCount> m_columnWidths{};
    int m_depthInView = 1;
    bool m_isRestoring = false;
    QString m_problem;
};

} // namespace sw
