#pragma once

#include <QWidget>

class QComboBox;

namespace sw {

class Document;
class ElidedLabel;

/// What the checkpoint is, in one line, and the choice of its target and its engine.
class SummaryBar : public QWidget {
    Q_OBJECT

public:
    explicit SummaryBar(Document& document, QWidget* parent = nullptr);

signals:
    void targetFileRequested();
    void targetFolderRequested();

private:
    void refresh();
    void fillTargets();
    void chooseTarget(int index);

    Document& m_document;
    ElidedLabel* m_summary;
    QWidget* m_choosers;
    QComboBox* m_target;
    QComboBox* m_engine;
};

} // namespace sw
