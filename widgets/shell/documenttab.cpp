#include "widgets/shell/documenttab.h"

#include "core/storage/hub/hubaddress.h"
#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/messagebar.h"
#include "widgets/common/surface.h"
#include "widgets/common/words.h"
#include "widgets/document/memory.h"
#include "widgets/export/exportdialog.h"
#include "widgets/remote/pathpicker.h"
#include "widgets/repair/cachedmodellist.h"
#include "widgets/shell/loadingpage.h"
#include "widgets/shell/preferences.h"
#include "widgets/shell/targetbox.h"
#include "widgets/shell/welcomepage.h"
#include "widgets/shell/workspace.h"

#include <QAction>
#include <QEvent>
#include <QFileInfo>
#include <QPushButton>
#include <QStackedWidget>

namespace sw {

DocumentTab::DocumentTab(std::shared_ptr<const Services> services, Preferences& preferences, const PathPicker& picker,
                         QList<QAction*> openActions)
    : m_preferences(preferences), m_picker(picker), m_openActions(std::move(openActions)),
      m_document(std::move(services)), m_loader(m_document), m_watcher(m_document), m_measurements(m_document),
      m_stack(new QStackedWidget), m_messages(new MessageBar(this)), m_loading(new LoadingPage(m_loader.runner()))
{
    m_stack->addWidget(new Surface);
    m_stack->addWidget(m_loading);
    setLayout(rowOf({m_stack}));
    layout()->setContentsMargins({});
    m_messages->setObjectName("messages");
    m_messages->installEventFilter(this);
    m_keepSoon.setSingleShot(true);
    m_keepSoon.setInterval(std::chrono::seconds(1));
    connect(&m_keepSoon, &QTimer::timeout, this, &DocumentTab::keepChoices);
    connectDocument();
}

DocumentTab::~DocumentTab()
{
    // The views refer to members, which would otherwise go first.
    m_document.disconnect(this);
    m_measurements.disconnect(this);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete m_stack;
}

void DocumentTab::connectDocument()
{
    connect(&m_loader, &Loader::started, this, [this](const QString& path) {
        m_messages->hide();
        m_loading->setPath(path);
    });
    // The loading page comes with the first tick of progress, so that a quick load does not flash it.
    connect(&m_loader.runner(), &TaskRunner::progressed, this, [this] { m_stack->setCurrentWidget(m_loading); });
    // Queued, so that a checkpoint that has just been read is there by then.
    connect(&m_loader.runner(), &TaskRunner::runningChanged, this, &DocumentTab::showResting, Qt::QueuedConnection);
    connect(&m_loader, &Loader::restored, this, &DocumentTab::showRestored);
    connect(&m_document, &Document::opened, this, &DocumentTab::showDocument);
    connect(&m_document, &Document::problemMet, m_messages, &MessageBar::showFinding);
    connect(&m_document, &Document::requested, this, &DocumentTab::meet);
    connect(&m_document, &Document::tensorSelected, this, &DocumentTab::stateChanged);
    connect(&m_document, &Document::jobStatusChanged, this, &DocumentTab::stateChanged);
    connect(&m_document, &Document::changed, this, &DocumentTab::followChoices);
    // It tells of every change to the document too.
    connect(&m_measurements, &Measurements::changed, this, [this] {
        m_keepSoon.start();
        emit stateChanged();
    });
    connect(&m_watcher, &FileWatcher::fileChanged, this, [this](const QString& name) {
        m_messages->showOffer(tr("%1 has changed on disk. Reloading keeps your edits.").arg(name), tr("Reload"),
                              [this] { meet(Request::Reload); });
    });
}

void DocumentTab::followChoices()
{
    if (std::exchange(m_engine, m_document.choices().engine) != m_document.choices().engine)
        m_preferences.setEngine(m_engine);
    const Resolution& resolution = m_document.resolution();
    const std::string before =
        std::exchange(m_identifiedAs, resolution.isIdentified ? resolution.candidates.front() : "");
    if (!before.empty() && m_identifiedAs.empty() && m_document.context().knownAs().empty() &&
        !m_document.choices().templateConfig) {
        m_messages->showOffer(
            tr("With that change this cannot be %1, so its config is no longer checked against the published one.")
                .arg(shown(before)),
            tr("Undo"), [this] { m_document.undoStack().undo(); });
    }
}

QString DocumentTab::title() const
{
    if (!m_document.isOpen())
        return m_path.isEmpty() ? tr("Start") : !m_lastTitle.isEmpty() ? m_lastTitle : QFileInfo(m_path).fileName();
    const Checkpoint& checkpoint = m_document.analysis().checkpoint;
    return checkpoint.folder.traits().hasOnlyHeaders ? tr("%1 (example)").arg(shown(checkpoint.title()))
                                                     : shown(checkpoint.title());
}

void DocumentTab::open(const OpenRequest& request)
{
    const QString path = QString::fromStdString(request.path);
    // A bare Hub name stays as it is, since it is no path from the working folder.
    const bool isName = HubAddress::ofBareName(request.path) && !QFileInfo::exists(path);
    m_path = m_picker.locator.traitsOf(request.path).isLocal && !path.startsWith(u'~') && !isName
                 ? QFileInfo(path).absoluteFilePath()
                 : path;
    m_waitsToOpen = false;
    m_hasOptions = request.hasOptions();
    m_loader.open(request, m_preferences.engine());
    emit stateChanged();
}

void DocumentTab::openLater(const QString& path, const QString& title)
{
    m_lastTitle = title;
    m_path = path;
    m_waitsToOpen = true;
    if (!m_picker.locator.needsLogin(path.toStdString()))
        return;
    auto* button = new PrimaryButton(tr("Connect and Open"));
    button->setObjectName("reconnect");
    connect(button, &QPushButton::clicked, this, [this] { open({m_path.toStdString()}); });
    m_stack->setCurrentIndex(
        m_stack->addWidget(new EmptyState(Glyph::OpenElsewhere, tr("This is on another machine"), path, {button})));
}

void DocumentTab::drop(const QString& path)
{
    if (m_document.isOpen() && path.endsWith(u".json") && !path.contains(u".index."))
        m_loader.loadDroppedConfig(path);
    else
        emit m_document.openRequested(path);
}

void DocumentTab::showPage(Page page)
{
    m_workspace->showPage(page);
}

void DocumentTab::showEvent(QShowEvent* event)
{
    if (m_waitsToOpen && m_stack->currentIndex() == 0)
        open({m_path.toStdString()});
    showResting();
    QWidget::showEvent(event);
}

void DocumentTab::showResting()
{
    if (m_loader.runner().isRunning() || m_waitsToOpen)
        return;
    if (m_workspace)
        return m_stack->setCurrentWidget(m_workspace);
    if (!m_welcome) {
        m_welcome = new WelcomePage(m_preferences, m_openActions);
        auto* cached = new CachedModelList(hubCacheFolder());
        m_welcome->addSection(cached);
        connect(cached, &CachedModelList::openRequested, &m_document, &Document::openRequested);
        connect(m_welcome, &WelcomePage::openRequested, &m_document, &Document::openRequested);
        m_stack->addWidget(m_welcome);
    }
    m_path.clear();
    m_lastTitle.clear();
    m_stack->setCurrentWidget(m_welcome);
    if (isVisible())
        m_welcome->setFocus();
    emit stateChanged();
}

void DocumentTab::showDocument()
{
    const std::optional<Page> before = m_workspace ? std::optional(m_workspace->currentPage()) : std::nullopt;
    m_engine = m_document.choices().engine;
    m_identifiedAs.clear();
    delete m_workspace;
    m_workspace = new Workspace(m_document, m_measurements, m_picker);
    if (TargetBox* target = m_workspace->targetBox())
        connect(target, &TargetBox::pathChosen, &m_loader, &Loader::loadTarget);
    m_messages->hide();
    m_stack->addWidget(m_workspace);
    m_workspace->showPage(before.value_or(m_workspace->firstPage()));
    m_stack->setCurrentWidget(m_workspace);
    m_workspace->focusNextStep();
    if (!m_document.analysis().checkpoint.folder.traits().hasOnlyHeaders && !m_path.isEmpty())
        m_preferences.addRecentPath(m_path);
}

void DocumentTab::showRestored(const Loaded& loaded)
{
    m_measurements.restore(loaded.recording, valueAt(loaded.memory, "measuring"));

    m_kept = m_hasOptions ? Json() : memoryOf(m_document, m_measurements);
    if (!loaded.notices.empty())
        m_messages->showFinding(loaded.notices.front());
    else if (m_document.isModified())
        m_messages->showSuccess(tr("Your edits from last time are back. They have not been exported yet."));
}

bool DocumentTab::keepChoices()
{
    m_keepSoon.stop();
    if (!m_document.isOpen())
        return true;
    const Json memory = memoryOf(m_document, m_measurements);
    if (memory == m_kept)
        return true;
    const Result<void> kept = remember(m_document, memory);
    if (kept)
        m_kept = memory;
    else if (!m_messages->isVisible())
        m_messages->showFinding(Finding::warning(
            kept.error().code, sentences({say("Your choices cannot be kept for next time."), kept.error().message}),
            kept.error().remedy));
    return kept.has_value();
}

void DocumentTab::prepareToClose(bool isQuitting, const std::function<void()>& proceed)
{
    if (!m_document.jobStatus().isEmpty() && !m_picker.prompts.askToStopJob(this, title()))
        return;
    const bool isKept = keepChoices();
    const bool mustAsk = m_document.isOpen() && m_document.isModified() && !(isQuitting && isKept);
    switch (mustAsk ? m_picker.prompts.askAboutEdits(this, title(), isKept) : Prompts::Unsaved::Keep) {
    case Prompts::Unsaved::Discard:
        m_document.discardEdits();
        keepChoices();
        [[fallthrough]];
    case Prompts::Unsaved::Keep: proceed(); break;
    case Prompts::Unsaved::Export:
        connect(
            showExport(false), &QDialog::accepted, this,
            [this, proceed] {
                keepChoices();
                proceed();
            },
            Qt::QueuedConnection);
        break;
    case Prompts::Unsaved::Cancel: break;
    }
}

void DocumentTab::resizeEvent(QResizeEvent* /*event*/)
{
    placeMessages();
}

bool DocumentTab::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::LayoutRequest)
        placeMessages();
    return QWidget::eventFilter(watched, event);
}

void DocumentTab::placeMessages()
{
    // It floats, since a message in the layout would move every control from under the pointer.
    const int wide = std::min(width() - 4 * pageMargin(), charactersWide(*this, 110));
    const int high = m_messages->heightForWidth(wide);
    m_messages->setGeometry((width() - wide) / 2, m_workspace ? height() - high - 5 * pageMargin() / 2 : pageMargin(),
                            wide, high);
    m_messages->raise();
}

} // namespace sw
