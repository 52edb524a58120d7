#pragma once

#include "widgets/common/theme.h"
#include "widgets/document/document.h"

#include <QAbstractItemModel>

namespace sw {

class Document;

/// The document's findings in columns.
class FindingsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { SeverityColumn, SubjectColumn, IsColumn, ShouldBeColumn, ProblemColumn, FixColumn, ColumnCount };

    explicit FindingsModel(Document& document, QObject* parent);

    void refresh();
    const Findings& findings() const { return m_findings; }
    static QString severityLabel(const Finding& finding);
    /// A note that stops the export needs the user as much as a warning does.
    static Alert alertFor(const Finding& finding);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Document& m_document;
    Findings m_findings;
    /// The text of each cell.
    std::vector<QStringList> m_cells;
};

} // namespace sw
