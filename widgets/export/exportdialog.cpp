#include "widgets/export/exportdialog.h"

#include "core/inference/fields/fieldvalue.h"
#include "widgets/common/labels.h"
#include "widgets/common/prompts.h"
#include "widgets/common/richview.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/words.h"
#include "widgets/remote/remotebrowser.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>

namespace sw {

ExportDialog::ExportDialog(Document& document, Prompts& prompts, bool startsAsBundle, QWidget* parent)
    : QDialog(parent), m_document(document), m_prompts(prompts),
      m_guesses(new RichView([this](RichView& view) { return composeGuesses(view); })),
      m_asFile(new QRadioButton(tr("&config.json alone"))),
      m_asBundle(new QRadioButton(tr("A &folder ready to launch, with the weights"))), m_destination(new QLineEdit),
      m_format(new QComboBox), m_outcome(new RichView([this](RichView& view) { return composeOutcome(view); })),
      m_export(new QPushButton)
{
    setObjectName("exportDialog");
    setWindowTitle(tr("Export"));
    const Checkpoint& checkpoint = document.analysis().checkpoint;
    m_asBundle->setEnabled(!checkpoint.folder.traits().hasOnlyHeaders);
    (startsAsBundle && m_asBundle->isEnabled() ? m_asBundle : m_asFile)->setChecked(true);
    m_format->addItems({tr("Native: for every engine"), tr("Speculators: for vLLM and the speculators library")});
    m_format->setCurrentIndex(static_cast<int>(document.resolution().format));
    layOut();

    m_debounce.setSingleShot(true);
    m_debounce.setInterval(200);
    connect(&m_debounce, &QTimer::timeout, this, &ExportDialog::replan);
    connect(m_destination, &QLineEdit::textEdited, this, [this] {
        m_tasks.cancel();
        m_plan.reset();
        needsLogin() ? m_debounce.stop() : m_debounce.start();
        refresh();
    });
    connect(m_asBundle, &QRadioButton::toggled, this, &ExportDialog::suggestDestination);
    connect(m_format, &QComboBox::activated, this, [this](int index) {
        m_document.change(tr("Choose the format"),
                          [&](Choices& choices) { choices.format = static_cast<ConfigFormat>(index); });
    });
    connect(&document, &Document::changed, this, &ExportDialog::replan);
    connect(&document, &Document::opened, this, &QDialog::reject);
    connect(m_export, &QPushButton::clicked, this, &ExportDialog::write);
    suggestDestination();
    m_destination->setFocus();
    resize(charactersWide(*this, 100), fontMetrics().height() * 30);
}

void ExportDialog::layOut()
{
    m_guesses->setObjectName("guesses");
    m_guesses->setAccessibleName(tr("Remaining guesses"));
    m_asBundle->setObjectName("asBundle");
    m_destination->setObjectName("destination");
    m_destination->setToolTip(tr("A path on this computer, or [user@]host:/path"));
    m_format->setObjectName("format");
    m_outcome->setObjectName("outcome");
    m_outcome->setAccessibleName(tr("What will happen"));
    m_export->setObjectName("confirmExport");

    auto* kinds = new QHBoxLayout;
    kinds->addWidget(m_asFile);
    kinds->addWidget(m_asBundle, 1);
    auto* browseButton = new QPushButton(tr("&Browse…"));
    browseButton->setAutoDefault(false);
    connect(browseButton, &QPushButton::clicked, this, &ExportDialog::browse);
    auto* path = new QHBoxLayout;
    path->addWidget(m_destination, 1);
    path->addWidget(browseButton);
    auto* pathLabel = new QLabel(tr("&To"));
    pathLabel->setBuddy(m_destination);
    auto* form = new QFormLayout;
    form->addRow(tr("Write"), kinds);
    form->addRow(pathLabel, path);
    form->addRow(tr("F&ormat"), m_format);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_export, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_guesses, 3);
    layout->addLayout(form);
    layout->addWidget(m_outcome, 2);
    layout->addWidget(new TaskProgress(m_tasks));
    layout->addWidget(buttons);
    form->setRowVisible(m_format, m_document.analysis().identity().isDrafter);
    m_export->setDefault(true);
}

