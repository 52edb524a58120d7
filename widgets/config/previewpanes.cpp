#include "widgets/config/previewpanes.h"

#include "core/output/launch.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QScrollBar>

namespace sw {

ConfigPreview::ConfigPreview(const Document& document, QWidget* parent) : QPlainTextEdit(parent), m_document(document)
{
    setObjectName("preview");
    setAccessibleName(tr("Preview of config.json"));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);

    connect(&document, &Document::changed, this, &ConfigPreview::refresh);
}

void ConfigPreview::refresh()
{
    const QString text = m_document.isOpen()
                             ? QString::fromStdString(configText(m_document.snapshot().source()).value_or(""))
                             : QString();
    if (text == toPlainText())
        return;
    const int position = verticalScrollBar()->value();
    setPlainText(text);
    verticalScrollBar()->setValue(position);
}

LaunchView::LaunchView(const Document& document, QWidget* parent)
    : RichView([this](RichView&) { return compose(); }, parent), m_document(document)
{
    setObjectName("launch");
    setAccessibleName(tr("Launch command"));
    connect(&document, &Document::changed, this, [this] {
        if (isVisible())
            refresh();
    });
}

void LaunchView::showEvent(QShowEvent* event)
{
    refresh();
    RichView::showEvent(event);
}

QString LaunchView::compose()
{
    if (!m_document.isOpen())
        return {};
    const Engine* chosen = m_document.choices().engine;
    QString html;
    if (countOf(m_document.resolution().findings, Severity::Error) > 0)
        html = paragraph(coloured(tr("There are errors: settle them and export before you launch."),
                                  colours().severity(Severity::Error)));
    else if (!m_document.bundle().isValid() &&
             std::ranges::count(m_document.resolution().findings, Code::NoConfig, &Finding::code) > 0)
        html = paragraph(coloured(tr("Export before you launch."), colours().severity(Severity::Warning)));
    QStringList notes;
    for (const Engine& engine : engines()) {
        if (chosen ? chosen != &engine : !engine.isMain)
            continue;
        const QString title = u"<b>%1</b> &nbsp;"_s.arg(shown(engine.title));
        const auto plan = planLaunch(m_document.snapshot().source(), engine, m_document.bundle());
        if (!plan) {
            html += paragraph(title + escaped(translated(plan.error())));
            continue;
        }
        const QString command = QString::fromStdString(shellCommand(*plan));
        html += paragraph(title + link(command == m_copied ? tr("Copied") : tr("Copy"), [this, command] {
                              QGuiApplication::clipboard()->setText(m_copied = command);
                              refresh();
                          }));
        html += paragraph(u"<code style=\"white-space:pre-wrap\">%1</code>"_s.arg(escaped(command)));
        for (const Text& note : plan->notes)
            notes.append(paragraph(coloured(escaped(note), colours().muted())));
    }
    notes.removeDuplicates();
    return html + notes.join(QString());
}

} // namespace sw
