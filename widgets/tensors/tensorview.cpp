#include "widgets/tensors/tensorview.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QEvent>
#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyle>
#include <QStyledItemDelegate>

namespace sw {

namespace {

/// Opening more rows than this at once makes every later reset slow.
constexpr std::size_t kMostRowsToExpand = 2000;

class ShareBarDelegate final : public RoomyDelegate {
public:
    using RoomyDelegate::RoomyDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        // A bar of a few pixels would look like a fault in the drawing.
        constexpr double kLeastShare = 0.04;
        if (const double share = index.data(TensorModel::kShareRole).toDouble(); share >= kLeastShare) {
            QRectF bar = QRectF(option.rect).adjusted(3, 3, 0, -3);
            bar.setLeft(bar.right() - bar.width() * std::min(share, 1.0));
            painter->fillRect(
                bar, Colours(option.palette).tint(index.data(TensorModel::kShareColourRole).value<QColor>(), 0.16));
        }
        RoomyDelegate::paint(painter, option, index);
    }
};

/// A row's name and its size share one column, so that each name has all the room that its own size leaves.
class CompactDelegate final : public RoomyDelegate {
public:
    using RoomyDelegate::RoomyDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        RoomyDelegate::paint(painter, option, index);
        painter->setPen(option.state & QStyle::State_Selected ? option.palette.highlightedText().color()
                                                              : Colours(option.palette).muted());
        painter->drawText(option.rect.adjusted(0, 0, -kGap, 0), Qt::AlignRight | Qt::AlignVCenter,
                          sizeAt(option, index));
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        RoomyDelegate::initStyleOption(option, index);
        if (index.parent().isValid() && option->text.endsWith(u".weight"))
            option->text.chop(7);
        const int taken =
            option->fontMetrics.horizontalAdvance(sizeAt(*option, index)) + option->decorationSize.width() + 3 * kGap;
        option->text = option->fontMetrics.elidedText(option->text, Qt::ElideMiddle, option->rect.width() - taken);
    }

private:
    static constexpr int kGap = 6;

    /// Empty where it would leave too little of the name.
    static QString sizeAt(const QStyleOptionViewItem& option, const QModelIndex& index)
    {
        const QString size = index
                                 .siblingAtColumn(index.model()->hasChildren(index) ? TensorModel::ParametersColumn
                                                                                    : TensorModel::ShapeColumn)
                                 .data()
                                 .toString();
        const int needed = option.fontMetrics.horizontalAdvance(size) + 9 * option.fontMetrics.averageCharWidth() +
                           option.decorationSize.width() + 3 * kGap;
        return needed <= option.rect.width() ? size : QString();
    }
};

} // namespace

TensorView::TensorView(bool isCompact) : m_isCompact(isCompact)
{
    setFrameShape(NoFrame);
    setObjectName("tensorTree");
    setAccessibleName(tr("Tensors"));
    setItemDelegate(new ShareBarDelegate(this));
    setIndentation(charactersWide(*this, 2));
    setIconSize(QSize(3, 3) * fontMetrics().height() / 4);
    m_model.setPalette(palette());
    setModel(&m_model);
    header()->setStretchLastSection(false);
    header()->setSortIndicator(TensorModel::NameColumn, Qt::AscendingOrder);
    setSortingEnabled(true);
    if (isCompact) {
        setItemDelegate(new CompactDelegate(this));
        setHeaderHidden(true);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        for (int column = TensorModel::ShapeColumn; column < TensorModel::ColumnCount; ++column)
            hideColumn(column);
    }

    connect(&m_model, &TensorModel::modelReset, this, &TensorView::restoreRows);
    // What a filter opens is not the user's doing, and is forgotten with it.
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        if (m_isRestoring)
            return;
        m_expanded.insert(TensorModel::nodeAt(index));
        makeRoomBelow(index);
    });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_expanded.erase(TensorModel::nodeAt(index)); });
}

void TensorView::setTree(const std::shared_ptr<const TensorTree>& tree, bool foldsRepeats)
{
    constexpr int kMostRowsAtFirst = 24;
    m_expanded.clear();
    m_current = 0;
    m_depthInView = 1;
    TreeOptions options = m_model.options();
    options.filter = {};
    options.foldsRepeats = foldsRepeats;
    m_model.setTree(tree, options);
    if (!tree)
        return;
    sizeColumns(*tree);
    // Open the path through the largest groups, which leads into the first layer.
    int rows = m_model.rowCount();
    for (QModelIndex group; rows <= kMostRowsAtFirst;) {
        QModelIndex largest;
        const auto share = [](const QModelIndex& index) {
            return index.siblingAtColumn(TensorModel::BytesColumn).data(TensorModel::kShareRole).toDouble();
        };
        for (int row = 0; row < m_model.rowCount(group); ++row) {
            if (const QModelIndex child = m_model.index(row, 0, group);
                m_model.hasChildren(child) && (!largest.isValid() || share(child) > share(largest)))
                largest = child;
        }
        if (!largest.isValid())
            break;
        expand(largest);
        rows += m_model.rowCount(largest);
        group = largest;
    }
}

