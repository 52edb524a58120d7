#include "widgets/shell/mainwindow.h"

#include "core/storage/hub/hubaddress.h"
#include "widgets/common/buttons.h"
#include "widgets/common/focusmark.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/words.h"
#include "widgets/shell/tabstrip.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFileInfo>
#include <QFontDatabase>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QThreadPool>
#include <QToolButton>

namespace sw {

namespace {

std::shared_ptr<const Services> makeServices(const Location& configFolder)
{
    // Qt lists the system's fonts for the first text that it measures. Another core can do that meanwhile.
    QThreadPool::globalInstance()->start([] { QFontDatabase::hasFamily({}); });
    return std::shared_ptr<const Services>(new Services{Catalogue::withUserEntries(configFolder),
                                                        Locator(LoginPrompts{.mayUseTerminal = false}),
                                                        configFolder / "checkpoints"});
}

QString droppedPath(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    if (urls.isEmpty())
        return {};
    const QString address = urls.front().toString(QUrl::FullyEncoded);
    return HubAddress::isMeantBy(address.toStdString()) ? address : urls.front().toLocalFile();
}

} // namespace

MainWindow::MainWindow(const Location& configFolder, std::unique_ptr<Prompts> prompts)
    : m_prompts(std::move(prompts)), m_preferences(QString::fromStdString((configFolder / "settings.ini").path())),
      m_services(makeServices(configFolder)), m_picker{*m_prompts, m_services->locator,
                                                       [this] { return m_preferences.recentPaths(); }},
      m_tabs(new TabStrip), m_stack(new QStackedWidget)
{
    applyTheme(m_preferences.theme());
    markKeyboardFocusIn(*this);
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    setMinimumSize(charactersWide(*this, 108), pageMargin() * 32);
    makeFileMenu();
    makeEditMenu();
    makeViewMenu();
    makeToolsMenu();
    makeHelpMenu();

    auto* add = new GlyphButton(Glyph::Plus, tr("New tab"));
    connect(add, &QToolButton::clicked, this, [this] { m_tabs->setCurrentIndex(m_stack->indexOf(&addTab())); });
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(rowOf({m_tabs, add, nullptr}));
    layout->addWidget(m_stack, 1);
    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::refresh);
    connect(m_tabs, &QTabBar::tabCloseRequested, this, &MainWindow::closeTab);
    addTab();

    if (!restoreGeometry(m_preferences.layout(u"window"_s))) {
        const QSize roomy(1440, 880);
        resize(roomy.boundedTo(screen()->availableSize()));
        if (size() != roomy)
            setWindowState(Qt::WindowMaximized);
    }
}

