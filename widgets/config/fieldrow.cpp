#include "widgets/config/fieldrow.h"

#include "core/base/strings.h"
#include "core/inference/advice.h"
#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/theme.h"
#include "widgets/common/valuecell.h"
#include "widgets/common/words.h"
#include "widgets/config/fieldeditors.h"
#include "widgets/document/document.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLayout>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

namespace sw {

QBoxLayout* fieldColumns(QWidget* key, QWidget* inferred, QWidget* inFile, QWidget* exported, QWidget* last)
{
    QBoxLayout* row = rowOf({key, inferred, inFile, exported, last});
    for (const auto& [cell, share] : {std::pair(inferred, 11), std::pair(inFile, 8), std::pair(exported, 10)}) {
        cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        row->setStretchFactor(cell, share);
    }
    last->setFixedWidth(charactersWide(*last, 12));
    return row;
}

FieldRow::FieldRow(Document& document, const Field& field, int keyWidth)
    : m_document(document), m_key(field.key()), m_inferred(new ValueCell), m_inFile(new ValueCell),
      m_editor(field.withoutConfig.origin != Origin::Proven || document.choices().edits.contains(m_key)
                   ? FieldEditor::create(document, *field.spec)
                   : nullptr),
      m_settled(new ValueCell), m_origin(new ValueCell), m_confirm(new LinkButton(tr("Confirm"))),
      m_reset(new GlyphButton(Glyph::Reset, tr("Reset %1").arg(shown(m_key)))), m_fault(makeHint()),
      m_fix(new LinkButton)
{
    const QString key = shown(m_key);
    setObjectName(key + u"-row"_s);
    for (const auto& [part, suffix] :
         std::initializer_list<std::pair<QWidget*, QStringView>>{{m_inferred, u"-inferred"},
                                                                 {m_inFile, u"-file"},
                                                                 {m_origin, u"-origin"},
                                                                 {m_confirm, u"-confirm"},
                                                                 {m_reset, u"-reset"},
                                                                 {m_fault, u"-fault"},
                                                                 {m_fix, u"-fix"}})
        part->setObjectName(key + suffix.toString());
    auto* name = new ValueCell;
    name->setValue(key);
    name->setToolTip(plainTooltip(translated(meaningOf(field).empty() ? field.spec->label : meaningOf(field))));
    name->setFixedWidth(keyWidth);
    auto* exported = new QWidget;
    QBoxLayout* either = m_editor ? rowOf({m_editor, m_settled}) : rowOf({m_settled});
    either->setContentsMargins({});
    exported->setLayout(either);

    auto* below = new QVBoxLayout;
    below->setContentsMargins(keyWidth + pageMargin() / 2, 0, 0, 0);
    if (QWidget* wide = m_editor ? m_editor->wideControl() : nullptr)
        below->addWidget(wide);
    below->addLayout(makeFaultLine());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin(), 3, pageMargin() / 2, 3);
    layout->setSpacing(4);
    layout->addLayout(fieldColumns(name, m_inferred, m_inFile, exported, makeActions()));
    layout->addLayout(below);
    connect(&document, &Document::fieldSelected, this, qOverload<>(&QWidget::update));
}

FieldRow::~FieldRow()
{
    // An editor that loses its focus would report to a document that may no longer have its field.
    for (QWidget* control : controls())
        control->blockSignals(true);
}

QWidget* FieldRow::makeActions()
{
    m_confirm->setAccessibleName(tr("Confirm %1").arg(shown(m_key)));

    // Each of these buttons hides itself, so the focus moves to the editor first.
    connect(m_confirm, &QPushButton::clicked, this, [this] {
        controls().front()->setFocus();
        m_document.chooseValue(m_key, field().effective.value);
    });
    connect(m_reset, &QAbstractButton::clicked, this, [this] {
        controls().front()->setFocus();
        m_document.resetField(m_key);
    });
    auto* actions = new QWidget;
    QBoxLayout* row = rowOf({m_confirm, m_origin, nullptr, m_reset});
    row->setContentsMargins({});
    row->setSpacing(0);
    actions->setLayout(row);

    return actions;
}

QLayout* FieldRow::makeFaultLine()
{
    m_fault->setMinimumWidth(1);
    connect(m_fix, &QPushButton::clicked, this, [this] {
        controls().front()->setFocus();
        if (const Finding* fault = faultOf(field(), m_document.resolution()))
            m_document.applyFix(Finding(*fault));
    });
    QBoxLayout* line = rowOf({m_fault, m_fix});
    line->setStretch(0, 1);
    return line;
}

const Field& FieldRow::field() const
{
    return *findField(m_document.resolution().fields, m_key);
}

QWidgetList FieldRow::controls()
{
    const bool edits = m_editor && !m_editor->isHidden();
    QWidgetList controls = {edits ? m_editor->mainControl() : this, m_confirm, m_reset,
                            edits ? m_editor->wideControl() : nullptr, m_fix};
    if (controls[3] == controls[0] || !controls[3])
        controls.removeAt(3);
    return controls;
}

