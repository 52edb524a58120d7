#include "core/storage/example/examplestorage.h"
#include "widgets/common/messagebar.h"
#include "widgets/common/singledialog.h"
#include "widgets/common/words.h"
#include "widgets/shell/mainwindow.h"
#include "widgets/shell/manual.h"
#include "widgets/shell/pagebar.h"

#include <QAction>
#include <QActionGroup>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedWidget>

namespace sw {

QAction* MainWindow::addCommand(QMenu* menu, const QString& name, const QString& text, const QKeySequence& keys,
                                const std::function<void()>& run)
{
    QAction* action = menu->addAction(text, keys, this, run);
    action->setObjectName(name);
    return action;
}

QAction* MainWindow::addRequest(QMenu* menu, const QString& name, const QString& text, Request request,
                                const QKeySequence& keys)
{
    QAction* action = addCommand(menu, name, text, keys, [this, request] { currentTab().meet(request); });
    m_conditions.emplace_back(action, [this, request] { return currentTab().canMeet(request); });
    return action;
}

void MainWindow::makeFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const auto use = [this](const QString& path) { openPath(path); };
    const auto openAs = [this, use](Prompts::PathKind kind) {
        return [this, use, kind] { m_picker.pickLocal(this, kind, tr("Open a checkpoint"), use); };
    };
    addCommand(menu, u"newTab"_s, tr("New &Tab"), Qt::CTRL | Qt::Key_T,
               [this] { m_tabs->setCurrentIndex(m_stack->indexOf(&addTab())); });
    m_openActions = {
        addCommand(menu, u"open"_s, tr("&Open…"), QKeySequence::Open, openAs(Prompts::PathKind::Weights)),
        addCommand(menu, u"openFolder"_s, tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                   openAs(Prompts::PathKind::Folder)),
        addCommand(
            menu, u"openRemote"_s, tr("Open Re&mote…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
            [this, use] { m_picker.pickRemote(this, Prompts::PathKind::Weights, tr("Open a checkpoint"), use); }),
        addCommand(menu, u"openHub"_s, tr("Open from &Hub…"), Qt::CTRL | Qt::SHIFT | Qt::Key_H,
                   [this, use] { m_picker.pickFromHub(this, tr("Open from the Hub"), use); }),
        addCommand(menu, u"openExample"_s, tr("Open E&xample"), {}, [this] { open({std::string(kExamplePath)}); }),
    };
    m_openActions.back()->setToolTip(tr("The tensor list of z-lab/Qwen3.6-27B-DFlash, with no weights"));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : m_preferences.recentPaths())
            recent->addAction(shown(path.toStdString()).replace(u'&', u"&&"_s), this, [this, path] { openPath(path); });
        recent->setEnabled(!recent->isEmpty());
        recent->addSeparator();
        recent->addAction(tr("&Clear"), this, [this] { m_preferences.clearRecentPaths(); });
    });
    addRequest(menu, u"openTarget"_s, tr("Open the Tar&get"), Request::OpenTarget);
    addRequest(menu, u"reload"_s, tr("Re&load"), Request::Reload, Qt::Key_F5);

    menu->addSeparator();
    addRequest(menu, u"export"_s, tr("&Export…"), Request::Export)
        ->setShortcuts({Qt::CTRL | Qt::Key_S, Qt::CTRL | Qt::Key_E});
    addRequest(menu, u"exportBundle"_s, tr("Export a Folder Ready to L&aunch…"), Request::ExportBundle,
               Qt::CTRL | Qt::SHIFT | Qt::Key_E);

    menu->addSeparator();
    addCommand(menu, u"close"_s, tr("&Close"), Qt::CTRL | Qt::Key_W, [this] { closeTab(m_tabs->currentIndex()); });
    addCommand(menu, u"quit"_s, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::makeEditMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_undo.createUndoAction(this, tr("&Undo"));
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = m_undo.createRedoAction(this, tr("&Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    addRequest(menu, u"fixAll"_s, tr("Fi&x All"), Request::FixAll);
    addRequest(menu, u"resetAll"_s, tr("Reset &All Fields"), Request::ResetAll);
    menu->addSeparator();
    addRequest(menu, u"copyConfig"_s, tr("&Copy config.json"), Request::CopyConfig);
    addRequest(menu, u"copyCli"_s, tr("Copy as C&LI Command"), Request::CopyCliCommand);
    addRequest(menu, u"copyQuestions"_s, tr("Copy &Questions for the Trainer"), Request::CopyQuestions);
    menu->addSeparator();
    addRequest(menu, u"find"_s, tr("&Filter Tensors"), Request::Filter, QKeySequence::Find);
}

void MainWindow::makeViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    for (int index = 0; index < kPageCount; ++index) {
        const auto page = static_cast<Page>(index);
        QAction* action = addCommand(
            menu, u"showPage%1"_s.arg(index), u"&%1 %2"_s.arg(index + 1).arg(PageBar::titleOf(page)),
            Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index), [this, page] { currentTab().showPage(page); });
        m_conditions.emplace_back(action,
                                  [this, page] { return document().isOpen() && PageBar::applies(page, document()); });
    }
    addRequest(menu, u"showConfig"_s, tr("Show &config.json"), Request::ShowConfig, Qt::CTRL | Qt::Key_J);
    menu->addSeparator();
    const auto addTurn = [&](const QString& name, const QString& text, int step, const QList<QKeySequence>& keys) {
        QAction* action = addCommand(menu, name, text, {}, [this, step] {
            m_tabs->setCurrentIndex((m_tabs->currentIndex() + step + m_tabs->count()) % m_tabs->count());
        });
        action->setShortcuts(keys);
        m_conditions.emplace_back(action, [this] { return m_tabs->count() > 1; });
    };
    addTurn(u"nextTab"_s, tr("&Next Tab"), 1, {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown});
    addTurn(u"previousTab"_s, tr("&Previous Tab"), -1, {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageUp});
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    const auto addTheme = [&](const QString& name, const QString& text, Theme theme) {
        QAction* action = themes->addAction(addCommand(menu, name, text, {}, [this, theme] {
            m_preferences.setTheme(theme);
            applyTheme(theme);
        }));
        action->setCheckable(true);
        action->setChecked(m_preferences.theme() == theme);
    };
    addTheme(u"themeSystem"_s, tr("&System Theme"), Theme::System);
    addTheme(u"themeLight"_s, tr("&Light Theme"), Theme::Light);
    addTheme(u"themeDark"_s, tr("&Dark Theme"), Theme::Dark);
    m_language.addMenu(menu, [this]() -> MessageBar& { return currentTab().messages(); });
}