MainWindow::~MainWindow()
{
    // The tabs refer to members, which would otherwise go first.
    m_tabs->disconnect(this);
    for (int index = 0; index < m_stack->count(); ++index)
        tabAt(index).disconnect(this);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

DocumentTab& MainWindow::tabAt(int index) const
{
    return static_cast<DocumentTab&>(*m_stack->widget(index));
}

DocumentTab& MainWindow::addTab()
{
    auto* tab = new DocumentTab(m_services, m_preferences, m_picker, m_openActions);
    m_undo.addStack(&tab->document().undoStack());
    connect(tab, &DocumentTab::stateChanged, this, &MainWindow::refresh);
    connect(&tab->document(), &Document::openRequested, this, &MainWindow::openPath);
    connect(
        &tab->document(), &Document::opened, tab, [this, tab] { dropDuplicateOf(*tab); }, Qt::QueuedConnection);
    m_stack->addWidget(tab);
    m_tabs->addTab({});
    refresh();
    return *tab;
}

void MainWindow::restoreTabs()
{
    const QStringList paths = m_preferences.tabs();
    for (qsizetype index = 0; index < paths.size(); ++index)
        (index == 0 ? currentTab() : addTab()).openLater(paths[index], m_preferences.tabTitles().value(index));
    m_tabs->setCurrentIndex(m_preferences.currentTab());
    refresh();
}

void MainWindow::open(const OpenRequest& request)
{
    for (int index = 0; index < m_tabs->count() && !request.hasOptions(); ++index) {
        if (tabAt(index).document().isOpen() && tabAt(index).path().toStdString() == request.path)
            return m_tabs->setCurrentIndex(index);
    }
    DocumentTab& tab = currentTab().path().isEmpty() && !document().isOpen() ? currentTab() : addTab();
    tab.open(request);
    m_tabs->setCurrentIndex(m_stack->indexOf(&tab));
}

void MainWindow::dropDuplicateOf(DocumentTab& opened)
{
    const std::string weights = opened.document().analysis().checkpoint.absolutePath();
    for (int index = 0; index < m_tabs->count() && m_stack->indexOf(&opened) >= 0; ++index) {
        DocumentTab& other = tabAt(index);
        const bool isOpen = other.document().isOpen();
        if (&other == &opened ||
            (isOpen ? other.document().analysis().checkpoint.absolutePath() != weights : other.path() != opened.path()))
            continue;
        // The one that was open first may hold edits.
        if (isOpen && &opened == &currentTab())
            m_tabs->setCurrentIndex(index);
        return removeTab(isOpen ? opened : other);
    }
}

void MainWindow::closeTab(int index)
{
    DocumentTab& tab = tabAt(index);
    tab.prepareToClose(false, [this, &tab] { removeTab(tab); });
}

void MainWindow::removeTab(DocumentTab& tab)
{
    if (m_tabs->count() == 1)
        addTab();
    const int index = m_stack->indexOf(&tab);
    tab.disconnect(this);

    {
        const QSignalBlocker quiet(m_tabs);
        m_tabs->removeTab(index);
    }
    // Taken out of the stack, the tab that moves up would be shown, and so be opened, before the right one is chosen.
    m_stack->setCurrentIndex(m_tabs->currentIndex() + (m_tabs->currentIndex() >= index));
    m_stack->removeWidget(&tab);
    tab.deleteLater();
    refresh();
}

QString MainWindow::distinctTitleOf(const DocumentTab& tab) const
{
    QString title = tab.title();
    for (int index = 0; index < m_tabs->count() && !tab.path().isEmpty(); ++index) {
        if (&tabAt(index) == &tab || tabAt(index).title() != title)
            continue;
        // The nearest folder that the title does not name.
        QStringList parts = tab.path().split(u'/', Qt::SkipEmptyParts);
        parts.resize(parts.contains(title) ? parts.lastIndexOf(title) : std::max<qsizetype>(parts.size() - 1, 0));
        return parts.isEmpty() ? title : shown(parts.back().toStdString()) + u'/' + title;
    }
    return title;
}

void MainWindow::refresh()
{
    if (m_tabs->count() != m_stack->count())
        return;
    for (int index = 0; index < m_tabs->count(); ++index) {
        DocumentTab& tab = tabAt(index);
        const bool isModified = tab.document().isOpen() && tab.document().isModified();
        const QString text = distinctTitleOf(tab).replace(u'&', u"&&"_s) + (isModified ? u" •"_s : QString());
        if (m_tabs->tabText(index) != text)
            m_tabs->setTabText(index, text);
        m_tabs->setTabToolTip(index, plainTooltip((tab.path() + u'\n' + tab.document().jobStatus()).trimmed()));
    }
    DocumentTab& tab = currentTab();
    m_stack->setCurrentWidget(&tab);
    m_undo.setActiveStack(&tab.document().undoStack());
    for (const auto& [action, holds] : std::as_const(m_conditions))
        action->setEnabled(holds());
    const bool isOpen = tab.document().isOpen();
    const bool isRemote = isOpen && tab.document().analysis().checkpoint.folder.traits().usesNetwork;
    setWindowTitle(isOpen ? QString(isRemote ? tab.path() : tab.title()).replace(u"[*]"_s, u"[*][*]"_s) +
                                u"[*] — Shapewright"_s
                          : u"Shapewright[*]"_s);
    setWindowModified(isOpen && tab.document().isModified());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QStringList paths;
    QStringList titles;
    int current = 0;
    for (int index = 0; index < m_tabs->count(); ++index) {
        DocumentTab& tab = tabAt(index);

        // An answer that comes only after an export finds the window still open, and the user quits again.
        const auto allow = std::make_shared<bool>(false);
        tab.prepareToClose(true, [allow] { *allow = true; });
        if (!*allow) {
            m_tabs->setCurrentIndex(index);
            return event->ignore();
        }
        current = index == m_tabs->currentIndex() ? static_cast<int>(paths.size()) : current;
        if (!tab.path().isEmpty()) {
            paths.append(tab.path());
            titles.append(tab.title());
        }
    }
    m_preferences.setTabs(paths, titles, current);
    m_preferences.setLayout(u"window"_s, saveGeometry());
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedPath(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QString path = droppedPath(*event);

    event->acceptProposedAction();
    // A prompt must not open while the source of the drag still waits for its answer.
    QMetaObject::invokeMethod(
        this, [this, path] { currentTab().drop(path); }, Qt::QueuedConnection);
}

} // namespace sw
