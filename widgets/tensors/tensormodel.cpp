#include "widgets/tensors/tensormodel.h"

#include "core/base/strings.h"
#include "widgets/common/copyabletreeview.h"
#include "widgets/common/icons.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <QLocale>

#include <array>

namespace sw {

namespace {

bool isNumeric(int column)
{
    return column == TensorModel::ParametersColumn || column == TensorModel::BytesColumn;
}

QVariant alignmentOf(int column)
{
    return QVariant::fromValue(Qt::AlignVCenter | (isNumeric(column)                   ? Qt::AlignRight
                                                   : column == TensorModel::RoleColumn ? Qt::AlignHCenter
                                                                                       : Qt::AlignLeft));
}

} // namespace

void TensorModel::setTree(std::shared_ptr<const TensorTree> tree, const TreeOptions& options)
{
    beginResetModel();
    m_tree = std::move(tree);
    m_options = options;
    m_layout.reset();
    m_isHighlighted.assign(m_tree ? m_tree->size() : 0, false);
    m_whole = {};
    if (m_tree) {
        m_layout.emplace(*m_tree, m_options);
        for (std::size_t tensor = 0; tensor < m_tree->tensors().size(); ++tensor)
            m_whole.add(m_tree->totals(tensor));
    }
    endResetModel();
}

void TensorModel::setOptions(const TreeOptions& options)
{
    beginResetModel();
    m_options = options;
    if (m_tree)
        m_layout.emplace(*m_tree, m_options);
    endResetModel();
}

void TensorModel::setPalette(const QPalette& palette)
{
    m_palette = palette;
    m_swatches.clear();
    for (std::size_t role = 0; role < kRoleCount; ++role)
        m_swatches.push_back(swatchIcon(Colours(palette).role(static_cast<Role>(role))));
}

void TensorModel::setHighlighted(const std::vector<NodeId>& nodes)
{
    m_isHighlighted.assign(m_isHighlighted.size(), false);
    for (const NodeId node : nodes)
        m_isHighlighted[node] = true;
}

QModelIndex TensorModel::indexOf(NodeId node) const
{
    for (NodeId above = node; above != 0; above = m_layout->parent(*m_tree, above)) {
        if (!m_layout->isShown(above))
            return {};
    }
    return node == 0 ? QModelIndex() : createIndex(static_cast<int>(m_layout->row(node)), 0, node);
}

QModelIndex TensorModel::index(int row, int column, const QModelIndex& parent) const
{
    if (row < 0 || row >= rowCount(parent) || column < 0 || column >= ColumnCount)
        return {};
    return createIndex(row, column, m_layout->children(nodeAt(parent))[row]);
}

QModelIndex TensorModel::parent(const QModelIndex& child) const
{
    const NodeId above = child.isValid() ? m_layout->parent(*m_tree, nodeAt(child)) : 0;
    return above == 0 ? QModelIndex() : createIndex(static_cast<int>(m_layout->row(above)), 0, above);
}

int TensorModel::rowCount(const QModelIndex& parent) const
{
    return m_layout && parent.column() <= 0 ? static_cast<int>(m_layout->children(nodeAt(parent)).size()) : 0;
}

int TensorModel::columnCount(const QModelIndex& /*parent*/) const
{
    return ColumnCount;
}

QString TensorModel::nameOf(NodeId node) const
{
    const std::string_view label = m_tree->label(node);
    const std::uint32_t repeats = m_layout->repeats(node);
    if (repeats == 1)
        return shown(label);
    return u"%1–%2 ×%3"_s.arg(shown(label)).arg(parseUnsigned(label).value_or(0) + repeats - 1).arg(repeats);
}

QString TensorModel::cellText(NodeId node, int column, bool isExact) const
{
    const TreeNode& at = m_tree->node(node);
    const NodeTotals& totals = m_layout->totals(node);
    switch (column) {
    case NameColumn: return isExact || m_options.isFlat ? shown(at.path) : nameOf(node);
    case ShapeColumn: return at.isTensor() ? translated(shapeText(m_tree->tensors()[at.tensor].shape)) : QString();
    case DTypeColumn: return totals.dtype ? shown(dtypeName(*totals.dtype)) : tr("mixed");
    case ParametersColumn:
        return isExact                  ? QString::number(totals.parameters)
               : totals.parameters == 0 ? u"–"_s
                                        : shown(formatCount(totals.parameters));
    case BytesColumn: return isExact ? QString::number(totals.bytes) : shown(formatBytes(totals.bytes));
    default: return totals.commonRole() ? translated(roleLabel(*totals.commonRole())) : QString();
    }
}

QVariant TensorModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const NodeId node = nodeAt(index);
    const int column = index.column();
    const NodeTotals& totals = m_layout->totals(node);
    const std::optional<Role> tensorRole = totals.commonRole();
    const std::uint64_t amount = column == BytesColumn ? totals.bytes : totals.parameters;
    const std::uint64_t whole = column == BytesColumn ? m_whole.bytes : m_whole.parameters;
    const double share = whole == 0 ? 0 : static_cast<double>(amount) / static_cast<double>(whole);
    switch (role) {
    case Qt::DisplayRole: return cellText(node, column, false);
    case CopyableTreeView::kCopyRole: return cellText(node, column, true);
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case Qt::ToolTipRole:
        if (column == ParametersColumn && amount == 0 && totals.bytes > 0)
            return tr("Scales and other quantisation data count as no parameters.");
        return plainTooltip(isNumeric(column) ? tr("%1 (%2% of the checkpoint)")
                                                    .arg(QLocale().toString(qulonglong{amount}),
                                                         QLocale().toString(share * 100, 'f', 2))
                                              : cellText(node, column, true));
    case Qt::DecorationRole:
        return column == NameColumn && tensorRole && !m_swatches.empty()
                   ? m_swatches[static_cast<std::size_t>(*tensorRole)]
                   : QVariant();
    case Qt::ForegroundRole:
        if (column == NameColumn)
            return tensorRole ? Colours(m_palette).role(*tensorRole) : QVariant();
        return column == RoleColumn ? Colours(m_palette).muted() : QVariant();
    case Qt::BackgroundRole: return m_isHighlighted[node] ? Colours(m_palette).marked() : QVariant();
    case kShareRole: return column == BytesColumn ? share : QVariant();
    case kShareColourRole: return tensorRole ? Colours(m_palette).role(*tensorRole) : Colours(m_palette).muted();
    default: return {};
    }
}

QVariant TensorModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= ColumnCount)
        return {};
    if (role == Qt::DisplayRole)
        return std::array{tr("Name"), tr("Shape"), tr("Type"), tr("Params"), tr("Bytes"), tr("Role")}[section];
    if (role == Qt::ToolTipRole && isNumeric(section))
        return tr("A group sums the tensors shown in it. The bar is the share of the whole checkpoint.");
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

void TensorModel::sort(int column, Qt::SortOrder order)
{
    TreeOptions sorted = m_options;
    sorted.sortKey = std::array{SortKey::Name,       SortKey::Elements, SortKey::Type,
                                SortKey::Parameters, SortKey::Bytes,    SortKey::Role}[std::clamp(column, 0,
                                                                                                  ColumnCount - 1)];
    sorted.descending = order == Qt::DescendingOrder;
    setOptions(sorted);
}

} // namespace sw