void FieldRow::startEditing()
{
    QWidget* control = controls().front();
    control->setFocus(Qt::ShortcutFocusReason);
    if (auto* text = qobject_cast<QLineEdit*>(control))
        text->selectAll();
}

void FieldRow::display(const Field& field)
{
    const bool isEdited = m_document.choices().edits.contains(m_key);
    const auto describe = [&](const Claim& claim) {
        return claim.isKnown() ? shownValue(m_key, claim.value) : field.isRequired ? QString() : u"–"_s;
    };
    const Claim& inferred = field.withoutConfig;
    const bool needsUser = isAmong(m_key, m_document.resolution().needs);
    m_inferred->setValue(describe(inferred));
    m_inferred->setOrigin(inferred.isKnown() || field.isRequired ? std::optional(inferred.origin) : std::nullopt,
                          needsUser);
    m_inFile->setVisible(m_document.context().config() != nullptr);
    m_settled->setValue(u' ' + describe(field.effective), Alert::None);

    // An edit that a new target contradicts must stay within reach.
    const bool isOpen = m_editor && (!field.beforeEdit.isCertain() || isEdited);
    m_settled->setVisible(!isOpen);
    setFocusPolicy(isOpen ? Qt::NoFocus : Qt::StrongFocus);
    setAccessibleName(shown(m_key) + u' ' + m_inferred->text());
    if (m_editor) {
        m_editor->setVisible(isOpen);
        if (QWidget* wide = m_editor->wideControl())
            wide->setVisible(isOpen);
    }
    if (isOpen)
        m_editor->display(field);

    const Origin origin = field.effective.origin;
    const Finding* fault = faultOf(field, m_document.resolution());
    const bool canConfirm = isOpen && !isEdited && field.effective.isKnown() &&
                            (origin == Origin::Guess || needsUser) && !(fault && fault->severity == Severity::Error);
    // The reset button must not make the row taller when it appears.
    m_reset->parentWidget()->setFixedHeight((isOpen ? static_cast<QWidget*>(m_reset) : m_origin)->sizeHint().height());
    m_confirm->setText(origin == Origin::Guess ? tr("Confirm") : tr("Keep it"));
    m_confirm->setToolTip(plainTooltip(tr("I know that %1 is right").arg(describe(field.effective))));
    m_confirm->setVisible(canConfirm);
    m_origin->setVisible(!canConfirm);
    m_origin->setOrigin(origin != inferred.origin ? std::optional(origin) : std::nullopt);
    m_reset->setVisible(isEdited);
    displayFault(field);
}

void FieldRow::displayFault(const Field& field)
{
    const Finding* fault = faultOf(field, m_document.resolution());
    const bool blamesFile = fault && !m_document.choices().edits.contains(m_key);
    const bool conflicts = fault && fault->code == Code::ConfigConflict;
    m_inFile->setValue(conflicts                        ? tr("several values")
                       : field.configured               ? shownValue(m_key, *field.configured)
                       : field.spec->writePaths.empty() ? QString()
                                                        : u"–"_s,
                       blamesFile                                      ? std::optional(alertOf(fault->severity))
                       : field.configured == field.withoutConfig.value ? std::optional(Alert::None)
                                                                       : std::nullopt);
    m_fault->setVisible(fault != nullptr);
    m_fix->setVisible(fault && fault->hasFix());
    // Where the columns already show both values, the row need only say what is at stake.
    const bool isPlain = blamesFile && !field.spec->risk.empty() && columnsOf(*fault, m_document.resolution()).is &&
                         (fault->code == Code::ConfigMismatch || fault->code == Code::DiffersFromPublished);
    m_fault->setText(
        fault ? translated(isPlain ? sentences({say("It should be %1.",
                                                    shownValue(m_key, field.withoutConfig.value).toStdString()),
                                                field.spec->risk})
                                   : fault->message)
              : QString());
    if (!fault)
        return;
    m_fault->setTone([severity = fault->severity](const Colours& colours) { return colours.severity(severity); });
    m_fix->setText(tr("Fix"));
    m_fix->setAccessibleName(tr("Fix %1").arg(shown(m_key)));
    m_fix->setToolTip(plainTooltip(translated(fault->remedy)));
}

void FieldRow::paintEvent(QPaintEvent* /*event*/)
{
    if (m_document.selectedField() == m_key)
        QPainter(this).fillRect(rect(), Colours(palette()).marked());
}

void FieldRow::mousePressEvent(QMouseEvent* /*event*/)
{
    m_document.selectField(m_key);
}

void FieldRow::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    startEditing();
}

void FieldRow::focusInEvent(QFocusEvent* /*event*/)
{
    m_document.selectField(m_key);
}

} // namespace sw
