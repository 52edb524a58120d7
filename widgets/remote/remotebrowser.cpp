#include "widgets/remote/remotebrowser.h"

#include "core/base/strings.h"
#include "core/storage/fileerrors.h"
#include "core/storage/local/localstorage.h"
#include "core/storage/ssh/address.h"
#include "widgets/common/labels.h"
#include "widgets/common/messagebar.h"
#include "widgets/common/words.h"
#include "widgets/remote/foldermodel.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QGridLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

namespace sw {

struct RemoteBrowser::Visit {
    Location location;
    FileKind kind = FileKind::Missing;
    /// Only for a folder that is to be shown.
    std::optional<std::vector<FileInfo>> entries;
};

RemoteBrowser::RemoteBrowser(Locator locator, Prompts::PathKind kind, const QString& start, QWidget* parent)
    : QDialog(parent), m_locator(std::move(locator)), m_kind(kind), m_host(new QComboBox), m_connect(new QPushButton),
      m_path(new QLineEdit), m_up(new QPushButton(tr("&Up"))), m_messages(new MessageBar),
      m_model(new FolderModel(this)), m_view(new QTreeView), m_status(makeHint()),
      m_choose(new QPushButton(kind == Prompts::PathKind::Weights ? tr("&Open") : tr("Ch&oose")))
{
    m_host->setEditable(true);
    m_host->setInsertPolicy(QComboBox::NoInsert);
    // It would turn gpu1 into gpu10 under the user's hands.
    m_host->setCompleter(nullptr);
    for (const std::string& name : configuredSshHosts(localFile(QDir::homePath().toStdString())))
        m_host->addItem(QString::fromStdString(name));
    layOut();
    const std::string startPath = start.toStdString();
    if (const auto remote = parseRemotePath(startPath); remote && m_locator.traitsOf(startPath).isOnAnotherHost) {
        m_host->setEditText(QString::fromStdString(remote->host.text()));
        m_path->setText(QString::fromStdString(remote->path));
        if (!m_locator.needsLogin(startPath))
            visit(startPath, Aim::Approach);
    }
    connectControls();
    refresh();
    m_host->setFocus();
    m_host->lineEdit()->selectAll();
    resize(charactersWide(*this, 100), fontMetrics().height() * 30);
}

void RemoteBrowser::layOut()
{
    setObjectName("remoteBrowser");
    m_host->setObjectName("host");
    m_host->lineEdit()->setPlaceholderText(tr("A host of your SSH config, or user@host:port"));
    m_connect->setObjectName("connect");
    m_path->setObjectName("path");
    m_path->setPlaceholderText(tr("Your home folder"));
    m_up->setObjectName("up");
    m_messages->setObjectName("remoteMessages");
    m_choose->setObjectName("choose");
    m_view->setObjectName("entries");
    m_view->setAccessibleName(tr("Files on the host"));
    m_view->setModel(m_model);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    m_view->setTextElideMode(Qt::ElideMiddle);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(FolderModel::Name, QHeaderView::Stretch);
    m_view->setColumnWidth(FolderModel::Size, charactersWide(*this, 14));
    m_view->setColumnWidth(FolderModel::Modified, charactersWide(*this, 26));

    auto* fields = new QGridLayout;
    const auto addRow = [&](int row, const QString& text, QWidget* field, QWidget* button) {
        auto* label = new QLabel(text);
        label->setBuddy(field);
        fields->addWidget(label, row, 0);
        fields->addWidget(field, row, 1);
        fields->addWidget(button, row, 2);
    };
    addRow(0, tr("&Host"), m_host, m_connect);
    addRow(1, tr("&Path"), m_path, m_up);
    fields->setColumnStretch(1, 1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_choose, QDialogButtonBox::AcceptRole);
    QPushButton* local = buttons->addButton(tr("This Co&mputer…"), QDialogButtonBox::ResetRole);
    local->setObjectName("local");
    connect(buttons, &QDialogButtonBox::rejected, this, &RemoteBrowser::reject);
    connect(local, &QPushButton::clicked, this, [this] {
        emit localWanted();
        reject();
    });
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(fields);
    layout->addWidget(m_messages);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_status);
    layout->addWidget(buttons);
}

void RemoteBrowser::connectControls()
{
    connect(m_host, &QComboBox::editTextChanged, this, [this] {
        m_tasks.cancel();
        if (!m_path->isModified())
            m_path->clear();
        showFolder({});
    });
    connect(m_connect, &QPushButton::clicked, this,
            [this] { m_tasks.isRunning() ? m_tasks.cancel() : visitTyped(Aim::Approach); });
    connect(m_path, &QLineEdit::textEdited, this, [this] {
        m_view->clearSelection();
        refresh();
    });
    connect(m_up, &QPushButton::clicked, this, [this] { visit(m_folder.parent().text(), Aim::Approach); });
    m_view->addAction(tr("Up"), {Qt::Key_Backspace}, m_up, &QPushButton::click)->setShortcutContext(Qt::WidgetShortcut);
    connect(m_view, &QTreeView::activated, this,
            [this](const QModelIndex& index) { visit((m_folder / m_model->entry(index).name).text(), Aim::Enter); });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RemoteBrowser::refresh);
    connect(m_choose, &QPushButton::clicked, this, &RemoteBrowser::chooseCurrent);
    connect(&m_tasks, &TaskRunner::runningChanged, this, &RemoteBrowser::refresh);
}

// Enter acts on the field that it is pressed in, and never on a default button.
void RemoteBrowser::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        return QDialog::keyPressEvent(event);
    if (focusWidget() != m_view)
        visitTyped(focusWidget() == m_path ? Aim::Enter : Aim::Approach);
}

