#pragma once

#include "widgets/common/taskrunner.h"
#include "widgets/document/document.h"

#include <QDialog>

class QLineEdit;
class QPushButton;

namespace sw {

class Prompts;
class ToneLabel;

/// Says what a repair will write, and writes it once the user agrees.
class RepairDialog : public QDialog {
    Q_OBJECT

public:
    enum class Repair { Index, Prefix };

    static bool applies(Repair repair, const Analysis& analysis);

    RepairDialog(Repair repair, const Document& document, Prompts& prompts, QWidget* parent);

    void reject() override;

signals:
    /// `folder` is that of the copy; empty after an index was rebuilt.
    void repaired(const QString& message, const QString& folder);

private:
    QWidget* makeDestinationRow(Prompts& prompts);
    QString explanation() const;
    void rebuildIndex();
    void copyWithoutPrefix();
    void finish(const Result<Text>& outcome, const QString& folder);
    void showRunning(bool isRunning);

    const Document& m_document;
    Repair m_repair;
    TaskRunner m_tasks;
    QLineEdit* m_destination = nullptr;
    ToneLabel* m_problem;
    QPushButton* m_confirm;
};

} // namespace sw
