#pragma once

#include "core/storage/locator.h"
#include "widgets/common/prompts.h"
#include "widgets/common/taskrunner.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPushButton;
class QTreeView;

namespace sw {

class FolderModel;
class MessageBar;
class ToneLabel;

/// Browses the folders of an SSH host, off the GUI thread, to choose a file or a folder.
class RemoteBrowser : public QDialog {
    Q_OBJECT

public:
    /// `start` is a remote path, or empty. It is shown at once only where that needs no new login.
    RemoteBrowser(Locator locator, Prompts::PathKind kind, const QString& start, QWidget* parent);

    void reject() override;

signals:
    void chosen(const QString& path);
    /// The user would rather choose on this computer.
    void localWanted();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// What to do with a path, once we know what it is.
    enum class Aim {
        /// Show the nearest folder that exists.
        Approach,
        /// Show a folder, or choose a file.
        Enter,
        Choose,
    };
    struct Visit;

    static Result<Visit> examine(Location location, Aim aim, const Job& job);
    void layOut();
    void connectControls();
    void visitTyped(Aim aim);
    void visit(const std::string& path, Aim aim);
    void showFolder(Visit visit);
    void chooseCurrent();
    void choose(const Location& location, FileKind kind);
    void refresh();

    const Locator m_locator;
    const Prompts::PathKind m_kind;
    QComboBox* m_host;
    QPushButton* m_connect;
    QLineEdit* m_path;
    QPushButton* m_up;
    MessageBar* m_messages;
    FolderModel* m_model;
    QTreeView* m_view;
    ToneLabel* m_status;
    QPushButton* m_choose;

    TaskRunner m_tasks;
    /// The folder on show; invalid while there is none.
    Location m_folder;
};

/// Opens a browser, from which the user can turn to this computer instead. Later, unless they cancel, it calls `use`.
void askRemotePath(QWidget* parent, Prompts& prompts, const Locator& locator, Prompts::PathKind kind,
                   const QString& title, const QString& start, const std::function<void(const QString&)>& use);

} // namespace sw
