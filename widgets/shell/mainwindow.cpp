#include "widgets/shell/mainwindow.h"

#include "core/storage/local/localstorage.h"
#include "widgets/common/focusmark.h"
#include "widgets/common/icons.h"
#include "widgets/common/messagebar.h"
#include "widgets/common/words.h"
#include "widgets/export/exportdialog.h"
#include "widgets/remote/remotebrowser.h"
#include "widgets/repair/cachedmodellist.h"
#include "widgets/shell/loadingpage.h"
#include "widgets/shell/welcomepage.h"
#include "widgets/shell/workspace.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QFontDatabase>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QThreadPool>

namespace sw {

namespace {

std::shared_ptr<const Services> makeServices(const Location& configFolder)
{
    // Qt lists the system's fonts for the first text that it measures. Another core can do that meanwhile.
    QThreadPool::globalInstance()->start([] { QFontDatabase::hasFamily({}); });
    return std::shared_ptr<const Services>(
        new Services{Catalogue::withUserEntries(configFolder), Locator(LoginPrompts{.mayUseTerminal = false})});
}

QString droppedPath(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.isEmpty() ? QString() : urls.front().toLocalFile();
}

} // namespace

MainWindow::MainWindow(const Location& configFolder, std::unique_ptr<Prompts> prompts)
    : m_prompts(std::move(prompts)), m_preferences(QString::fromStdString((configFolder / "settings.ini").path())),
      m_document(makeServices(configFolder)), m_loader(m_document), m_watcher(m_document), m_messages(new MessageBar),
      m_pages(new QStackedWidget)
{
    applyTheme(m_preferences.theme());
    markKeyboardFocusIn(*this);
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);

    m_welcome = new WelcomePage(m_preferences, makeFileMenu());
    auto* cached = new CachedModelList(hubCacheFolder());
    connect(cached, &CachedModelList::openRequested, this, &MainWindow::openPath);
    m_welcome->addSection(cached);
    m_loading = new LoadingPage(m_loader.runner());
    m_workspace = new Workspace(m_document, m_export);
    makeEditMenu();
    makeViewMenu();
    makeToolsMenu();
    makeHelpMenu();
    for (QWidget* page : QWidgetList{m_welcome, m_loading, m_workspace})
        m_pages->addWidget(page);
    m_messages->setObjectName("messages");
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(6, 4, 6, 6);
    layout->addWidget(m_messages);
    layout->addWidget(m_pages, 1);

    connectDocument();
    if (!restoreGeometry(m_preferences.layout(u"window"_s))) {
        const QSize roomy(1560, 920);
        resize(roomy.boundedTo(screen()->availableSize()));
        if (size() != roomy)
            setWindowState(Qt::WindowMaximized);
    }
    m_workspace->restoreLayout(m_preferences);
    showDocument();
}

MainWindow::~MainWindow()
{
    // The views refer to members, which would otherwise go first.
    m_document.undoStack().disconnect();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::connectDocument()
{
    connect(m_welcome, &WelcomePage::openRequested, this, &MainWindow::openPath);
    connect(m_workspace, &Workspace::openRequested, this, &MainWindow::openPath);
    connect(m_workspace, &Workspace::targetFileRequested, this, [this] { pickTarget(Prompts::PathKind::Config); });
    connect(m_workspace, &Workspace::targetFolderRequested, this, [this] { pickTarget(Prompts::PathKind::Folder); });
    connect(m_workspace, &Workspace::templateRequested, this, &MainWindow::pickTemplate);
    connect(m_workspace, &Workspace::repairRequested, this,
            [this](bool ofIndex) { showRepair(ofIndex ? RepairDialog::Repair::Index : RepairDialog::Repair::Prefix); });

    connect(&m_loader, &Loader::started, this, [this](const QString& path) {
        m_messages->hide();
        m_loading->setPath(path);
    });
    // The loading page comes with the first tick of progress, so that a quick load does not flash it.
    connect(&m_loader.runner(), &TaskRunner::progressed, this, [this] { showPage(m_loading); });
    connect(&m_loader.runner(), &TaskRunner::runningChanged, this,
            [this] { showPage(m_document.isOpen() ? static_cast<QWidget*>(m_workspace) : m_welcome); });
    connect(&m_document, &Document::opened, this, &MainWindow::showDocument);
    connect(&m_document, &Document::problemMet, m_messages, &MessageBar::showFinding);
    connect(&m_document.undoStack(), &QUndoStack::cleanChanged, this,
            [this](bool isClean) { setWindowModified(!isClean); });
    connect(&m_watcher, &FileWatcher::fileChanged, this, [this](const QString& name) {
        m_messages->showOffer(tr("%1 has changed on disk. Reloading keeps your edits.").arg(name), tr("Reload"),
                              [this] { m_loader.reload(); });
    });
}

void MainWindow::open(const OpenRequest& request)
{
    protectEdits([this, request] { m_loader.open(request); });
}

void MainWindow::pick(Prompts::PathKind kind, const QString& title, const std::function<void(const QString&)>& use)
{
    const QFileInfo last(m_preferences.recentPaths().value(0));
    if (const QString path = m_prompts->askPath(this, kind, title, last.exists() ? last.path() : QString());
        !path.isEmpty())
        use(path);
}

void MainWindow::pickRemote(Prompts::PathKind kind, const QString& title,
                            const std::function<void(const QString&)>& use)
{
    const QStringList recent = m_preferences.recentPaths();
    const auto last = std::ranges::find_if(recent, [this](const QString& path) {
        return m_document.services()->locator.traitsOf(path.toStdString()).usesNetwork;
    });
    askRemotePath(this, *m_prompts, m_document.services()->locator, kind, title,
                  last == recent.end() ? QString() : *last, use);
}

void MainWindow::pickBesideWeights(Prompts::PathKind kind, const QString& title,
                                   const std::function<void(const QString&)>& use)
{
    m_document.analysis().checkpoint.folder.traits().usesNetwork ? pickRemote(kind, title, use)
                                                                 : pick(kind, title, use);
}

void MainWindow::pickTarget(Prompts::PathKind kind)
{
    pickBesideWeights(kind, tr("Choose the target model"), [this](const QString& path) { m_loader.loadTarget(path); });
}

void MainWindow::pickTemplate()
{
    pickBesideWeights(Prompts::PathKind::Config, tr("Choose another drafter's config"),
                      [this](const QString& path) { m_loader.loadTemplate(path); });
}

void MainWindow::protectEdits(const std::function<void()>& proceed)
{
    const bool hasEdits = m_document.isOpen() && m_document.isModified() && m_export->isEnabled();
    switch (hasEdits ? m_prompts->askAboutEdits(this, shown(m_document.analysis().checkpoint.title()))
                     : Prompts::Unsaved::Discard) {
    case Prompts::Unsaved::Discard: proceed(); break;
    case Prompts::Unsaved::Export: connect(showExport(false), &QDialog::accepted, this, proceed); break;
    case Prompts::Unsaved::Cancel: break;
    }
}

ExportDialog* MainWindow::showExport(bool asBundle)
{
    auto* dialog = new ExportDialog(m_document, *m_prompts, asBundle, this);
    // Our own write is no change to warn of, so the warnings wait until the dialog closes.
    m_watcher.pause();
    connect(dialog, &ExportDialog::exported, m_messages, &MessageBar::showSuccess);
    connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
        m_watcher.resume(result == QDialog::Accepted);
        dialog->deleteLater();
    });
    dialog->open();
    return dialog;
}

