#include "widgets/config/findingsview.h"

#include "widgets/common/words.h"
#include "widgets/document/document.h"

namespace sw {

FindingsView::FindingsView(Document& document, QWidget* parent)
    : RichView([this](RichView&) { return compose(); }, parent), m_document(document)
{
    setObjectName("findings");
    setAccessibleName(tr("Findings"));
    connect(&document, &Document::changed, this, &RichView::refresh);
}

QString FindingsView::heading() const
{
    const auto count = [this](Severity severity) { return countOf(m_document.resolution().findings, severity); };
    const std::size_t errors = count(Severity::Error);
    const std::size_t warnings = count(Severity::Warning);
    const std::size_t notes = count(Severity::Note);
    return tr("Findings (%1, %2, %3)")
        .arg(errors == 1 ? tr("1 error") : tr("%L1 errors").arg(errors),
             warnings == 1 ? tr("1 warning") : tr("%L1 warnings").arg(warnings),
             notes == 1 ? tr("1 note") : tr("%L1 notes").arg(notes));
}

QString FindingsView::compose()
{
    constexpr std::size_t kMostShown = 200;
    if (!m_document.isOpen())
        return {};
    const Findings& findings = m_document.resolution().findings;
    QString rows = composeVerdict();
    for (const Finding& finding : std::span(findings).first(std::min(findings.size(), kMostShown)))
        rows += composeFinding(finding);
    const QString rest =
        findings.size() > kMostShown ? tr("and %L1 more").arg(findings.size() - kMostShown) : QString();
    return u"<table cellspacing=\"0\" cellpadding=\"1\">%1</table>"_s.arg(rows) + rest;
}

QString FindingsView::composeVerdict() const
{
    const Resolution& resolution = m_document.resolution();
    const QColor colour =
        std::array{colours().severity(Severity::Error), colours().severity(Severity::Warning), colours().success(),
                   colours().muted()}[static_cast<std::size_t>(resolution.verdict)];
    return u"<tr><td style=\"white-space:nowrap\"><b>%1</b>&nbsp;&nbsp;</td><td><b>%2</b></td></tr>"_s.arg(
        coloured(escaped(verdictLabel(resolution.verdict)), colour),
        escaped(explainVerdict(resolution.verdict, resolution)));
}

QString FindingsView::composeFinding(const Finding& finding)
{
    QStringList links;
    if (finding.hasFix()) {
        const auto* set = finding.offers<action::SetField>();
        const QString fix =
            set ? tr("Use %1").arg(shown(set->value)) : translated(finding.offers<action::RepairOnExport>()->repair);
        links.append(
            u"<b>%1</b>"_s.arg(link(tr("Fix: %1").arg(fix), [this, finding] { m_document.applyFix(finding); })));
    }
    if (findField(m_document.resolution().fields, finding.field))
        links.append(link(tr("Show field"), [this, key = finding.field] { emit m_document.editorRequested(key); }));
    if (m_document.analysis().checkpoint.find(finding.tensor))
        links.append(
            link(tr("Show tensor"), [this, name = finding.tensor] { emit m_document.revealRequested({name}); }));

    if (finding.offers<action::RebuildIndex>())
        links.append(link(tr("Rebuild the index…"), [this] { emit repairRequested(true); }));
    if (finding.offers<action::StripPrefix>())
        links.append(link(tr("Copy without the wrappers…"), [this] { emit repairRequested(false); }));
    if (finding.offers<action::CopyPredictionLayer>())
        links.append(u"<code>shapewright-cli repair PATH --prediction-layer-from BASE -o DIR</code>"_s);
    if (const auto* choose = finding.offers<action::ChooseEngine>()) {
        const Engine* engine = findEngine(choose->name);
        links.append(link(tr("Use %1").arg(shown(engine->title)), [this, engine] {
            m_document.change(tr("Choose the engine"), [&](Choices& choices) { choices.engine = engine; });
        }));
    }
    if (finding.offers<action::OpenOtherWeights>()) {
        constexpr std::size_t kMostOffered = 5;
        const Checkpoint& checkpoint = m_document.analysis().checkpoint;
        for (const std::string& name :
             std::span(checkpoint.others).first(std::min(checkpoint.others.size(), kMostOffered))) {
            const QString path = QString::fromStdString((checkpoint.folder / name).text());
            links.append(link(tr("Open %1").arg(shown(name)), [this, path] { emit openRequested(path); }));
        }
    }

    const QString severity = std::array{tr("error"), tr("warning"), tr("note")}[static_cast<int>(finding.severity)];
    // A fix says the same as its remedy, in the window's terms.
    const QString remedy = finding.hasFix() ? QString() : coloured(escaped(finding.remedy), colours().muted());
    return u"<tr><td style=\"white-space:nowrap\"><b>%1</b>&nbsp;&nbsp;</td><td>%2 %3 %4 %5</td></tr>"_s.arg(
        coloured(severity, colours().severity(finding.severity)), escaped(finding.message), remedy,
        links.join(u" · "_s), coloured(u"<small>[%1]</small>"_s.arg(shown(codeName(finding.code))), colours().muted()));
}

} // namespace sw
