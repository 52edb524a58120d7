#pragma once

#include "widgets/common/prompts.h"
#include "widgets/document/filewatcher.h"
#include "widgets/document/loader.h"
#include "widgets/document/measurements.h"
#include "widgets/repair/repairdialog.h"

#include <QWidget>

class QAction;
class QStackedWidget;

namespace sw {

class ExportDialog;
class LoadingPage;
class MessageBar;
struct PathPicker;
class Preferences;
class WelcomePage;
class Workspace;

/// One tab: the start page until a checkpoint is opened in it, and then that document with its undo stack and its work.
class DocumentTab : public QWidget {
    Q_OBJECT

public:
    /// `openActions` become the buttons of the start page.
    DocumentTab(std::shared_ptr<const Services> services, Preferences& preferences, const PathPicker& picker,
                QList<QAction*> openActions);
    ~DocumentTab() override;

    Document& document() { return m_document; }
    Measurements& measurements() { return m_measurements; }
    MessageBar& messages() { return *m_messages; }
    /// What it shows or is to show; empty for the start page.
    const QString& path() const { return m_path; }
    QString title() const;

    void open(const OpenRequest& request);
    /// Opens a path of the last session once the tab is shown. One on another host waits for the user's word.
    void openLater(const QString& path, const QString& title);
    void drop(const QString& path);
    void showPage(Page page);

    // In documenttabrequests.cpp.
    bool canMeet(Request request) const;
    void meet(Request request);

    /// Runs `proceed` once nothing would be lost, which may take an answer or an export. At a quit the edits come back
    /// with the tab, so nobody is asked about them.
    void prepareToClose(bool isQuitting, const std::function<void()>& proceed);

signals:
    /// Its title, or what it can do, may have changed.
    void stateChanged();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void connectDocument();
    void followChoices();
    void showDocument();
    void showRestored(const Loaded& loaded);
    /// The workspace or, without a document, the start page.
    void showResting();
    void placeMessages();
    /// Whether the choices are safely kept.
    bool keepChoices();

    // In documenttabrequests.cpp.
    void pick(Prompts::PathKind kind, const QString& title, void (Loader::*load)(const QString&),
              bool isRemote = false);
    void copy(const QString& text, const QString& confirmation);
    void openTarget();
    ExportDialog* showExport(bool asBundle);
    bool isOnlyConverted() const;
    void showRepair(RepairDialog::Repair repair);

    Preferences& m_preferences;
    const PathPicker& m_picker;
    QList<QAction*> m_openActions;
    Document m_document;
    Loader m_loader;
    FileWatcher m_watcher;
    Measurements m_measurements;
    QString m_path;
    bool m_waitsToOpen = false;
    /// Whether the path came with a target or a config, which are new choices.
    bool m_hasOptions = false;
    // As they were before the latest change.
    const Engine* m_engine = nullptr;
    std::string m_identifiedAs;
    QString m_lastTitle;
    /// What was last kept, or restored.
    Json m_kept;
    QTimer m_keepSoon;

    QStackedWidget* m_stack;
    MessageBar* m_messages;
    WelcomePage* m_welcome = nullptr;
    LoadingPage* m_loading;
    Workspace* m_workspace = nullptr;
};

} // namespace sw