void TensorView::sizeColumns(const TensorTree& tree)
{
    constexpr std::size_t kSample = 100;
    std::array<QString, TensorModel::ColumnCount> widest = {QString(),   u"00000"_s,    u"BF16"_s,
                                                            u"0.00 M"_s, u"00.0 MiB"_s, QString()};
    const auto offer = [&](int column, const QString& text) {
        if (text.size() < 20 && fontMetrics().horizontalAdvance(text) > fontMetrics().horizontalAdvance(widest[column]))
            widest[column] = text;
    };
    const std::size_t step = tree.tensors().size() / kSample + 1;
    for (std::size_t index = 0; index < tree.tensors().size(); index += step) {
        offer(TensorModel::ShapeColumn, translated(shapeText(tree.tensors()[index].shape)));
        offer(TensorModel::DTypeColumn, shown(dtypeName(tree.tensors()[index].dtype)));
    }
    RoleSet roles;
    for (std::size_t index = 0; index < tree.tensors().size(); ++index)
        roles.set(static_cast<std::size_t>(tree.role(index)));
    for (std::size_t role = 0; role < kRoleCount; ++role) {
        if (roles[role])
            offer(TensorModel::RoleColumn, translated(roleLabel(static_cast<Role>(role))));
    }
    for (int column = 1; column < TensorModel::ColumnCount; ++column) {
        const QString title = m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        m_columnWidths[column] =
            std::max(fontMetrics().horizontalAdvance(widest[column]), fontMetrics().horizontalAdvance(title)) +
            charactersWide(*this, 4);
        setColumnWidth(column, m_columnWidths[column]);
    }
    stretchNames();
}

void TensorView::makeRoomBelow(const QModelIndex& group)
{
    int depth = 1;
    for (QModelIndex above = group; above.isValid(); above = above.parent())
        ++depth;
    if (depth > m_depthInView) {
        m_depthInView = depth;
        stretchNames();
    }
}

void TensorView::stretchNames()
{
    if (m_isCompact)
        return setColumnWidth(TensorModel::NameColumn, viewport()->width());
    const int least = m_model.options().isFlat ? charactersWide(*this, 48)
                                               : m_depthInView * indentation() + charactersWide(*this, 24);
    // These give way before the role does, which must not be told by colour alone.
    constexpr std::array kSpareColumns = {TensorModel::BytesColumn, TensorModel::DTypeColumn};
    int room = viewport()->width();
    for (int column = 1; column < TensorModel::ColumnCount; ++column) {
        if (!isColumnHidden(column))
            m_columnWidths[column] = columnWidth(column);
        room -= m_columnWidths[column];
    }
    // Showing a column only to measure it would bring up a scroll bar, which resizes the view and calls this again.
    for (const int column : kSpareColumns) {
        const bool givesWay = room < least && column != header()->sortIndicatorSection();
        setColumnHidden(column, givesWay);
        room += givesWay ? m_columnWidths[column] : 0;
    }
    setColumnWidth(TensorModel::NameColumn, std::clamp(room, least, std::max(least, charactersWide(*this, 80))));
}

void TensorView::restoreRows()
{
    const QScopedValueRollback restoring(m_isRestoring, true);
    setRootIsDecorated(!m_model.options().isFlat);
    if (m_model.options().isFlat) {
        stretchNames();
    } else if (!m_model.options().filter.isEmpty() && m_model.shownRows() <= kMostRowsToExpand) {
        expandAll();
        QModelIndex first = m_model.index(0, 0);
        while (m_model.hasChildren(first))
            first = m_model.index(0, 0, first);
        makeRoomBelow(first.parent());
    } else {
        for (const NodeId node : m_expanded)
            expand(m_model.indexOf(node));
    }
    if (const QModelIndex current = m_model.indexOf(m_current); current.isValid())
        setCurrentIndex(current);
}

void TensorView::reveal(const std::vector<NodeId>& nodes)
{
    constexpr std::size_t kMostToReveal = 200;
    for (const NodeId node : std::span(nodes).first(std::min(nodes.size(), kMostToReveal))) {
        for (QModelIndex above = m_model.indexOf(node).parent(); above.isValid(); above = above.parent())
            expand(above);
    }
    setCurrentIndex(m_model.indexOf(nodes.front()));
    scrollTo(currentIndex(), PositionAtCenter);
}

void TensorView::uncover(NodeId node)
{
    if (const QModelIndex index = m_model.indexOf(node); index.isValid())
        scrollTo(index);
}

void TensorView::setProblem(const QString& problem)
{
    m_problem = problem;
    viewport()->update();
}

void TensorView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    CopyableTreeView::currentChanged(current, previous);
    if (current.isValid()) {
        m_current = TensorModel::nodeAt(current);
        emit currentNodeChanged(m_current);
    }
}

void TensorView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_model.setPalette(palette());
    CopyableTreeView::changeEvent(event);
}

void TensorView::resizeEvent(QResizeEvent* event)
{
    CopyableTreeView::resizeEvent(event);
    stretchNames();
}

void TensorView::paintEvent(QPaintEvent* event)
{
    CopyableTreeView::paintEvent(event);
    if (m_model.rowCount() > 0 || m_model.options().filter.isEmpty())
        return;
    QPainter painter(viewport());
    painter.setPen(Colours(palette()).muted());
    painter.drawText(viewport()->rect().marginsRemoved(QMargins(1, 1, 1, 1) * pageMargin()),
                     Qt::AlignCenter | Qt::TextWordWrap,
                     !m_problem.isEmpty() ? m_problem
                                          : tr("No tensor matches. Plain words look only at names; for others, try "
                                               "dtype:F32, shape:4096x* or shard:3. Esc clears the filter."));
}

} // namespace sw
