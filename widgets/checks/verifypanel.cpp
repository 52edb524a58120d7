#include "widgets/values/verifydialog.h"

#include "core/base/sha256.h"
#include "core/checkpoint/tensorstore.h"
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

VerifyDialog::VerifyDialog(Document& document, QWidget* parent)
    : QDialog(parent), m_document(document), m_hash(new QLineEdit),
      m_report(new RichView([this](RichView&) { return compose(); })), m_start(new QPushButton(tr("&Verify"))),
      m_stop(new QPushButton)
{
    setObjectName("verifyDialog");
    setWindowTitle(tr("Verify the weights"));
    m_report->setObjectName("verifyReport");
    m_report->setAccessibleName(tr("Result"));
    m_hash->setObjectName("expectedHash");
    m_hash->setPlaceholderText(tr("Optional: the publisher's, or one for each shard"));
    m_start->setObjectName("startVerify");
    m_start->setDefault(true);
    m_stop->setObjectName("stopVerify");
    auto* label = new QLabel(tr("Expected &SHA-256"));
    label->setBuddy(m_hash);
    auto* hashRow = new QHBoxLayout;
    hashRow->addWidget(label);
    hashRow->addWidget(m_hash, 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(new TaskProgress(m_runner), 1);
    buttons->addStretch();
    buttons->addWidget(m_start);
    buttons->addWidget(m_stop);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_report, 1);
    layout->addLayout(hashRow);
    layout->addLayout(buttons);
    resize(charactersWide(*this, 105), charactersWide(*this, 50));

    connect(m_start, &QPushButton::clicked, this, [this] { start(Consent::Given); });
    connect(m_stop, &QPushButton::clicked, this, [this] {
        if (!m_runner.isRunning())
            return reject();
        m_runner.cancel();
        setStatus(tr("Cancelled. The weights have not been verified."));
    });
    connect(this, &QDialog::finished, &m_runner, &TaskRunner::cancel);
    connect(&document, &Document::opened, this, &QDialog::reject);
    start(Consent::Ask);
}

void VerifyDialog::start(Consent consent)
{
    const std::string typed = m_hash->text().toStdString();
    const auto hashes = parseSha256List(typed);
    if (!hashes)
        return setStatus(translated(hashes.error()));

    // Either the notice that needs consent, or the result.
    using Outcome = std::variant<Text, ProbeReport>;
    m_runner.start(
        [state = m_document.snapshot(), services = m_document.services(), consent,
         options = VerifyOptions{.expectedHashes = *hashes}](const Job& job) -> Result<Outcome> {
            SW_TRY_VALUE(verification,
                         Verification::plan(*state.analysis, state.context, services->catalogue, options, job));
            const auto notice = transferNotice(state.analysis->checkpoint, verification.bytesToRead());
            return notice && consent == Consent::Ask ? Outcome(*notice) : Outcome(verification.run(job));
        },
        [this](const Result<Outcome>& outcome) {
            if (!outcome)
                setStatus(translated(outcome.error()));
            else if (const Text* notice = std::get_if<Text>(&*outcome))
                setStatus(translated(*notice) + u' ' + tr("Press Verify to go ahead."));
            else
                finish(std::get<ProbeReport>(*outcome));
        });
    setStatus(tr("Reading every value…"));
}

void VerifyDialog::finish(const ProbeReport& report)
{
    m_document.recordEvidence(report.observations);
    setStatus({});
    m_result = report;
    m_report->refresh();
}

void VerifyDialog::setStatus(const QString& status)
{
    m_status = status;
    m_result.reset();
    m_start->setEnabled(!m_runner.isRunning());
    m_stop->setText(m_runner.isRunning() ? tr("Cancel") : tr("Close"));
    m_report->refresh();
}

QString VerifyDialog::compose()
{
    if (!m_result)
        return RichView::paragraph(escaped(m_status));
    const Colours colours = m_report->colours();
    const Findings findings = m_result->findings();
    const bool hasErrors = countOf(findings, Severity::Error) > 0;
    const auto headline = [](const QString& text, const QColor& colour) {
        return RichView::paragraph(RichView::coloured(u"<b>%1</b>"_s.arg(text), colour));
    };
    QString html = headline(tr("No damage was found."), colours.success());
    if (hasErrors)
        html = headline(tr("The weights did not pass."), colours.severity(Severity::Error));
    else if (!m_result->isComplete)
        html = headline(tr("The weights could not be verified in full."), colours.severity(Severity::Warning));
    for (const Text& sentence : m_result->statement)
        html += RichView::paragraph(escaped(sentence));
    for (const Finding& finding : findings) {
        const auto reveal = [this, name = finding.tensor] { emit m_document.revealRequested({name}); };
        html += RichView::paragraph(u"%1 %2 %3 %4"_s.arg(
            RichView::coloured(u"<b>%1</b>"_s.arg(shown(codeName(finding.code))), colours.severity(finding.severity)),
            escaped(finding.message), RichView::coloured(escaped(finding.remedy), colours.muted()),
            finding.tensor.empty() ? QString() : m_report->link(tr("Show tensor"), reveal)));
    }
    for (const auto& [file, hash] : m_result->hashes)
        html += RichView::paragraph(
            RichView::coloured(escaped(tr("SHA-256 of %1: %2").arg(shown(file), shown(hash))), colours.muted()));
    return html;
}

} // namespace sw