void RemoteBrowser::reject()
{
    m_tasks.cancel();
    QDialog::reject();
}

void RemoteBrowser::visitTyped(Aim aim)
{
    const std::string host = m_host->currentText().trimmed().toStdString();
    const std::string path = m_path->text().toStdString();
    // A whole remote path may be pasted into either field.
    if (!path.starts_with('/') && contains(path, ":/") && looksRemote(path))
        return visit(path, aim);
    const auto parsed = parseSshHost(host);
    if (parsed)
        visit(parsed->describe(path.empty() ? "~" : path), aim);
    else if (looksRemote(host))
        visit(host, aim);
    else if (!host.empty())
        m_messages->showFinding(parsed.error());
}

Result<RemoteBrowser::Visit> RemoteBrowser::examine(Location location, Aim aim, const Job& job)
{
    if (contains(location.path() + '/', "/../"))
        location = location.resolved(job).value_or(location);
    auto info = location.info(job);
    while (aim == Aim::Approach && info && info->kind != FileKind::Folder && location.path() != "/") {
        location = location.parent();
        info = location.info(job);
    }
    if (!info)
        return fail(info.error());
    if (info->kind == FileKind::Missing)
        return fail(noSuchPath(location.text()));
    if (info->kind != FileKind::Folder || aim == Aim::Choose)
        return Visit{location, info->kind};
    return location.list(job).map([&](std::vector<FileInfo> entries) {
        // Hidden entries come last, but do come: the Hugging Face cache is in one.
        const auto group = [](const FileInfo& entry) {
            return std::pair(entry.name.starts_with('.'), entry.kind != FileKind::Folder);
        };
        std::ranges::sort(entries, [&](const FileInfo& left, const FileInfo& right) {
            return group(left) != group(right) ? group(left) < group(right)
                                               : naturalLess(lowerCase(left.name), lowerCase(right.name));
        });
        return Visit{location, FileKind::Folder, std::move(entries)};
    });
}

void RemoteBrowser::visit(const std::string& path, Aim aim)
{
    m_messages->hide();
    m_tasks.start(
        [locator = m_locator, path, aim](const Job& job) {
            return locator.locate(path, job).and_then([&](const Location& found) { return examine(found, aim, job); });
        },
        [this](Result<Visit> visited) {
            if (!visited)
                m_messages->showFinding(visited.error());
            else if (visited->entries)
                showFolder(std::move(*visited));
            else
                choose(visited->location, visited->kind);
        });
}

void RemoteBrowser::showFolder(Visit visit)
{
    m_folder = std::move(visit.location);
    m_model->setEntries(std::move(visit.entries).value_or(std::vector<FileInfo>()));
    if (const auto remote = parseRemotePath(m_folder.text())) {
        const QSignalBlocker blocker(m_host);
        m_host->setEditText(QString::fromStdString(remote->host.text()));
        m_path->setText(QString::fromStdString(m_folder.path()));
        m_view->setFocus();
    }
    refresh();
}

void RemoteBrowser::chooseCurrent()
{
    if (const QModelIndexList rows = m_view->selectionModel()->selectedRows(); !rows.isEmpty())
        choose(m_folder / m_model->entry(rows.front()).name, m_model->entry(rows.front()).kind);
    else
        visitTyped(Aim::Choose);
}

void RemoteBrowser::choose(const Location& location, FileKind kind)
{
    const bool isFolder = kind == FileKind::Folder;
    if (m_kind == Prompts::PathKind::Folder && !isFolder)
        emit chosen(QString::fromStdString(location.parent().text()));
    else if (m_kind == Prompts::PathKind::NewFile && isFolder)
        emit chosen(QString::fromStdString((location / "config.json").text()));
    else
        emit chosen(QString::fromStdString(location.text()));
    m_tasks.cancel();
    accept();
}

void RemoteBrowser::refresh()
{
    const bool hasHost = !m_host->currentText().trimmed().isEmpty();
    m_connect->setText(m_tasks.isRunning() ? tr("&Stop") : tr("Co&nnect"));
    m_connect->setEnabled(hasHost || m_tasks.isRunning());
    m_up->setEnabled(m_folder.isValid() && m_folder.path() != "/");
    m_choose->setEnabled(m_folder.isValid() || !m_path->text().isEmpty());
    if (m_tasks.isRunning())
        m_status->setText(tr("Waiting for the host…"));
    else if (!m_folder.isValid())
        m_status->setText(
            tr("Your own ssh makes the connection, with your keys and your config. No secret is stored."));
    else if (m_model->rowCount({}) == 0)
        m_status->setText(tr("This folder is empty."));
    else
        m_status->setText(tr("Double-click a folder to enter it. With nothing selected, this folder is chosen."));
}

void askRemotePath(QWidget* parent, Prompts& prompts, const Locator& locator, Prompts::PathKind kind,
                   const QString& title, const QString& start, const std::function<void(const QString&)>& use)
{
    const auto askLocally = [=, &prompts] {
        if (const QString path = prompts.askPath(parent, kind, title, {}); !path.isEmpty())
            use(path);
    };
    auto* browser = new RemoteBrowser(locator, kind, start, parent);
    browser->setWindowTitle(title);
    browser->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, so that the browser has gone before another question comes.
    QObject::connect(browser, &RemoteBrowser::chosen, parent, use, Qt::QueuedConnection);
    QObject::connect(browser, &RemoteBrowser::localWanted, parent, askLocally, Qt::QueuedConnection);
    browser->open();
}

} // namespace sw
