#include "widgets/shell/mainwindow.h"

#include "core/storage/example/examplestorage.h"
#include "widgets/common/words.h"
#include "widgets/shell/workspace.h"
#include "widgets/values/comparedialog.h"
#include "widgets/values/singledialog.h"
#include "widgets/values/verifydialog.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>

namespace sw {

QAction* MainWindow::addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                                const std::function<void()>& run)
{
    QAction* action = menu->addAction(text, keys, this, run);
    action->setObjectName(name);
    return action;
}

QAction* MainWindow::whenOpen(QAction* action, std::function<bool()> applies)
{
    action->setEnabled(false);
    connect(&m_document, &Document::changed, action, [this, action, applies = std::move(applies)] {
        action->setEnabled(m_document.isOpen() && (!applies || applies()));
    });
    return action;
}

QList<QAction*> MainWindow::makeFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const auto openAs = [this](Prompts::PathKind kind) {
        return [this, kind] { pick(kind, tr("Open a checkpoint"), [this](const QString& path) { openPath(path); }); };
    };
    QList<QAction*> openActions = {
        addCommand(menu, "open", tr("&Open…"), QKeySequence::Open, openAs(Prompts::PathKind::Weights)),
        addCommand(menu, "openFolder", tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                   openAs(Prompts::PathKind::Folder)),
        addCommand(menu, "openRemote", tr("Open Re&mote…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                   [this] {
                       pickRemote(Prompts::PathKind::Weights, tr("Open a checkpoint"),
                                  [this](const QString& path) { openPath(path); });
                   }),
        addCommand(menu, "openExample", tr("Open E&xample"), {}, [this] { open({std::string(kExamplePath)}); }),
    };
    openActions.back()->setToolTip(tr("The tensor list of z-lab/Qwen3.6-27B-DFlash, with no weights"));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : m_preferences.recentPaths())
            recent->addAction(shown(path.toStdString()).replace(u'&', u"&&"_s), this, [this, path] { openPath(path); });
        recent->setEnabled(!recent->isEmpty());
        recent->addSeparator();
        recent->addAction(tr("&Clear"), this, [this] { m_preferences.clearRecentPaths(); });
    });
    whenOpen(addCommand(menu, "reload", tr("Re&load"), Qt::Key_F5, [this] { m_loader.reload(); }));

    menu->addSeparator();
    const auto hasFields = [this] { return !m_document.resolution().fields.empty(); };
    m_export =
        whenOpen(addCommand(menu, "export", tr("&Export config.json…"), {}, [this] { showExport(false); }), hasFields);
    m_export->setShortcuts({Qt::CTRL | Qt::Key_S, Qt::CTRL | Qt::Key_E});
    whenOpen(
        addCommand(menu, "exportBundle", tr("Export &Bundle…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                   [this] { showExport(true); }),
        [this, hasFields] { return hasFields() && !m_document.analysis().checkpoint.folder.traits().hasOnlyHeaders; });

    menu->addSeparator();
    whenOpen(addCommand(menu, "close", tr("&Close"), Qt::CTRL | Qt::Key_W,
                        [this] { protectEdits([this] { m_document.close(); }); }));
    addCommand(menu, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
    return openActions;
}

void MainWindow::makeEditMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_document.undoStack().createUndoAction(this, tr("&Undo"));
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = m_document.undoStack().createRedoAction(this, tr("&Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    whenOpen(addCommand(menu, "resetAll", tr("Reset &All Fields"), {},
                        [this] {
                            m_document.change(tr("Reset all fields"), [](Choices& choices) { choices.edits.clear(); });
                        }),
             [this] { return !m_document.choices().edits.empty(); });

    menu->addSeparator();
    const auto copyConfig = [this] {
        const Findings refusals = exportRefusals(m_document.snapshot().source());
        if (refusals.empty())
            QGuiApplication::clipboard()->setText(
                QString::fromStdString(configText(m_document.snapshot().source()).value_or("")));
        else
            emit m_document.problemMet(refusals.front());
    };
    whenOpen(addCommand(menu, "copyConfig", tr("&Copy config.json"), {}, copyConfig),
             [this] { return m_export->isEnabled(); });
    whenOpen(
        addCommand(menu, "find", tr("&Filter Tensors"), QKeySequence::Find, [this] { m_workspace->focusFilter(); }));
}

void MainWindow::makeViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    auto* themes = new QActionGroup(this);
    const auto addTheme = [&](const char* name, const QString& text, Theme theme) {
        QAction* action = themes->addAction(addCommand(menu, name, text, {}, [this, theme] {
            m_preferences.setTheme(theme);
            applyTheme(theme);
        }));
        action->setCheckable(true);
        action->setChecked(m_preferences.theme() == theme);
    };
    addTheme("themeSystem", tr("&System Theme"), Theme::System);
    addTheme("themeLight", tr("&Light Theme"), Theme::Light);
    addTheme("themeDark", tr("&Dark Theme"), Theme::Dark);
    m_language.addMenu(menu, m_messages);
    menu->addSeparator();
    int digit = Qt::Key_1;
    for (const auto& [pane, text] :
         {std::pair("tensorTree", tr("&Tensors")), std::pair("inferred", tr("&Inferred Config")),
          std::pair("parameters", tr("&Parameters")), std::pair("launch", tr("L&aunch")),
          std::pair("findings", tr("&Findings"))}) {
        const QString name = QString::fromUtf8(pane);
        whenOpen(menu->addAction(text, Qt::CTRL | static_cast<Qt::Key>(digit++), this,
                                 [this, name] { m_workspace->focusPane(name); }));
    }
    menu->addSeparator();
    whenOpen(addCommand(menu, "resetLayout", tr("&Reset Layout"), {}, [this] { m_workspace->resetLayout(); }));
}

