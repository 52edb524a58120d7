#include "widgets/common/copyabletreeview.h"

#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QStyle>

namespace sw {

namespace {

class LinkDelegate final : public RoomyDelegate {
public:
    using RoomyDelegate::RoomyDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        RoomyDelegate::initStyleOption(option, index);
        const Colours colours(option->palette);
        option->palette.setColor(QPalette::Text, index.column() == 0 ? colours.accent() : colours.muted());
        option->font.setUnderline(index.column() == 0 && option->state.testFlag(QStyle::State_MouseOver));
    }
};

} // namespace

void styleAsLinks(QAbstractItemView& list)
{
    list.setFrameShape(QFrame::NoFrame);
    list.setItemDelegate(new LinkDelegate(&list));
    list.viewport()->setCursor(Qt::PointingHandCursor);
    list.viewport()->setAttribute(Qt::WA_Hover);
}

QSize RoomyDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, option.fontMetrics.height() + 8});
}

CopyableTreeView::CopyableTreeView(QWidget* parent) : QTreeView(parent)
{
    setUniformRowHeights(true);
    setItemDelegate(new RoomyDelegate(this));
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    const auto add = [this](const QString& text, const QKeySequence& keys, bool onlyNames) {
        addAction(text, keys, this, [this, onlyNames] { copyRows(onlyNames); })->setShortcutContext(Qt::WidgetShortcut);
    };
    add(tr("&Copy"), QKeySequence::Copy, false);
    add(tr("Copy &Name"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, true);
}

void CopyableTreeView::copyRows(bool onlyNames) const
{
    QStringList lines;
    // By ranges: selectedRows() takes quadratic time on a large selection.
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            QStringList cells;
            for (int column = 0; column < (onlyNames ? 1 : model()->columnCount()); ++column) {
                const QModelIndex cell = model()->index(row, column, range.parent());
                const QVariant exact = cell.data(kCopyRole);
                if (exact.isValid() || !isColumnHidden(column))
                    cells.append((exact.isValid() ? exact : cell.data()).toString());
            }
            lines.append(cells.join(u'\t'));
        }
    }
    if (!lines.isEmpty())
        QGuiApplication::clipboard()->setText(lines.join(u'\n'));
}

} // namespace sw
