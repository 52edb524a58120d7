#include "widgets/config/fieldrow.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/config/fieldeditors.h"
#include "widgets/document/document.h"

#include <QBoxLayout>
#include <QToolButton>

namespace sw {

FieldRow::FieldRow(Document& document, const FieldSpec& spec, int labelWidth, QWidget* parent)
    : QWidget(parent), m_document(document), m_label(new ToneLabel(translated(spec.label))),
      m_editor(FieldEditor::create(document, spec)), m_origin(new ToneLabel), m_reset(new QToolButton),
      m_hint(makeHint())
{
    const QString key = shown(spec.key);
    m_label->setBuddy(m_editor->mainControl());
    m_label->setToolTip(key);
    m_label->setWordWrap(true);
    // A key without a label of its own may break after each underscore.
    m_label->setText(m_label->text().replace(u'_', u"_\u200B"_s));
    m_label->setFixedWidth(labelWidth);
    m_origin->setObjectName(key + u"-origin"_s);
    m_origin->setMinimumWidth(charactersWide(*this, 8));
    m_reset->setObjectName(key + u"-reset"_s);
    m_reset->setText(u"↺"_s);
    m_reset->setAutoRaise(true);
    m_reset->setToolTip(tr("Reset to the inferred value"));
    m_reset->setAccessibleName(tr("Reset %1").arg(m_label->text()));
    m_hint->setObjectName(key + u"-hint"_s);
    m_hint->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* line = new QHBoxLayout;
    line->setSpacing(6);
    line->addWidget(m_label);
    line->addWidget(m_editor, 1);
    line->addWidget(m_origin);
    line->addWidget(m_reset);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addLayout(line);
    if (QWidget* wide = m_editor->wideControl()) {
        layout->addSpacing(2);
        layout->addWidget(wide);
    }
    layout->addWidget(m_hint);

    connect(m_reset, &QToolButton::clicked, this, [this, &spec] {
        m_editor->mainControl()->setFocus();
        m_document.resetField(spec.key);
    });
}

QWidgetList FieldRow::controls() const
{
    QWidgetList controls = {m_editor->mainControl(), m_editor->wideControl(), m_reset};
    controls.removeAll(nullptr);
    controls.erase(std::unique(controls.begin(), controls.end()), controls.end());
    return controls;
}

void FieldRow::display(const Field& field)
{
    const bool isEdited = m_document.choices().edits.contains(field.key());
    QFont labelFont = font();
    labelFont.setBold(isEdited);
    m_label->setFont(labelFont);
    m_editor->display(field);
    m_reset->setEnabled(isEdited);

    const Origin origin = field.effective.origin;
    m_origin->setText(field.isRelevant() ? translated(originInfo(origin).label) : QString());
    m_origin->setToolTip(translated(originInfo(origin).meaning));
    m_origin->setTone([origin](const Colours& colours) { return colours.origin(origin); });

    const Findings& findings = m_document.resolution().findings;
    const auto problem = std::ranges::find_if(
        findings, [&](const Finding& one) { return one.field == field.key() && one.severity != Severity::Note; });
    if (problem == findings.end()) {
        m_hint->setText(translated(sentences({field.remark, field.spec->risk})));
        m_hint->setTone(&Colours::muted);
    } else {
        m_hint->setText(translated(problem->message));
        m_hint->setTone([severity = problem->severity](const Colours& colours) { return colours.severity(severity); });
    }
    m_hint->setVisible(!m_hint->text().isEmpty());
}

} // namespace sw
