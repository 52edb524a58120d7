#pragma once

#include <QWidget>

class QSplitter;
class QTabWidget;

namespace sw {

class Document;
class Preferences;
class TensorPane;

/// The panes of an open checkpoint, and their layout.
class Workspace : public QWidget {
    Q_OBJECT

public:
    Workspace(Document& document, QAction* exportAction, QWidget* parent = nullptr);

    void focusFilter();
    void resetLayout();
    void restoreLayout(const Preferences& preferences);
    void saveLayout(Preferences& preferences) const;

signals:
    void openRequested(const QString& path);
    void targetFileRequested();
    void targetFolderRequested();
    void templateRequested();

private:
    QWidget* makeTensorColumn();
    QWidget* makeInferredColumn();
    QWidget* makeParameterColumn();
    QWidget* makeFindings(QAction* exportAction);
    /// `shares` are the panes' default proportions.
    QSplitter* split(const char* name, Qt::Orientation orientation, const QWidgetList& panes, const QList<int>& shares);

    Document& m_document;
    QTabWidget* m_browser = nullptr;
    TensorPane* m_tensors = nullptr;
    QList<std::pair<QSplitter*, QList<int>>> m_splitters;
};

} // namespace sw
