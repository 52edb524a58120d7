#include "widgets/config/summarybar.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QStandardItemModel>

namespace sw {

namespace {

/// An entry for a known target holds its index in the catalogue instead.
enum TargetEntry { NoTarget = -1, CurrentTarget = -2, TargetFile = -3, TargetFolder = -4 };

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

SummaryBar::SummaryBar(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_summary(new ElidedLabel), m_choosers(new QWidget),
      m_target(new QComboBox), m_engine(new QComboBox)
{
    m_summary->setObjectName("summary");
    QFont bold = font();
    bold.setBold(true);
    m_summary->setFont(bold);
    m_target->setObjectName("target");
    m_target->setModel(new TargetList(0, 1, m_target));
    m_target->setToolTip(tr("The model that the drafter drafts for"));
    m_target->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_target->setMinimumContentsLength(28);
    m_target->setMaxVisibleItems(30);
    m_engine->setObjectName("engine");
    m_engine->setToolTip(tr("Whose rules the findings, the export and the launch command follow"));
    m_engine->addItem(tr("All engines"));
    for (const Engine& engine : engines())
        m_engine->addItem(shown(engine.title));

    auto* choosers = new QHBoxLayout(m_choosers);
    choosers->setContentsMargins({});
    for (const auto& [text, box] : {std::pair(tr("Tar&get"), m_target), std::pair(tr("E&ngine"), m_engine)}) {
        auto* label = new QLabel(text);
        label->setBuddy(box);
        choosers->addWidget(label);
        choosers->addWidget(box);
    }
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 0, 0, 0);
    layout->addWidget(m_summary, 1);
    layout->addWidget(m_choosers);

    connect(m_target, &QComboBox::activated, this, &SummaryBar::chooseTarget);
    connect(m_engine, &QComboBox::activated, this, [this](int index) {
        m_document.change(tr("Choose the engine"),
                          [&](Choices& choices) { choices.engine = index == 0 ? nullptr : &engines()[index - 1]; });
    });
    connect(&document, &Document::changed, this, &SummaryBar::refresh);
}

void SummaryBar::refresh()
{
    if (!m_document.isOpen())
        return;
    m_summary->setText(translated(m_document.analysis().summary()));
    m_choosers->setVisible(m_document.analysis().identity().isDrafter && !m_document.resolution().fields.empty());
    const Engine* engine = m_document.choices().engine;
    m_engine->setCurrentIndex(engine ? static_cast<int>(engine - engines().data()) + 1 : 0);
    fillTargets();
}

void SummaryBar::fillTargets()
{
    const Target* current = m_document.choices().target.get();
    const std::vector<KnownTarget>& known = m_document.services()->catalogue.targets();
    const std::vector<std::string>& compatible = m_document.resolution().compatibleTargets;
    m_target->clear();
    m_target->addItem(tr("Not given"), NoTarget);
    if (current && !current->isKnown)
        m_target->addItem(shown(current->pathNames.back().empty() || !current->folder.isValid()
                                    ? current->name
                                    : current->pathNames.back()),
                          CurrentTarget);
    m_target->setCurrentIndex(m_target->count() - 1);
    m_target->addItem(tr("From a config.json…"), TargetFile);
    m_target->addItem(tr("From a model folder…"), TargetFolder);
    for (const bool fits : {true, false}) {
        if (fits && compatible.empty())
            continue;
        m_target->insertSeparator(m_target->count());
        m_target->addItem(fits ? tr("Compatible shapes:") : tr("Other known models:"));
        static_cast<QStandardItemModel*>(m_target->model())->item(m_target->count() - 1)->setEnabled(false);
        for (std::size_t index = 0; index < known.size(); ++index) {
            const std::string& name = known[index].target.name;
            if ((std::ranges::count(compatible, name) > 0) != fits)
                continue;
            m_target->addItem(shown(name), static_cast<int>(index));
            if (current && current->isKnown && current->name == name)
                m_target->setCurrentIndex(m_target->count() - 1);
        }
    }
}

void SummaryBar::chooseTarget(int index)
{
    const int entry = m_target->itemData(index).toInt();
    if (entry >= 0 || entry == NoTarget) {
        const auto target =
            entry >= 0 ? std::make_shared<const Target>(m_document.services()->catalogue.targets()[entry].target)
                       : nullptr;
        m_document.change(tr("Choose the target"), [&](Choices& choices) {
            if (!target || !choices.target || choices.target->name != target->name)
                choices.target = target;
        });
    }
    fillTargets();
    if (entry == TargetFile)
        emit targetFileRequested();
    else if (entry == TargetFolder)
        emit targetFolderRequested();
}

} // namespace sw
