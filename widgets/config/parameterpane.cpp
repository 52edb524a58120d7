#include "widgets/config/parameterpane.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/config/fieldrow.h"
#include "widgets/document/document.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>

namespace sw {

namespace {

enum CandidateEntry { Automatic, Named, CurrentTemplate, NewTemplate };
constexpr int kEntryRole = Qt::UserRole;
constexpr int kNameRole = Qt::UserRole + 1;

QString withoutOwner(const std::string& name)
{
    return shown(name.substr(name.find('/') + 1));
}

} // namespace

ParameterPane::ParameterPane(Document& document, QWidget* parent)
    : QScrollArea(parent), m_document(document), m_candidateRow(new QWidget), m_candidates(new QComboBox),

      m_otherHeading(makeHeading(tr("Other unproven fields"))), m_mainRows(new QVBoxLayout),
      m_otherRows(new QVBoxLayout)
{
    m_candidates->setObjectName("candidates");
    m_candidates->setFocusPolicy(Qt::StrongFocus);
    m_candidates->installEventFilter(this);
    m_candidates->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_candidates->setToolTip(tr("The known checkpoint whose published values are used"));
    auto* label = new QLabel(tr("&Looks like"));
    label->setBuddy(m_candidates);
    auto* candidateLayout = new QHBoxLayout(m_candidateRow);
    candidateLayout->setContentsMargins({});
    candidateLayout->addWidget(label);
    candidateLayout->addWidget(m_candidates, 1);

    auto* form = new QWidget;
    auto* layout = new QVBoxLayout(form);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(m_candidateRow);

    layout->addLayout(m_mainRows);
    layout->addWidget(m_otherHeading);
    layout->addLayout(m_otherRows);
    layout->addStretch();
    setWidget(form);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setObjectName("parameters");

    connect(m_candidates, &QComboBox::activated, this, &ParameterPane::chooseCandidate);
    connect(&document, &Document::opened, this, &ParameterPane::rebuild);
    connect(&document, &Document::changed, this, &ParameterPane::refresh);
    connect(&document, &Document::editorRequested, this, &ParameterPane::focusEditor);
}

bool ParameterPane::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_candidates || event->type() != QEvent::Wheel)
        return QScrollArea::eventFilter(watched, event);
    // The wheel scrolls the form; it must not choose a checkpoint.
    event->ignore();
    return true;
}

void ParameterPane::rebuild()
{
    // An editor that loses its focus would report to a document that no longer has its field.
    for (const auto& [key, row] : std::exchange(m_rows, {})) {
        for (QWidget* control : row->controls())
            control->blockSignals(true);
        delete row;
    }
    std::vector<const FieldSpec*> specs;
    for (const Field& field : m_document.resolution().fields) {
        if (field.withoutConfig.origin != Origin::Proven || m_document.choices().edits.contains(field.key()))
            specs.push_back(field.spec);
    }
    std::ranges::stable_sort(specs, {}, [](const FieldSpec* spec) { return std::pair(spec->rank == 0, spec->rank); });

    QFont bold = font();
    bold.setBold(true);
    // Longer labels wrap, so the column need only hold the longest word.
    int labelWidth = charactersWide(*this, 14);
    for (const FieldSpec* spec : specs) {
        for (const QString& word : translated(spec->label).replace(u'_', u' ').split(u' '))
            labelWidth =
                std::max(labelWidth, std::min(QFontMetrics(bold).horizontalAdvance(word), charactersWide(*this, 17)));
    }
    QWidget* previous = m_candidates;
    for (const FieldSpec* spec : specs) {
        auto* row = m_rows[spec->key] = new FieldRow(m_document, *spec, labelWidth);
        (spec->rank == 0 ? m_otherRows : m_mainRows)->addWidget(row);
        for (QWidget* control : row->controls())
            setTabOrder(std::exchange(previous, control), control);
    }
    m_otherHeading->setVisible(m_mainRows->count() > 0 && m_otherRows->count() > 0);
}

void ParameterPane::refresh()
{
    for (const Field& field : m_document.resolution().fields) {
        const auto row = m_rows.find(field.key());
        if (row == m_rows.end())
            continue;
        // An edit that a new target contradicts must stay within reach.
        const bool isOpen =
            field.isUsed && (!field.beforeEdit.isCertain() || m_document.choices().edits.contains(field.key()));
        // A strip cannot show "not set".
        const bool isBlankStrip = field.spec->type == FieldType::LayerTypes && !field.isRelevant();
        row->second->setVisible(isOpen && !isBlankStrip);
        if (isOpen)
            row->second->display(field);
    }
    refreshCandidates();
}

void ParameterPane::refreshCandidates()
{
    const Resolution& resolution = m_document.resolution();
    const Choices& choices = m_document.choices();
    m_candidateRow->setVisible(!resolution.fields.empty() && m_document.analysis().identity().isDrafter);
    m_candidates->clear();
    const auto add = [this](const QString& text, CandidateEntry entry, bool isCurrent, const std::string& name = {}) {
        m_candidates->addItem(text, entry);
        m_candidates->setItemData(m_candidates->count() - 1, QString::fromStdString(name), kNameRole);
        if (isCurrent)
            m_candidates->setCurrentIndex(m_candidates->count() - 1);
    };
    const auto count = static_cast<int>(resolution.candidates.size());
    // A checkpoint that has been identified by its SHA-256 cannot be said to be another.
    const std::string identified = resolution.evidence.identifiedAs();
    m_candidates->setEnabled(identified.empty());
    const std::string knownAs = m_document.context().knownAs();
    const bool isAutomatic = knownAs.empty() && !choices.templateConfig;
    add(!isAutomatic ? tr("Decide automatically")
        : count == 0 ? tr("No known drafter")
        : resolution.isIdentified && count == 1
            ? tr("%1 (by its name)").arg(withoutOwner(resolution.candidates.front()))
        : count == 1 ? tr("Not identified; guesses from %1").arg(withoutOwner(resolution.candidates.front()))
                     : tr("%1 known drafters: choose").arg(count),
        Automatic, isAutomatic);
    const KnownDrafter* named = m_document.services()->catalogue.findDrafter(knownAs);
    for (const std::string& name : resolution.sameShapes)
        add(tr("It is %1").arg(shown(name)), Named, named && named->name == name, name);
    add(tr("It is my own training run"), Named, knownAs == kOwnCheckpoint && !choices.templateConfig, kOwnCheckpoint);
    if (choices.templateConfig)
        add(tr("Template: %1").arg(shown(choices.templateConfig->location.text())), CurrentTemplate, true);
    m_candidates->insertSeparator(m_candidates->count());
    add(tr("Use another drafter's config as a template…"), NewTemplate, false);
}

void ParameterPane::chooseCandidate(int index)
{
    const int entry = m_candidates->itemData(index, kEntryRole).toInt();
    const std::string name = m_candidates->itemData(index, kNameRole).toString().toStdString();
    if (entry == Automatic || entry == Named) {
        m_document.change(tr("Choose the checkpoint"), [&](Choices& choices) {
            choices.knownAs = name;
            choices.templateConfig.reset();
        });
    }
    refreshCandidates();
    if (entry == NewTemplate)
        emit templateRequested();
}

void ParameterPane::focusEditor(const std::string& key)
{
    m_document.selectField(key);
    if (const auto row = m_rows.find(key); row != m_rows.end() && row->second->isVisible()) {
        row->second->controls().front()->setFocus();
        ensureWidgetVisible(row->second, 0, 0);
    }
}

} // namespace sw
