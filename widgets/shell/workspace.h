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

    QAction* inspectAction() const { return m_inspect; }
    void focusFilter();
    /// By object name. It brings the pane's tab to the front.
    void focusPane(const QString& name);
    void resetLayout();
    void restoreLayout(const Preferences& preferences);
    void saveLayout(Preferences& preferences) const;

signals:
    void openRequested(const QString& path);
    void targetFileRequested();
    void targetFolderRequested();
    void templateRequested();
    void repairRequested(bool ofIndex);

private:
    QWidget* makeTensorColumn();
    QWidget* makeInferredColumn();
    QWidget* makeParameterColumn();
    QWidget* makeFindings(QAction* exportAction);
    /// Hides the columns that have nothing to show and, unless the user has arranged the panes, makes room for an
    /// audit.
    void fitDocument();
    /// `shares` are the panes' default proportions.
    QSplitter* split(const char* name, Qt::Orientation orientation, const QWidgetList& panes, const QList<int>& shares);

    Document& m_document;
    bool m_isArrangedByUser = false;
    QSplitter* m_columns = nullptr;
    QSplitter* m_rows = nullptr;
    QTabWidget* m_browser = nullptr;
    TensorPane* m_tensors = nullptr;
    QAction* m_inspect = nullptr;
    QList<std::pair<QSplitter*, QList<int>>> m_splitters;
};

} // namespace sw
