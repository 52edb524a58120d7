#include "widgets/config/fieldtable.h"

#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/valuecell.h"
#include "widgets/common/words.h"
#include "widgets/config/fieldrow.h"
#include "widgets/config/groupheader.h"
#include "widgets/document/document.h"

#include <QBoxLayout>
#include <QShowEvent>
#include <QTimer>

namespace sw {

namespace {

bool differsInConfig(const Field& field, const Resolution& resolution)
{
    const auto concerns = [&](const Finding& one) { return one.field == field.key() && one.code != Code::Guess; };
    return std::ranges::any_of(resolution.findings, concerns) || field.effective.origin == Origin::Edited ||
           (field.configured && field.withoutConfig.isKnown() && *field.configured != field.withoutConfig.value);
}

} // namespace

FieldTable::FieldTable(Document& document)
    : m_document(document), m_nothing(makeHint(tr("The config agrees with all that was inferred.")))
{
    setObjectName("fields");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    constexpr std::size_t kWidestKey = 23;
    std::size_t longest = 0;
    for (const Field& field : document.resolution().fields)
        longest = std::max(longest, field.key().size());
    m_keyWidth = ValueCell::widthFor(static_cast<qsizetype>(std::min(longest, kWidestKey)));
    content()->setContentsMargins(0, 0, 0, pageMargin());
    content()->setSpacing(0);
    content()->addWidget(makeTitles());
    for (const FieldGroup group : {FieldGroup::NeedsYou, FieldGroup::Assumed, FieldGroup::Settled})
        makeGroup(group);
    m_nothing->setMargin(pageMargin());
    content()->addWidget(m_nothing);
    content()->addStretch();
    connect(&document, &Document::changed, this, [this] {
        if (isVisible())
            refresh();
    });
}

QWidget* FieldTable::makeTitles()
{
    const auto title = [](const QString& text) {
        ToneLabel* label = makeHint(text);
        label->setWordWrap(false);
        return label;
    };
    const Text parameters = m_document.analysis().identity().parametersTitle;
    QWidget* key = title(tr("Field"));
    key->setFixedWidth(m_keyWidth);
    m_fileTitle = new ElidedLabel(Qt::ElideMiddle);
    m_fileTitle->setFont(key->font());
    m_fileTitle->setTone(&Colours::muted);
    auto* titles = new Surface(Qt::BottomEdge);
    QBoxLayout* row = fieldColumns(key, title(tr("Inferred config")), m_fileTitle,
                                   title(parameters.empty() ? tr("Parameters") : translated(parameters)), new QWidget);
    row->setContentsMargins(pageMargin(), 5, pageMargin() / 2, 5);
    titles->setLayout(row);
    titles->setToolTip(
        tr("The inferred config is what is known without any config.json. The parameters are what an export writes."));
    return titles;
}

QWidget* FieldTable::makeTargetRow()
{
    auto* name = new ValueCell;
    name->setValue(tr("target"));
    name->setFixedWidth(m_keyWidth);
    auto* choose = new Button(tr("Choose…"));
    choose->setObjectName("chooseTarget");
    choose->setAccessibleName(tr("Choose the target"));
    connect(choose, &QPushButton::clicked, this, [this] { emit m_document.requested(Request::ChooseTarget); });
    QBoxLayout* row =
        rowOf({name, makeParagraph(tr("Which model does it draft for? Start here: it settles several values below.")),
               choose});
    row->setStretch(1, 1);
    row->setContentsMargins(pageMargin(), 3, pageMargin() / 2, 6);
    auto* line = new QWidget;
    line->setLayout(row);
    return line;
}

void FieldTable::makeGroup(FieldGroup group)
{
    Group& made = m_groups[static_cast<std::size_t>(group)];
    made = {new QWidget, new GroupHeader(translated(groupLabel(group))), new QVBoxLayout};
    made.header->setObjectName(u"group%1"_s.arg(static_cast<int>(group)));
    made.header->setChecked(group != FieldGroup::Assumed);
    connect(made.header, &GroupHeader::toggled, this, &FieldTable::refresh);
    QBoxLayout* row = rowOf({made.header});
    row->setContentsMargins(2, pageMargin() / 3, pageMargin() / 2, 0);
    made.line->setLayout(row);
    content()->addWidget(made.line);
    if (group == FieldGroup::NeedsYou) {
        auto* questions = new LinkButton(tr("Copy questions for the trainer"));
        questions->setObjectName("copyQuestionsButton");
        connect(questions, &QPushButton::clicked, this, [this] { emit m_document.requested(Request::CopyQuestions); });
        row->addWidget(m_questions = questions);
        content()->addWidget(m_targetRow = makeTargetRow());
    }
    content()->addLayout(made.rows);
}

void FieldTable::showEvent(QShowEvent* event)
{
    if (!event->spontaneous())
        regroup();
    ScrollingPage::showEvent(event);
}

void FieldTable::setDifferencesOnly(bool isOn)
{
    m_differencesOnly = isOn;
    refresh();
}

void FieldTable::regroup()
{
    m_places.clear();
    refresh();
}

void FieldTable::placeNewRows()
{
    const Resolution& resolution = m_document.resolution();
    std::vector<const Field*> unplaced;
    for (const Field& field : resolution.fields) {
        if (field.isUsed && std::ranges::count(m_places, field.key(), &std::pair<FieldGroup, std::string>::second) == 0)
            unplaced.push_back(&field);
    }
    if (unplaced.empty())
        return;
    std::ranges::sort(unplaced, {}, [&](const Field* field) { return placeOf(*field, resolution); });
    for (const Field* field : unplaced) {
        FieldRow*& row = m_rows[field->key()];
        if (!row)
            row = new FieldRow(m_document, *field, m_keyWidth);
        m_places.emplace_back(groupOf(*field, resolution), field->key());
        for (const Group& group : m_groups)
            group.rows->removeWidget(row);
        m_groups[static_cast<std::size_t>(m_places.back().first)].rows->addWidget(row);
    }
}

void FieldTable::refresh()
{
    const Resolution& resolution = m_document.resolution();
    const JsonFile* config = m_document.context().config();
    std::pair basis(m_document.choices(), config);
    basis.first.edits.clear();
    basis.first.acceptedRepairs.clear();
    if (std::exchange(m_basis, basis) != basis)
        m_places.clear();
    placeNewRows();

    const bool asksForTarget = wantsTarget(m_document.analysis(), m_document.context(), resolution);
    const bool filters = m_differencesOnly && config;
    std::set<const FieldRow*> inView;
    QWidgetList stops;
    bool hasRows = false;
    for (std::size_t index = 0; index < m_groups.size(); ++index) {
        const Group& group = m_groups[index];
        std::vector<std::string> keys;
        stops << group.header
              << (index == 0 ? QWidgetList{m_questions, m_targetRow->findChild<QPushButton*>()} : QWidgetList());
        for (const auto& [place, key] : m_places) {
            const Field& field = *findField(resolution.fields, key);
            // A strip cannot show "not set".
            const bool isBlankStrip = field.spec->type == FieldType::LayerTypes && !field.isRelevant();
            if (place != static_cast<FieldGroup>(index) || !field.isUsed || isBlankStrip ||
                (filters && !differsInConfig(field, resolution)))
                continue;
            keys.push_back(key);
            if (!group.header->isChecked())
                continue;
            m_rows[key]->display(field);
            inView.insert(m_rows[key]);
            stops << m_rows[key]->controls();
        }
        group.line->setVisible(!keys.empty());
        group.header->setSummary(summaryOf(static_cast<FieldGroup>(index), keys));
        hasRows = hasRows || !keys.empty();
    }
    for (const auto& [key, row] : m_rows)
        row->setVisible(inView.contains(row));
    for (qsizetype stop = 1, last = 0; stop < stops.size(); ++stop)
        setTabOrder(stops[std::exchange(last, stop)], stops[stop]);
    m_fileTitle->setVisible(config != nullptr);
    m_fileTitle->setText(config ? tr("In %1").arg(shown(m_document.context().usesOwnConfig() ? config->location.name()
                                                                                             : config->location.text()))
                                : QString());
    m_targetRow->setVisible(asksForTarget && !filters && m_groups.front().header->isChecked());
    m_questions->setVisible(!resolution.needs.empty());
    m_nothing->setVisible(!hasRows);
}

QString FieldTable::summaryOf(FieldGroup group, const std::vector<std::string>& keys) const
{
    const Resolution& resolution = m_document.resolution();
    if (group != FieldGroup::NeedsYou)
        return m_groups[static_cast<std::size_t>(group)].header->isChecked()
                   ? QString::number(keys.size())
                   : u"%1 · "_s.arg(keys.size()) + translated(someOf(keys));
    const auto open = std::ranges::count_if(
        keys, [&](const std::string& key) { return groupOf(*findField(resolution.fields, key), resolution) == group; });
    return open == std::ssize(keys) ? QString::number(open)
           : open == 0              ? tr("all done")
                                    : tr("%1 of %2 left").arg(open).arg(keys.size());
}

void FieldTable::edit(const std::string& key)
{
    m_document.selectField(key);
    const auto place = std::ranges::find(m_places, key, &std::pair<FieldGroup, std::string>::second);
    if (place == m_places.end())
        return;
    m_groups[static_cast<std::size_t>(place->first)].header->setChecked(true);
    m_rows[key]->startEditing();
    // The row has no place on the screen until the layout has run.
    QTimer::singleShot(0, this, [this, row = m_rows[key]] { ensureWidgetVisible(row, 0, pageMargin()); });
}

} // namespace sw