void ExportDialog::suggestDestination()
{
    const Checkpoint& checkpoint = m_document.analysis().checkpoint;
    const Location folder = checkpoint.folder.withPath(checkpoint.absoluteFolder);
    std::string path = (folder / "config.json").text();
    if (checkpoint.folder.traits().hasOnlyHeaders) {
        path = QDir::current().filePath(u"config.json"_s).toStdString();
    } else if (m_asBundle->isChecked()) {
        const std::string title = checkpoint.title();
        const bool isLoneFile = title == checkpoint.name;
        path = (isLoneFile ? folder / (title.substr(0, title.rfind('.')) + "-bundle")
                           : folder.withPath(folder.path() + "-bundle"))
                   .text();
    }
    m_destination->setText(QString::fromStdString(path));
    replan();
}

void ExportDialog::browse()
{
    const auto kind = m_asBundle->isChecked() ? Prompts::PathKind::Folder : Prompts::PathKind::NewFile;
    const auto use = [this](const QString& path) {
        m_destination->setText(path);
        replan();
    };
    const QString start = m_destination->text();
    if (m_document.services()->locator.traitsOf(start.toStdString()).usesNetwork)
        askRemotePath(this, m_prompts, m_document.services()->locator, kind, tr("Export to"), start, use);
    else if (const QString path = m_prompts.askPath(this, kind, tr("Export to"), start); !path.isEmpty())
        use(path);
}

bool ExportDialog::needsLogin() const
{
    return !m_plan && !m_tasks.isRunning() && m_refusals.empty() &&
           m_document.services()->locator.needsLogin(m_destination->text().toStdString());
}

void ExportDialog::replan()
{
    if (!m_document.isOpen() || m_isWriting)
        return;
    m_debounce.stop();
    m_tasks.cancel();
    m_plan.reset();
    m_refusals = exportRefusals(m_document.snapshot().source());
    if (m_refusals.empty() && !m_destination->text().isEmpty()) {
        m_tasks.start(
            [snapshot = m_document.snapshot(), services = m_document.services(),
             path = m_destination->text().toStdString(),
             kind = m_asBundle->isChecked() ? ExportKind::Bundle : ExportKind::File](const Job& job) {
                return ExportPlan::prepare(snapshot.source(), services->locator, path, kind, job);
            },
            [this](Result<ExportPlan> plan) {
                m_plan = std::move(plan);
                refresh();
            });
    }
    refresh();
}

void ExportDialog::write()
{
    if (!m_plan || !*m_plan)
        return replan();
    m_isWriting = true;
    // A file is replaced only if the plan showed that it would be.
    m_tasks.start(
        [plan = **m_plan, analysis = m_document.snapshot().analysis](const Job& job) {
            return plan.write(plan.config.replacesFile() ? Replace::Yes : Replace::No, job);
        },
        [this, file = (*m_plan)->config.destination.text()](const Result<ExportPlan::Outcome>& outcome) {
            if (outcome) {
                m_document.markExported(outcome->ownConfig, outcome->bundle);
                emit exported(translated(sentences({say("Wrote %1.", file), outcome->weights})));
                return accept();
            }
            m_isWriting = false;
            m_plan = fail(outcome.error());
            refresh();
        });
    refresh();
}

void ExportDialog::reject()
{
    m_tasks.cancel();
    QDialog::reject();
}

void ExportDialog::refresh()
{
    const bool isRefused = m_plan && !*m_plan && m_plan->error().code == Code::BadDestination;
    const bool hasFailed = m_plan && !*m_plan && !isRefused;
    const bool replaces = m_plan && *m_plan && (*m_plan)->config.replacesFile();
    m_export->setText(needsLogin() ? tr("Co&nnect")
                      : hasFailed  ? tr("Try &again")
                      : replaces   ? tr("&Replace")
                                   : tr("&Export"));
    m_export->setEnabled((m_plan || needsLogin()) && !isRefused && !m_isWriting);
    for (QWidget* control : QWidgetList{m_destination, m_format, m_asFile})
        control->setEnabled(!m_isWriting);
    m_guesses->refresh();
    m_outcome->refresh();
    // A single line leaves its room to the differences.
    m_guesses->setMaximumHeight(m_guesses->document()->blockCount() > 1 ? QWIDGETSIZE_MAX
                                                                        : fontMetrics().height() * 2 + 8);
}