void MainWindow::makeToolsMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Tools"));
    addRequest(menu, u"inspect"_s, tr("I&nspect Values…"), Request::InspectValues, Qt::CTRL | Qt::Key_I);
    addRequest(menu, u"verify"_s, tr("&Verify the Weights"), Request::Verify, Qt::CTRL | Qt::SHIFT | Qt::Key_V);
    menu->addSeparator();
    addRequest(menu, u"openConfig"_s, tr("&Audit a Config…"), Request::AuditConfig);
    addRequest(menu, u"openRemoteConfig"_s, tr("Audit a R&emote Config…"), Request::AuditRemoteConfig);
    addRequest(menu, u"ignoreConfig"_s, tr("&Ignore the Config"), Request::IgnoreConfig);
    addRequest(menu, u"useTemplate"_s, tr("Use a Config as &Template…"), Request::UseTemplate);
    menu->addSeparator();
    addRequest(menu, u"targetFile"_s, tr("Target from a &Config…"), Request::TargetFromConfig);
    addRequest(menu, u"targetFolder"_s, tr("Target from a &Folder…"), Request::TargetFromFolder);
    addRequest(menu, u"targetRemote"_s, tr("Target from a &Remote Host…"), Request::TargetFromHost);
    addRequest(menu, u"targetHub"_s, tr("Target from the &Hub…"), Request::TargetFromHub);
    menu->addSeparator();
    addRequest(menu, u"rebuildIndex"_s, tr("Re&build the Index…"), Request::RebuildIndex);
    addRequest(menu, u"stripPrefix"_s, tr("Copy &Without the Wrappers…"), Request::StripPrefix);
}

void MainWindow::makeHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    addCommand(menu, u"manual"_s, tr("&Manual"), Qt::Key_F1, [this] { showSingleDialog<Manual>(this); });
    addCommand(menu, u"about"_s, tr("&About Shapewright"), {}, [this] {
        QMessageBox::about(this, tr("About Shapewright"),
                           tr("<h3>Shapewright %1</h3><p>An explorer for model checkpoints, under the MIT "
                              "licence. It uses Qt %2.</p>")
                               .arg(QString::fromUtf8(SHAPEWRIGHT_VERSION), QString::fromUtf8(qVersion())));
    });
}

} // namespace sw
