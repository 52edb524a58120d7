#pragma once

#include "widgets/remote/pathpicker.h"
#include "widgets/shell/documenttab.h"
#include "widgets/shell/language.h"
#include "widgets/shell/preferences.h"

#include <QMainWindow>
#include <QTabBar>
#include <QUndoGroup>

class QAction;
class QCloseEvent;
class QDragEnterEvent;
class QDropEvent;
class QMenu;
class QStackedWidget;

namespace sw {

/// Wires the tabs and the menus together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `configFolder` holds the user's settings, catalogue and remembered choices.
    explicit MainWindow(const Location& configFolder, std::unique_ptr<Prompts> prompts = std::make_unique<Prompts>());
    ~MainWindow() override;

    /// Brings back the tabs of the last session.
    void restoreTabs();
    /// In the current tab if that is empty, and else in a new one. A checkpoint that is open already comes to the
    /// front.
    void open(const OpenRequest& request);
    DocumentTab& currentTab() const { return tabAt(m_tabs->currentIndex()); }
    Document& document() const { return currentTab().document(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In mainwindowmenus.cpp.
    void makeFileMenu();
    void makeEditMenu();
    void makeViewMenu();
    void makeToolsMenu();
    void makeHelpMenu();
    QAction* addCommand(QMenu* menu, const QString& name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& run);
    /// For the current tab, and enabled only while that can meet it.
    QAction* addRequest(QMenu* menu, const QString& name, const QString& text, Request request,
                        const QKeySequence& keys = {});

    void openPath(const QString& path) { open({path.toStdString()}); }
    DocumentTab& tabAt(int index) const;
    DocumentTab& addTab();
    void closeTab(int index);
    void removeTab(DocumentTab& tab);
    /// Keeps one tab for a checkpoint that was opened again under another path.
    void dropDuplicateOf(DocumentTab& opened);
    QString distinctTitleOf(const DocumentTab& tab) const;
    void refresh();

    std::unique_ptr<Prompts> m_prompts;
    Preferences m_preferences;
    Language m_language{m_preferences};
    std::shared_ptr<const Services> m_services;
    PathPicker m_picker;
    QUndoGroup m_undo;
    QTabBar* m_tabs;
    QStackedWidget* m_stack;
    QList<QAction*> m_openActions;
    /// Each action that depends on the current tab, with its condition.
    QList<std::pair<QAction*, std::function<bool()>>> m_conditions;
};

} // namespace sw
