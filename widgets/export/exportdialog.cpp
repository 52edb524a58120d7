#include "widgets/export/exportdialog.h"

#include "core/base/system/system.h"
#include "core/storage/hub/hubcache.h"
#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/prompts.h"
#include "widgets/common/richview.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/words.h"
#include "widgets/remote/pathpicker.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>

namespace sw {

ExportDialog::ExportDialog(Document& document, const PathPicker& picker, bool insistsOnBundle, QWidget* parent)
    : QDialog(parent), m_document(document), m_picker(picker),
      m_guesses(new RichView([this](RichView& view) { return composeGuesses(view); })),
      m_asFile(new QRadioButton(tr("&config.json alone"))),
      m_asBundle(new QRadioButton(tr("A &folder ready to launch, with the weights (a bundle)"))),
      m_destination(new QLineEdit), m_format(new QComboBox),
      m_outcome(new RichView([this](RichView& view) { return composeOutcome(view); })), m_export(new PrimaryButton)
{
    setObjectName("exportDialog");
    setWindowTitle(tr("Export"));
    const Checkpoint& checkpoint = document.analysis().checkpoint;
    m_asBundle->setEnabled(!checkpoint.folder.traits().hasOnlyHeaders && !checkpoint.conversion);
    const bool needsFolder = insistsOnBundle || document.bundle().isValid() || isCacheSnapshot(checkpoint.folder) ||
                             !folderObstacle(document.analysis(), document.choices().engine).empty();
    (needsFolder && m_asBundle->isEnabled() ? m_asBundle : m_asFile)->setChecked(true);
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
    resize(charactersWide(*this, 100),
           std::min(fontMetrics().height() * 36, parent->window()->height() - 2 * pageMargin()));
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
    auto* pathLabel = new QLabel(tr("&Destination"));
    pathLabel->setBuddy(m_destination);
    auto* form = new QFormLayout;
    form->addRow(tr("Write"), kinds);
    form->addRow(pathLabel, path);
    form->addRow(tr("F&ormat"), m_format);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_export, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins(1, 1, 1, 1) * pageMargin());
    layout->setSpacing(pageMargin() * 3 / 4);
    m_guesses->blendIn(13 * pageMargin());
    m_outcome->setFrameShape(QFrame::StyledPanel);
    m_outcome->document()->setDocumentMargin(pageMargin() / 2.0);
    layout->addWidget(m_guesses);
    layout->addLayout(form);
    layout->addWidget(m_outcome, 1);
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
    if (checkpoint.folder.traits().hasOnlyHeaders || (checkpoint.folder.traits().isHub && !m_asBundle->isChecked())) {
        path = QDir::current().filePath(u"config.json"_s).toStdString();
    } else if (m_asBundle->isChecked() && m_document.bundle().isValid()) {
        path = m_document.bundle().text();
    } else if (m_asBundle->isChecked()) {
        path = suggestedFolder(checkpoint, "-bundle", !isSafetensors(checkpoint)).text();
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
    m_picker.pickNear(m_destination->text(), this, kind, tr("Export to"), use);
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
                auto plan = ExportPlan::prepare(snapshot.source(), services->locator, path, kind, job);
                if (plan)
                    plan->keepsBackup = true;
                return plan;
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
        [this, config = (*m_plan)->config](const Result<ExportPlan::Outcome>& outcome) {
            if (outcome) {
                m_document.markExported(*outcome, config.text);
                const Text backup =
                    outcome->backup.isValid() ? say("The old config is kept as %1.", outcome->backup.name()) : Text();
                emit exported(
                    translated(sentences({say("Wrote %1.", config.destination.text()), outcome->weights, backup})),
                    config.destination.parent());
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
        return RichView::paragraph(u"<big><b>%1</b></big>"_s.arg(RichView::coloured(text, colour)));
    };
    QString html;
    if (!m_refusals.empty()) {
        html = heading(tr("Nothing can be exported yet."), colours.severity(Severity::Error));
        for (const Finding& refusal : m_refusals)
            html += RichView::paragraph(escaped(translated(refusal)) + u' ' +
                                        (refusal.field.empty() ? QString() : showField(refusal.field)));
        return html;
    }
    const Resolution& resolution = m_document.resolution();
    bool staysBroken = false;
    for (const Finding& finding : resolution.findings) {
        if (finding.severity == Severity::Note || finding.offers<action::RepairOnExport>())
            continue;
        staysBroken = staysBroken || finding.severity == Severity::Error;
        html += RichView::paragraph(RichView::coloured(escaped(finding.message), colours.severity(finding.severity)));
    }
    const std::size_t needs = resolution.needs.size();
    const QString stakes = m_document.analysis().identity().isDrafter
                               ? tr("If one is wrong, the server starts but gains less speed.")
                               : tr("If one is wrong, the model loads but writes worse text.");
    html.prepend(
        staysBroken ? heading(tr("The export leaves errors that it cannot repair."), colours.ink(Alert::Broken))
        : needs > 0 ? heading(needs == 1 ? tr("1 value still needs you.") : tr("%1 values still need you.").arg(needs),
                              colours.ink(Alert::NeedsYou)) +
                          RichView::paragraph(stakes)
        : resolution.isVariant ? heading(tr("Unchecked: Shapewright does not know this variant."), colours.muted())
                               : heading(tr("Ready. Every value that matters is known."), colours.success()));
    QString rows;
    for (const Field* field : guessesIn(resolution, true)) {
        const auto confirm = [this, key = field->key(), value = field->effective.value] {
            m_document.chooseValue(key, value);
        };
        rows +=
            u"<tr><td><code>%1&nbsp;&nbsp;</code></td><td><code>%2&nbsp;&nbsp;</code></td><td>%3&nbsp;&nbsp;&nbsp;</td><td>%4&nbsp;&nbsp;&nbsp;%5</td></tr>"_s
                .arg(shown(field->key()), escaped(shownValue(field->key(), field->effective.value)),
                     RichView::coloured(escaped(originInfo(Origin::Guess).label), colours.origin(Origin::Guess)),
                     view.link(tr("Confirm"), confirm), showField(field->key()));
    }
    html += rows.isEmpty() ? rows : u"<table>%1</table>"_s.arg(rows);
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
               RichView::paragraph(bundle ? escaped(bundle->describeWeights())
                                   : sharesFolder
                                       ? RichView::coloured(tr("That folder holds other weights, which engines would "
                                                               "load too. A folder ready to launch avoids this."),
                                                            colours.ink(Alert::NeedsYou))
                                       : QString()) +
               RichView::coloured(u"<pre>%1</pre>"_s.arg(escaped(QString::fromStdString(config.text))),
                                  colours.muted());
    }
    if (!config.differences)
        return others + tr("<b>Replaces</b> %1, which is empty.").arg(name);
    if (config.differences->empty())
        return others + tr("%1 already has these values.").arg(name);
    const QString caution = config.caution().empty()
                                ? QString()
                                : RichView::coloured(escaped(config.caution()), colours.severity(Severity::Warning));
    return RichView::paragraph(caution) + others +
           RichView::paragraph(tr("<b>Replaces</b> %1, and keeps the old one beside it as a .bak file.").arg(name)) +
           composeDifferences(view, *config.differences);
}

QString ExportDialog::composeDifferences(RichView& view, const std::vector<ConfigDifference>& differences) const
{
    const Colours colours = view.colours();
    const auto side = [&](const std::string& key, const std::optional<Json>& value, Alert alert) {
        return value ? RichView::coloured(escaped(shownValue(key, *value)), colours.ink(alert))
                     : RichView::coloured(tr("(absent)"), colours.muted());
    };
    QString rows;
    std::vector<std::string> housekeeping;
    for (const auto& [path, before, after] : differences) {
        if (path.starts_with("shapewright") ||
            (path.ends_with("_token_id") && before.value_or(nullptr).is_null() && after.value_or(nullptr).is_null()))
            housekeeping.push_back(path);
        else
            rows += u"<tr><td><code>%1&nbsp;&nbsp;</code></td><td><code>%2 → %3</code></td></tr>"_s.arg(
                escaped(shown(path)), side(path, before, Alert::Broken), side(path, after, Alert::Good));
    }
    const QString rest =
        housekeeping.empty()
            ? QString()
            : escaped(tr("Also changed, with no effect on engines: %1.").arg(translated(someOf(housekeeping))));
    return u"<table>%1</table>"_s.arg(rows) + RichView::paragraph(RichView::coloured(rest, colours.muted()));
}

} // namespace sw
