#include "widgets/compare/comparisonmodel.h"

#include "core/base/numbers.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"

namespace sw {
namespace {

Text changeLabel(Change change)
{
    const std::array labels = {say("same"), say("added"), say("removed"), say("shape"), say("dtype"), say("values")};
    return labels[static_cast<std::size_t>(change)];
}

} // namespace

// An index's id is 0 at the top, and below that its parent's row plus one.

void ComparisonModel::setComparison(std::shared_ptr<const Comparison> comparison)
{
    beginResetModel();
    m_comparison = std::move(comparison);
    m_groups = m_comparison ? m_comparison->groups() : std::vector<ChangeGroup>();
    endResetModel();
}

QModelIndex ComparisonModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(parent.row()) + 1)
                                         : QModelIndex();
}

QModelIndex ComparisonModel::parent(const QModelIndex& child) const
{
    return child.internalId() == 0 ? QModelIndex()
                                   : createIndex(static_cast<int>(child.internalId() - 1), 0, quintptr{0});
}

int ComparisonModel::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return m_comparison ? static_cast<int>(m_groups.size() + m_comparison->config.size()) : 0;
    if (parent.internalId() != 0 || parent.column() != 0 || parent.row() >= std::ssize(m_groups))
        return 0;
    const auto members = static_cast<int>(m_groups[parent.row()].members.size());
    return members > 1 ? members : 0;
}

const ChangeGroup* ComparisonModel::groupAt(const QModelIndex& index, ChangeGroup& scratch) const
{
    if (index.internalId() == 0)
        return index.row() < std::ssize(m_groups) ? &m_groups[index.row()] : nullptr;
    const std::size_t member = m_groups[index.internalId() - 1].members[index.row()];
    scratch.name = m_comparison->tensors[member].name();
    scratch.add(member, m_comparison->tensors[member]);
    return &scratch;
}

std::vector<std::string> ComparisonModel::tensorsAt(const QModelIndex& index) const
{
    std::vector<std::string> names;
    ChangeGroup scratch;
    const ChangeGroup* group = groupAt(index, scratch);
    for (const std::size_t member : (group ? *group : scratch).members) {
        if (const Tensor* tensor = m_comparison->tensors[member].pair.before)
            names.push_back(m_comparison->before.analysis->checkpoint.storedTensorOf(*tensor).name);
    }
    return names;
}

QString ComparisonModel::textAt(const QModelIndex& index) const
{
    ChangeGroup scratch;
    const ChangeGroup* group = groupAt(index, scratch);
    if (!group) {
        const ConfigDifference& key = m_comparison->config[index.row() - m_groups.size()];
        const QString values = translated(describeSide(key.before)) + u" → "_s + translated(describeSide(key.after));
        return QStringList{shown(key.path), tr("config"), {}, values}.value(index.column());
    }
    const TensorChange& first = m_comparison->tensors[group->members.front()];
    switch (index.column()) {
    case NameColumn: return shown(group->name);
    case ChangeColumn: return translated(changeLabel(first.change()));
    case CountColumn: return u"%L1"_s.arg(group->members.size());
    case DetailColumn: return shown(first.describeForm()).replace(shown(formatShape({})), translated(shapeText({})));
    case DifferenceColumn: return group->hasValues ? translated(group->describeDifference()) : QString();
    default: return group->hasValues ? shown(group->describeCosine()) : QString();
    }
}

QVariant ComparisonModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::TextAlignmentRole && index.column() == CountColumn)
        return QVariant::fromValue(Qt::Alignment(Qt::AlignCenter));
    ChangeGroup scratch;
    if (const ChangeGroup* group = role == Qt::ForegroundRole ? groupAt(index, scratch) : nullptr;
        group && group->nonFinite > 0)
        return Colours(QPalette()).ink(Alert::Broken);
    if (role == Qt::ToolTipRole)
        return plainTooltip(textAt(index));
    return role == Qt::DisplayRole ? textAt(index) : QVariant();
}

QVariant ComparisonModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Name"),         tr("Change"), tr("Tensors"), tr("This → other"), tr("Largest difference"),
                       tr("Lowest cosine")}
        .value(section);
}

} // namespace sw
