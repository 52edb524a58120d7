#pragma once

#include "core/base/finding.h"
#include "widgets/common/surface.h"

#include <QElapsedTimer>
#include <QString>

class QLabel;
class QPushButton;
class QStackedWidget;
class QTreeView;

namespace sw {

class Document;
class FindingsModel;
class RichView;
class VerifyPanel;

/// Every finding in a table, the selected one in full, and the way to verify the weights.
class ChecksPage : public Surface {
    Q_OBJECT

public:
    explicit ChecksPage(Document& document);

    /// Null if there is no finding to select.
    QWidget* firstFocus() const;
    void verify();
    /// "1 error · 2 warnings"
    static QString countsOf(const Findings& findings);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeToolbar();
    void refresh();
    void sizeColumns();
    void applyFirstRemedy(const QModelIndex& index, bool mayChangeChoices);
    QString composeDetails(RichView& view);
    QString report() const;

    Document& m_document;
    FindingsModel* m_model;
    QLabel* m_counts;
    QPushButton* m_fixAll;
    QStackedWidget* m_list;
    QTreeView* m_table;
    RichView* m_details;
    VerifyPanel* m_verify;
    QElapsedTimer m_sinceFix;
};

} // namespace sw
