#pragma once

#include "widgets/common/prompts.h"
#include "widgets/document/document.h"
#include "widgets/document/filewatcher.h"
#include "widgets/document/loader.h"
#include "widgets/repair/repairdialog.h"
#include "widgets/shell/language.h"
#include "widgets/shell/preferences.h"

#include <QMainWindow>

class QStackedWidget;

namespace sw {

class ExportDialog;
class LoadingPage;
class MessageBar;
class WelcomePage;
class Workspace;

/// Wires the document, the pages and the menus together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `configFolder` holds the user's settings and catalogue.
    explicit MainWindow(const Location& configFolder, std::unique_ptr<Prompts> prompts = std::make_unique<Prompts>());
    ~MainWindow() override;

    /// Asks first if edits would be lost.
    void open(const OpenRequest& request);
    Document& document() { return m_document; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In mainwindowmenus.cpp.
    QList<QAction*> makeFileMenu();
    void makeEditMenu();
    void makeViewMenu();
    void makeToolsMenu();
    void makeHelpMenu();
    QAction* addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& run);
    /// Keeps the action enabled only while a document is open and `applies`, if given, holds.
    QAction* whenOpen(QAction* action, std::function<bool()> applies = {});

    void connectDocument();
    void openPath(const QString& path) { open({path.toStdString()}); }
    /// Calls `use` with the path that the user picks, if any.
    void pick(Prompts::PathKind kind, const QString& title, const std::function<void(const QString&)>& use);
    void pickRemote(Prompts::PathKind kind, const QString& title, const std::function<void(const QString&)>& use);
    /// Starts on the machine that holds the open checkpoint.
    void pickBesideWeights(Prompts::PathKind kind, const QString& title,
                           const std::function<void(const QString&)>& use);
    void pickTarget(Prompts::PathKind kind);
    void pickTemplate();
    /// Runs `proceed` now if there is nothing to lose or the user discards it, or else after they have exported.
    void protectEdits(const std::function<void()>& proceed);
    ExportDialog* showExport(bool asBundle);
    void showRepair(RepairDialog::Repair repair);
    void showPage(QWidget* page);
    void showDocument();

    std::unique_ptr<Prompts> m_prompts;
    Preferences m_preferences;
    Language m_language{m_preferences};
    Document m_document;
    Loader m_loader;
    FileWatcher m_watcher;

    MessageBar* m_messages;
    QStackedWidget* m_pages;
    WelcomePage* m_welcome = nullptr;
    LoadingPage* m_loading = nullptr;
    Workspace* m_workspace = nullptr;
    QAction* m_export = nullptr;
    bool m_mayClose = false;
};

} // namespace sw