QString ExportDialog::composeGuesses(RichView& view)
{
    const Colours colours = view.colours();
    const auto showField = [&](const std::string& key) {
        return view.link(tr("Edit"), [this, key] {
            reject();
            emit m_document.editorRequested(key);
        });
    };
    const auto heading = [&](const QString& text, const QColor& colour) {
        return RichView::paragraph(u"<b>%1</b>"_s.arg(RichView::coloured(text, colour)));
    };
    QString html;
    if (!m_refusals.empty()) {
        html = heading(tr("Nothing can be exported yet."), colours.severity(Severity::Error));
        for (const Finding& refusal : m_refusals)
            html += RichView::paragraph(escaped(translated(refusal)) + u' ' +
                                        (refusal.field.empty() ? QString() : showField(refusal.field)));
        return html;
    }
    for (const Finding& finding : m_document.resolution().findings) {
        const bool isRepaired = finding.offers<action::RepairOnExport>();
        if (finding.severity != Severity::Note && !isRepaired)
            html +=
                RichView::paragraph(RichView::coloured(escaped(finding.message), colours.severity(finding.severity)));
    }
    const std::vector<const Field*> guesses = guessesIn(m_document.resolution(), true);
    const QString stakes = m_document.analysis().identity().isDrafter
                               ? tr("Still guesses (%1). A wrong one usually costs speed, with no error.")
                               : tr("Still guesses (%1). A wrong one can spoil the model's text, with no error.");
    if (!guesses.empty())
        html += heading(stakes.arg(guesses.size()), colours.origin(Origin::Guess));
    else if (html.isEmpty())
        html += heading(tr("No value that matters is a guess."), colours.success());
    for (const Field* field : guesses) {
        html += RichView::paragraph(u"<b>%1</b> = %2. %3 %4"_s.arg(
            shown(field->key()), escaped(shown(summariseValue(field->effective.value))),
            RichView::coloured(escaped(field->effective.evidence), colours.muted()), showField(field->key())));
    }
    for (const Text& departure : departuresIn(m_document.resolution()))
        html += RichView::paragraph(RichView::coloured(escaped(departure), colours.severity(Severity::Warning)));
    return html;
}

QString ExportDialog::composeOutcome(RichView& view) const
{
    const Colours colours = view.colours();
    if (needsLogin())
        return RichView::coloured(tr("This is on another machine. Connect to check it; nothing is written yet."),
                                  colours.muted());
    if (!m_plan)
        return m_refusals.empty() && !m_destination->text().isEmpty()
                   ? RichView::coloured(tr("Checking the destination…"), colours.muted())
                   : QString();
    if (!*m_plan)
        return RichView::coloured(escaped(translated(m_plan->error())), colours.severity(Severity::Error));
    const PreparedExport& config = (*m_plan)->config;
    const QString name = escaped(shown(config.destination.text()));
    const std::optional<Bundle>& bundle = (*m_plan)->bundle;
    const QString others = !bundle ? QString() : RichView::paragraph(escaped(bundle->describeCompanions()));
    if (!config.replaced) {
        const bool sharesFolder = (*m_plan)->isOwnConfig && !m_document.analysis().checkpoint.others.empty();
        return RichView::paragraph(tr("Writes %1.").arg(name)) + others +
               RichView::paragraph(bundle ? tr("The weights are linked where the disk allows it, and copied otherwise.")
                                   : sharesFolder ? tr("That folder holds other weights, which engines would load too. "
                                                       "A folder ready to launch avoids this.")
                                                  : QString()) +
               RichView::coloured(u"<pre>%1</pre>"_s.arg(escaped(QString::fromStdString(config.text))),
                                  colours.muted());
    }
    if (!config.differences)
        return others + tr("<b>Replaces</b> %1, which is empty.").arg(name);
    if (config.differences->empty())
        return others + tr("%1 already has these values.").arg(name);
    const auto side = [&](const std::optional<Json>& value, const QColor& colour) {
        return value ? RichView::coloured(escaped(shown(summariseValue(*value))), colour)
                     : RichView::coloured(tr("(absent)"), colours.muted());
    };
    QString rows;
    for (const ConfigDifference& difference : *config.differences) {

        rows += u"<tr><td>%1&nbsp;&nbsp;</td><td>%2 → %3</td></tr>"_s.arg(
            escaped(shown(difference.path)), side(difference.before, colours.severity(Severity::Error)),
            side(difference.after, colours.success()));
    }
    const QString caution = config.caution().empty()
                                ? QString()
                                : RichView::coloured(escaped(config.caution()), colours.severity(Severity::Warning));
    return RichView::paragraph(caution) + others +
           RichView::paragraph(tr("<b>Replaces</b> %1, with these differences:").arg(name)) +
           u"<table>%1</table>"_s.arg(rows);
}

} // namespace sw
