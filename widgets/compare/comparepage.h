#pragma once

#include "widgets/common/prompts.h"
#include "widgets/common/taskrunner.h"

#include <QDialog>

class QLineEdit;
class QPushButton;
class QTreeView;

namespace sw {

class Comparison;
class ComparisonModel;
class Document;
class MessageBar;
class ToneLabel;

/// What differs between the open checkpoint and another.
class CompareDialog : public QDialog {
    Q_OBJECT

public:
    CompareDialog(Document& document, Prompts& prompts, QWidget* parent);

private:
    using Shared = std::shared_ptr<const Comparison>;

    QLayout* makePathRow(Prompts& prompts);
    void compareHeaders();
    void askToCompareValues();
    void compareValues();
    void present(const Result<Shared>& comparison);
    void refreshButtons();

    Document& m_document;
    TaskRunner m_runner;
    Shared m_comparison;
    ComparisonModel* m_model;
    QLineEdit* m_path;
    MessageBar* m_messages;
    QTreeView* m_view;
    ToneLabel* m_summary;
    QPushButton* m_values;
    QPushButton* m_stop;
};

} // namespace sw