void MainWindow::showRepair(RepairDialog::Repair repair)
{
    auto* dialog = new RepairDialog(repair, m_document, *m_prompts, this);
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    connect(dialog, &RepairDialog::repaired, this, [this](const QString& message, const QString& folder) {
        if (!folder.isEmpty())
            return m_messages->showOffer(
                message, tr("Open the Copy"), [this, folder] { openPath(folder); }, std::nullopt);
        m_watcher.rewatch();
        connect(
            &m_document, &Document::opened, m_messages, [this, message] { m_messages->showSuccess(message); },
            Qt::SingleShotConnection);
        m_loader.reload();
    });
    dialog->open();
}

void MainWindow::showPage(QWidget* page)
{
    if (m_pages->currentWidget() == page && focusWidget())
        return;
    m_pages->setCurrentWidget(page);
    // Above the workspace, a message would move every control from under the pointer.
    auto* layout = static_cast<QBoxLayout*>(centralWidget()->layout());
    layout->removeWidget(m_messages);
    layout->insertWidget(page == m_workspace ? 1 : 0, m_messages);
    if (page == m_workspace)
        m_workspace->focusFilter();
    else
        page->setFocus();
}

void MainWindow::showDocument()
{
    m_messages->hide();
    if (!m_document.isOpen()) {
        setWindowTitle(u"Shapewright[*]"_s);
        return showPage(m_welcome);
    }
    const Checkpoint& checkpoint = m_document.analysis().checkpoint;
    const bool isRemote = checkpoint.folder.traits().usesNetwork;
    const QString name = shown(isRemote ? checkpoint.source.text() : checkpoint.title()).replace(u"[*]"_s, u"[*][*]"_s);
    setWindowTitle((checkpoint.folder.traits().hasOnlyHeaders ? tr("%1 (example)").arg(name) : name) +
                   u"[*] — Shapewright"_s);
    const QString path = QString::fromStdString(m_document.path());
    if (!checkpoint.folder.traits().hasOnlyHeaders)
        m_preferences.addRecentPath(checkpoint.source.traits().isLocal ? QFileInfo(path).absoluteFilePath() : path);
    showPage(m_workspace);
    if (std::ranges::any_of(checkpoint.findings, isDamage))
        m_messages->showFinding(Finding::error(
            Code::DamagedWeights, say("This checkpoint's files are damaged, and what is shown may be incomplete."),
            say("See the findings.")));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!m_mayClose) {
        protectEdits([this] {
            m_mayClose = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    }
    event->setAccepted(m_mayClose);
    if (m_mayClose) {
        m_preferences.setLayout(u"window"_s, saveGeometry());
        m_workspace->saveLayout(m_preferences);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedPath(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QString path = droppedPath(*event);
    const bool isConfig = m_document.isOpen() && path.endsWith(u".json") && !path.contains(u".index.");
    event->acceptProposedAction();
    // A prompt must not open while the source of the drag still waits for its answer.
    QMetaObject::invokeMethod(
        this, [this, path, isConfig] { isConfig ? m_loader.loadDroppedConfig(path) : openPath(path); },
        Qt::QueuedConnection);
}

} // namespace sw
