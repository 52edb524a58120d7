#include "widgets/shell/targetbox.h"

#include "core/base/strings.h"
#include "core/formats/format.h"
#include "widgets/common/copyabletreeview.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QAbstractItemView>
#include <QFileInfo>
#include <QKeyEvent>
#include <QMetaType>
#include <QStandardItem>
#include <QStandardItemModel>
#include <QStyle>
#include <QStyleOptionComboBox>
#include <QStylePainter>
#include <QWheelEvent>

namespace sw {

namespace {

/// An entry for a known target holds its index in the catalogue instead, and one for a cached model its path.
enum TargetEntry { NoTarget = -1, CurrentTarget = -2, TargetFile = -3, TargetFolder = -4, TargetHost = -5 };

/// Typing finds a name anywhere in an entry, since people leave out the owner.
class TargetList final : public QStandardItemModel {
public:
    using QStandardItemModel::QStandardItemModel;

    QModelIndexList match(const QModelIndex& start, int role, const QVariant& value, int hits,
                          Qt::MatchFlags flags) const override
    {
        const bool isTyped = flags == (Qt::MatchStartsWith | Qt::MatchWrap);
        return QStandardItemModel::match(start, role, value, hits, isTyped ? Qt::MatchContains | Qt::MatchWrap : flags);
    }
};

} // namespace

TargetBox::TargetBox(Document& document) : m_document(document)
{
    setObjectName("target");
    setModel(new TargetList(0, 1, this));
    setToolTip(tr("The model that the drafter drafts for"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(23);
    setMaxVisibleItems(30);
    setItemDelegate(new RoomyDelegate(this));
    view()->setMinimumWidth(charactersWide(*this, 52));
    connect(this, &QComboBox::activated, this, &TargetBox::choose);
    connect(&document, &Document::changed, this, &TargetBox::refresh);
    refresh();
    // The cache may be on a slow network disk.
    m_runner.start(
        [](const Job& job) -> Result<std::vector<CachedModel>> {
            return cachedModels(hubCacheFolder(), isWeightFileName, job);
        },
        [this](Result<std::vector<CachedModel>> models) {
            m_cached = std::move(models).value_or(m_cached);
            if (!view()->isVisible())
                refresh();
        });
}

QString TargetBox::folderOfTarget() const
{
    const Target* target = m_document.knownTarget();
    if (!target || target->folder.isValid())
        return target ? QString::fromStdString(target->folder.text()) : QString();
    if (const auto cached = std::ranges::find(m_cached, target->name, &CachedModel::name); cached != m_cached.end())
        return QString::fromStdString(cached->folder.text());
    // A recording names its target by the path that was recorded.
    const QString name = QString::fromStdString(target->name);
    return !target->isKnown && QFileInfo(name).isDir() ? name : QString();
}

void TargetBox::keyPressEvent(QKeyEvent* event)
{
    // A closed list would choose each entry that the keys pass on their way.
    const bool isTyped = !event->text().trimmed().isEmpty() && event->text().front().isPrint() &&
                         !(event->modifiers() & (Qt::CTRL | Qt::ALT));
    const bool moves = event->key() >= Qt::Key_Home && event->key() <= Qt::Key_PageDown;
    if (!isTyped && !moves)
        return QComboBox::keyPressEvent(event);
    showPopup();
    if (isTyped)
        view()->keyboardSearch(event->text());
}

void TargetBox::paintEvent(QPaintEvent* /*event*/)
{
    QStyleOptionComboBox option;
    initStyleOption(&option);
    // The owner goes first where the name does not fit.
    const int room =
        style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this).width() - 4;
    if (fontMetrics().horizontalAdvance(option.currentText) > room)
        option.currentText = fontMetrics().elidedText(option.currentText.section(u'/', -1), Qt::ElideMiddle, room);
    QStylePainter painter(this);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

void TargetBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

void TargetBox::addHeading(const QString& title)
{
    addItem(title);
    QStandardItem* item = static_cast<QStandardItemModel*>(model())->item(count() - 1);
    item->setEnabled(false);
    item->setFont(scaledFont(0.92, true));
    item->setForeground(Colours(palette()).muted());
    item->setBackground(Colours(palette()).tint(Colours(palette()).muted(), 0.1));
}

void TargetBox::addKnownTargets(bool thoseThatFit)
{
    const Target* current = m_document.choices().target.get();
    const std::vector<KnownTarget>& known = m_document.services()->catalogue.targets();
    for (std::size_t index = 0; index < known.size(); ++index) {
        const std::string& name = known[index].target.name;
        if (isAmong(name, m_document.resolution().compatibleTargets) != thoseThatFit)
            continue;
        addItem(shown(name), static_cast<int>(index));
        if (current && current->isKnown && current->name == name)
            setCurrentIndex(count() - 1);
    }
}

void TargetBox::refresh()
{
    const Target* current = m_document.choices().target.get();
    const Target* published = current ? nullptr : m_document.knownTarget();
    clear();
    addItem(published ? tr("%1 (published)").arg(shown(published->name).section(u'/', -1)) : tr("Not named"), NoTarget);
    if (current && !current->isKnown)
        addItem(shown(current->title()), CurrentTarget);
    setCurrentIndex(count() - 1);
    addItem(tr("From a model folder…"), TargetFolder);
    addItem(tr("From a config.json…"), TargetFile);
    addItem(tr("From a remote host…"), TargetHost);
    if (!m_document.resolution().compatibleTargets.empty())
        addHeading(tr("Known models whose sizes match"));
    addKnownTargets(true);
    if (!m_cached.empty())
        addHeading(tr("In your Hugging Face cache"));
    for (const CachedModel& cached : m_cached)
        addItem(shown(cached.name), QString::fromStdString(cached.folder.text()));
    addHeading(tr("Other known models"));
    addKnownTargets(false);
}

void TargetBox::choose(int index)
{
    const QVariant chosen = itemData(index);
    const bool isPath = chosen.typeId() == QMetaType::QString;
    const int entry = isPath ? CurrentTarget : chosen.toInt();
    if (entry >= 0 || entry == NoTarget) {
        const auto target =
            entry >= 0 ? std::make_shared<const Target>(m_document.services()->catalogue.targets()[entry].target)
                       : nullptr;
        m_document.change(tr("Choose the target"), [&](Choices& choices) {
            if (!target || !choices.target || choices.target->name != target->name)
                choices.target = target;
        });
    }
    refresh();
    if (isPath)
        emit pathChosen(chosen.toString());
    else if (entry <= TargetFile)
        emit m_document.requested(entry == TargetFile     ? Request::TargetFromConfig
                                  : entry == TargetFolder ? Request::TargetFromFolder
                                                          : Request::TargetFromHost);
}

} // namespace sw