void MainWindow::makeToolsMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Tools"));
    const auto hasFields = [this] { return m_export->isEnabled(); };
    const auto isDrafter = [this, hasFields] { return hasFields() && m_document.analysis().identity().isDrafter; };
    const auto auditConfig = [this] {
        pickBesideWeights(Prompts::PathKind::Config, tr("Choose the config to audit"),
                          [this](const QString& path) { m_loader.loadConfig(path); });
    };
    const auto ignoreConfig = [this] {
        m_document.change(tr("Ignore the config"), [](Choices& choices) { choices.useConfig(ConfigSource::None); });
    };
    menu->addAction(m_workspace->inspectAction());
    whenOpen(addCommand(menu, "verify", tr("&Verify Weights…"), Qt::CTRL | Qt::SHIFT | Qt::Key_V,
                        [this] { showSingleDialog<VerifyDialog>(this, m_document); }),
             [this] { return !m_document.analysis().checkpoint.folder.traits().hasOnlyHeaders; });
    whenOpen(addCommand(menu, "compare", tr("Com&pare With…"), Qt::CTRL | Qt::Key_D,
                        [this] { showSingleDialog<CompareDialog>(this, m_document, *m_prompts); }));
    menu->addSeparator();
    whenOpen(addCommand(menu, "openConfig", tr("&Audit a Config…"), {}, auditConfig), hasFields);
    whenOpen(addCommand(menu, "openRemoteConfig", tr("Audit a R&emote Config…"), {},
                        [this] {
                            pickRemote(Prompts::PathKind::Config, tr("Choose the config to audit"),
                                       [this](const QString& path) { m_loader.loadConfig(path); });
                        }),
             hasFields);
    whenOpen(addCommand(menu, "ignoreConfig", tr("&Ignore the Config"), {}, ignoreConfig),
             [this] { return m_document.context().config() || m_document.context().configProblem(); });
    whenOpen(addCommand(menu, "useTemplate", tr("Use a Config as &Template…"), {}, [this] { pickTemplate(); }),
             isDrafter);
    menu->addSeparator();
    whenOpen(addCommand(menu, "targetFile", tr("Target from a &Config…"), {},
                        [this] { pickTarget(Prompts::PathKind::Config); }),
             isDrafter);
    whenOpen(addCommand(menu, "targetFolder", tr("Target from a &Folder…"), {},
                        [this] { pickTarget(Prompts::PathKind::Folder); }),
             isDrafter);
    whenOpen(addCommand(menu, "targetRemote", tr("Target from a &Remote Host…"), {},
                        [this] {
                            pickRemote(Prompts::PathKind::Config, tr("Choose the target model"),
                                       [this](const QString& path) { m_loader.loadTarget(path); });
                        }),
             isDrafter);
    menu->addSeparator();
    const auto addRepair = [&](const char* name, const QString& text, RepairDialog::Repair repair) {
        whenOpen(addCommand(menu, name, text, {}, [this, repair] { showRepair(repair); }),
                 [this, repair] { return RepairDialog::applies(repair, m_document.analysis()); });
    };
    addRepair("rebuildIndex", tr("Re&build the Index…"), RepairDialog::Repair::Index);
    addRepair("stripPrefix", tr("Copy &Without the Wrappers…"), RepairDialog::Repair::Prefix);
}

void MainWindow::makeHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    addCommand(menu, "origins", tr("What the &Origins Mean"), QKeySequence::HelpContents, [this] {
        QString rows;
        for (const OriginInfo& row : std::vector(origins().rbegin(), origins().rend()))
            rows +=
                u"<tr><td><b>%1</b>&nbsp;&nbsp;</td><td>%2</td></tr>"_s.arg(escaped(row.label), escaped(row.meaning));
        QMessageBox::information(this, tr("Origins"),
                                 tr("<p>Every value says how it is known. An origin outranks those below it.</p>") +
                                     u"<table>%1</table>"_s.arg(rows));
    });
    addCommand(menu, "about", tr("&About Shapewright"), {}, [this] {
        QMessageBox::about(this, tr("About Shapewright"),
                           tr("<h3>Shapewright %1</h3><p>An explorer for safetensors checkpoints, under the MIT "
                              "licence. It uses Qt %2.</p>")
                               .arg(QString::fromUtf8(SHAPEWRIGHT_VERSION), QString::fromUtf8(qVersion())));
    });
}

} // namespace sw
