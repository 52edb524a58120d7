#pragma once

#include "core/output/bundle.h"
#include "widgets/common/taskrunner.h"
#include "widgets/document/document.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPushButton;
class QRadioButton;

namespace sw {

struct PathPicker;

class RichView;

/// Shows the verdict, what is still a guess and what would be replaced, and then exports.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Without `insistsOnBundle` it starts with whichever kind of export engines can serve.
    ExportDialog(Document& document, const PathPicker& picker, bool insistsOnBundle, QWidget* parent);

    void reject() override;

signals:
    void exported(const QString& message, const sw::Location& folder);

private:
    void layOut();
    void suggestDestination();
    void browse();
    /// Whether the destination, as typed so far, is on a new host. Only the button logs in to one.
    bool needsLogin() const;
    /// Checks the destination again.
    void replan();
    void write();
    void refresh();
    QString composeGuesses(RichView& view);
    QString composeDifferences(RichView& view, const std::vector<ConfigDifference>& differences) const;
    QString composeOutcome(RichView& view) const;

    Document& m_document;
    const PathPicker& m_picker;
    RichView* m_guesses;
    QRadioButton* m_asFile;
    QRadioButton* m_asBundle;
    QLineEdit* m_destination;
    QComboBox* m_format;
    RichView* m_outcome;
    QPushButton* m_export;

    TaskRunner m_tasks;
    QTimer m_debounce;
    Findings m_refusals;
    /// Nothing while the destination is being checked.
    std::optional<Result<ExportPlan>> m_plan;
    bool m_isWriting = false;
};

} // namespace sw
