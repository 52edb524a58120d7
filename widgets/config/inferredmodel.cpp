#include "widgets/config/inferredmodel.h"

#include "core/inference/fields/fieldvalue.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QFontMetrics>

namespace sw {

namespace {

bool isEdited(const Field& field)
{
    return field.effective.origin == Origin::Edited && field.effective.value != field.withoutConfig.value;
}

Origin shownOrigin(const Field& field)
{
    return isEdited(field) ? Origin::Edited : field.withoutConfig.origin;
}

} // namespace

InferredModel::InferredModel(const Document& document, QObject* parent)
    : QAbstractTableModel(parent), m_document(document)
{
    connect(&document, &Document::changed, this, &InferredModel::refresh);
}

void InferredModel::refresh()
{
    std::vector<const Field*> fields;
    for (const Field& field : m_document.resolution().fields) {
        if (field.isRelevant())
            fields.push_back(&field);
    }
    // What the tensors prove, then the main parameters, then the rest.
    std::ranges::stable_sort(fields, {}, [](const Field* field) {
        const bool isProven = field->withoutConfig.origin == Origin::Proven;
        return std::tuple(!isProven, field->spec->rank == 0, field->spec->rank);
    });
    std::vector<std::string> keys;
    std::ranges::transform(fields, std::back_inserter(keys), &Field::key);
    if (keys != m_keys) {
        beginResetModel();
        m_keys = std::move(keys);
        endResetModel();
    } else if (!keys.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    }
}

QModelIndex InferredModel::indexOf(const std::string& key) const
{
    return index(static_cast<int>(std::ranges::find(m_keys, key) - m_keys.begin()), 0);
}

int InferredModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_keys.size());
}

int InferredModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString InferredModel::cellText(const Field& field, int column) const
{
    const Claim& claim = field.withoutConfig;
    const QString value = claim.isKnown() ? shown(summariseValue(claim.value)) : u"?"_s;
    switch (column) {
    case KeyColumn: return shown(field.key());
    case ValueColumn:
        return isEdited(field) ? u"%1 → %2"_s.arg(value, shown(summariseValue(field.effective.value))) : value;
    case OriginColumn: return translated(originInfo(shownOrigin(field)).label);
    default:
        return field.configured                 ? shown(summariseValue(*field.configured))
               : field.spec->writePaths.empty() ? QString()
                                                : u"—"_s;
    }
}

QVariant InferredModel::cellColour(const Field& field, int column) const
{
    const Colours colours(m_palette);
    const Claim& claim = field.withoutConfig;
    if (column == OriginColumn)
        return colours.origin(shownOrigin(field));
    if (column != ConfigColumn)
        return {};
    const Findings& findings = m_document.resolution().findings;
    const auto finding = std::ranges::find_if(
        findings, [&](const Finding& one) { return one.field == field.key() && one.severity != Severity::Note; });
    if (finding != findings.end())
        return colours.severity(finding->severity);
    return field.configured && *field.configured != claim.value ? colours.origin(Origin::Config) : colours.muted();
}

QVariant InferredModel::data(const QModelIndex& index, int role) const
{
    const Field* field = index.isValid() ? findField(m_document.resolution().fields, m_keys[index.row()]) : nullptr;
    if (!field)
        return {};
    if (role == Qt::DisplayRole)
        return cellText(*field, index.column());
    if (role == Qt::ToolTipRole)
        return plainTooltip(index.column() == OriginColumn ? translated(originInfo(shownOrigin(*field)).meaning)
                                                           : cellText(*field, index.column()));
    if (role == Qt::SizeHintRole && index.column() == ValueColumn)
        return QSize(0, QFontMetrics(QFont()).height() + 4);
    if (role == Qt::FontRole && index.column() == KeyColumn && field->effective.origin == Origin::Edited) {
        QFont font;
        font.setBold(true);
        return font;
    }
    return role == Qt::ForegroundRole ? cellColour(*field, index.column()) : QVariant();
}

QVariant InferredModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::ToolTipRole && (section == ValueColumn || section == OriginColumn))
        return tr("What is known without the config. The parameters show the value that an export writes.");
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0 || section >= ColumnCount)
        return {};
    return std::array{tr("Field"), tr("Inferred"), tr("Origin"), tr("In config")}[section];
}

} // namespace sw
