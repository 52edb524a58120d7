#include "widgets/checks/findingsmodel.h"

#include "core/inference/advice.h"
#include "widgets/checks/remedies.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QRegularExpression>

namespace sw {

namespace {

QString firstSentenceOf(const QString& message)
{
    static const QRegularExpression end(u"\\. (?=\\p{Lu})|。"_s);
    const qsizetype stop = message.indexOf(end);
    return stop < 0 ? message : message.left(stop + 1);
}

} // namespace

FindingsModel::FindingsModel(Document& document, QObject* parent) : QAbstractTableModel(parent), m_document(document) {}

void FindingsModel::refresh()
{
    beginResetModel();
    m_findings = m_document.findings();
    m_cells.clear();
    for (const Finding& finding : m_findings) {
        const FindingColumns columns = columnsOf(finding, m_document.resolution());
        const bool hasValues = columns.is || columns.shouldBe;
        const auto spell = [&](const std::optional<Json>& value) {
            return value ? shownValue(finding.field, *value) : hasValues ? tr("(absent)") : QString();
        };
        const std::vector<Remedy> remedies = remediesFor(finding, m_document);
        m_cells.push_back({severityLabel(finding), shown(columns.subject), spell(columns.is), spell(columns.shouldBe),
                           firstSentenceOf(translated(finding.message)),
                           remedies.empty() ? QString() : remedies.front().label});
    }
    endResetModel();
}

QString FindingsModel::severityLabel(const Finding& finding)
{
    if (finding.code == Code::RepairPending)
        return tr("fixed");
    return std::array{tr("error"), tr("warning"),
                      finding.stopsExport ? tr("needs you") : tr("note")}[static_cast<std::size_t>(finding.severity)];
}

Alert FindingsModel::alertFor(const Finding& finding)
{
    if (finding.severity == Severity::Note && finding.stopsExport)
        return Alert::NeedsYou;
    return finding.code == Code::RepairPending ? Alert::Good : alertOf(finding.severity);
}

int FindingsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_findings.size());
}

int FindingsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FindingsModel::data(const QModelIndex& index, int role) const
{
    const Colours colours{QPalette()};
    const Finding& finding = m_findings[index.row()];
    const int column = index.column();
    const QString& text = m_cells[index.row()][column];
    switch (role) {
    case Qt::DisplayRole: return text;
    case Qt::ToolTipRole: return plainTooltip(column == ProblemColumn ? translated(finding.message) : text);
    case Qt::FontRole: return column >= SubjectColumn && column <= ShouldBeColumn ? fixedFont() : QVariant();
    case Qt::DecorationRole:
        return column == SeverityColumn ? glyphIcon(glyphOf(alertFor(finding)), colours.ink(alertFor(finding)))
                                        : QVariant();
    case Qt::ForegroundRole:
        return column == SeverityColumn ? colours.ink(alertFor(finding))
               : column == FixColumn    ? colours.accent()
                                        : QVariant();
    default: return {};
    }
}

QVariant FindingsModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    return role == Qt::DisplayRole
               ? QStringList{{}, tr("What"), tr("Is"), tr("Should be"), tr("Problem"), tr("Fix")}.value(section)
               : QVariant();
}

} // namespace sw
