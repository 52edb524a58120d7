#pragma once

#include <QStyledItemDelegate>
#include <QTreeView>

class QStyleOptionViewItem;

namespace sw {

class RoomyDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// For a short list in which one click opens an entry.
void styleAsLinks(QAbstractItemView& list);

/// A tree or table set up as all of ours are: uniform rows, and Copy on the keyboard and in the context menu.
class CopyableTreeView : public QTreeView {
    Q_OBJECT

public:
    /// A model's data for this role is what gets copied, where that differs from what is shown.
    static constexpr int kCopyRole = Qt::UserRole;

    explicit CopyableTreeView(QWidget* parent = nullptr);

    /// The selected rows, or only their first column, as lines of tab-separated text.
    void copyRows(bool onlyNames) const;
};

} // namespace sw
