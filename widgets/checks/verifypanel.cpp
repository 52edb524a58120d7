#include "widgets/checks/verifypanel.h"

#include "core/base/sha256.h"
#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/richview.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

#include <variant>

namespace sw {

VerifyPanel::VerifyPanel(Document& document)
    : Surface(Qt::TopEdge), m_document(document), m_hash(new QLineEdit),
      m_report(new RichView([this](RichView&) { return compose(); })), m_start(new Button(tr("Verify the &Weights"))),
      m_stop(new Button(tr("Cancel")))
{
    m_report->setObjectName("verifyReport");
    m_report->setAccessibleName(tr("Result"));
    m_report->blendIn();
    m_hash->setObjectName("expectedHash");
    m_hash->setAccessibleName(tr("Expected SHA-256"));
    m_hash->setPlaceholderText(tr("Optional: the publisher's SHA-256, or one for each shard"));
    m_start->setObjectName("startVerify");
    m_stop->setObjectName("stopVerify");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins(2, 1, 2, 1) * pageMargin() / 2);
    layout->addWidget(m_report);
    layout->addLayout(rowOf({m_hash, new TaskProgress(m_runner), m_start, m_stop}));

    document.addJob(m_runner, [] { return tr("Verifying"); });
    connect(m_start, &QPushButton::clicked, this, &VerifyPanel::start);
    connect(m_hash, &QLineEdit::returnPressed, this, &VerifyPanel::start);
    connect(m_stop, &QPushButton::clicked, this, [this] {
        m_runner.cancel();
        setStatus(tr("Cancelled. The weights have not been verified."));
    });
    setStatus(tr("Only the headers have been read. Verifying reads every value, to find NaNs and zeroed stretches."));
}

void VerifyPanel::start()
{
    const std::string typed = m_hash->text().toStdString();
    const auto hashes = parseSha256List(typed);
    if (!hashes)
        return setStatus(translated(hashes.error()));

    // Either the notice that needs consent, or the result.
    using Outcome = std::variant<Text, ProbeReport>;
    m_runner.start(
        [state = m_document.snapshot(), services = m_document.services(), mustWarn = !m_hasWarned,
         options = VerifyOptions{.expectedHashes = *hashes}](const Job& job) -> Result<Outcome> {
            SW_TRY_VALUE(verification,
                         Verification::plan(*state.analysis, state.context, services->catalogue, options, job));
            const auto notice = transferNotice(state.analysis->checkpoint, verification.bytesToRead());
            return notice && mustWarn ? Outcome(*notice) : Outcome(verification.run(job));
        },
        [this](const Result<Outcome>& outcome) {
            m_hasWarned = m_hasWarned || outcome;
            if (!outcome)
                setStatus(translated(outcome.error()));
            else if (const Text* notice = std::get_if<Text>(&*outcome))
                setStatus(translated(*notice) + u' ' + tr("Press Verify to go ahead."));
            else
                finish(std::get<ProbeReport>(*outcome));
        });
    setStatus(tr("Reading every value…"));
}

void VerifyPanel::finish(const ProbeReport& report)
{
    m_document.recordEvidence(report.observations);
    setStatus({});
    m_result = report;
    m_report->refresh();
}

void VerifyPanel::setStatus(const QString& status)
{
    m_status = status;
    m_result.reset();
    m_start->setVisible(!m_runner.isRunning());
    m_stop->setVisible(m_runner.isRunning());
    m_report->refresh();
}

QString VerifyPanel::compose()
{
    if (!m_result)
        return RichView::coloured(escaped(m_status), m_report->colours().muted());
    const Colours colours = m_report->colours();
    const bool hasErrors = countOf(m_result->findings(), Severity::Error) > 0;
    const auto headline = [](const QString& text, const QColor& colour) {
        return RichView::coloured(u"<b>%1</b> "_s.arg(text), colour);
    };
    QString html = headline(tr("No damage was found."), colours.success());
    if (hasErrors)
        html =
            headline(tr("The weights did not pass. The faults are listed above."), colours.severity(Severity::Error));
    else if (!m_result->isComplete)
        html = headline(tr("The weights could not be verified in full."), colours.severity(Severity::Warning));
    html += escaped(sentences(m_result->statement));
    // The hashes of many shards are in the copied report.
    if (m_result->hashes.size() == 1)
        html += u"<br>"_s + RichView::coloured(escaped(hashLines().front()), colours.muted());
    return html;
}

QStringList VerifyPanel::hashLines() const
{
    QStringList lines;
    for (const auto& [file, hash] : m_result->hashes)
        lines.append(tr("SHA-256 of %1: %2").arg(shown(file), shown(hash)));
    return lines;
}

QStringList VerifyPanel::reportLines() const
{
    return m_result ? QStringList{translated(sentences(m_result->statement))} + hashLines()
                    : QStringList{tr("The values of the weights were not read.")};
}

} // namespace sw
