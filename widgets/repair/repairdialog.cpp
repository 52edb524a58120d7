#include "widgets/repair/repairdialog.h"

#include "core/output/destination.h"
#include "core/output/repairs.h"
#include "widgets/common/labels.h"
#include "widgets/common/prompts.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/words.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace sw {

namespace {

/// Whether the folder had an index when it was opened, which is the one that the user agrees to replace.
bool hadIndex(const Checkpoint& checkpoint)
{
    return checkpoint.entry(RebuiltIndex::nameFor(checkpoint)) != nullptr;
}

} // namespace

bool RepairDialog::applies(Repair repair, const Analysis& analysis)
{
    return repair == Repair::Index ? RebuiltIndex::isNeeded(analysis.checkpoint) : UnwrappedCopy::isNeeded(analysis);
}

RepairDialog::RepairDialog(Repair repair, const Document& document, Prompts& prompts, QWidget* parent)
    : QDialog(parent), m_document(document), m_repair(repair), m_problem(new ToneLabel), m_confirm(new QPushButton)
{
    const bool isIndex = repair == Repair::Index;
    setObjectName("repairDialog");
    setWindowTitle(isIndex                                         ? tr("Rebuild the index")
                   : isSafetensors(document.analysis().checkpoint) ? tr("Copy without the wrappers")
                                                                   : tr("Copy as safetensors"));
    auto* about = new QLabel(explanation());
    about->setObjectName("repairPlan");
    m_problem->setObjectName("repairProblem");
    m_problem->setTone([](const Colours& colours) { return colours.severity(Severity::Error); });
    for (QLabel* label : std::initializer_list<QLabel*>{about, m_problem}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    m_confirm->setObjectName("confirmRepair");
    m_confirm->setText(!isIndex                                   ? tr("&Copy")
                       : hadIndex(document.analysis().checkpoint) ? tr("&Replace")
                                                                  : tr("&Write"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_confirm, QDialogButtonBox::AcceptRole);

    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(charactersWide(*this, 76));
    layout->addWidget(about);
    if (!isIndex)
        layout->addWidget(makeDestinationRow(prompts));
    layout->addWidget(m_problem);
    layout->addWidget(new TaskProgress(m_tasks));
    layout->addWidget(buttons);
    m_problem->hide();
    m_confirm->setDefault(true);

    connect(buttons, &QDialogButtonBox::rejected, this, &RepairDialog::reject);
    connect(m_confirm, &QPushButton::clicked, this,
            isIndex ? &RepairDialog::rebuildIndex : &RepairDialog::copyWithoutPrefix);
    connect(&m_tasks, &TaskRunner::runningChanged, this, &RepairDialog::showRunning);
    connect(&document, &Document::opened, this, &RepairDialog::reject);
}

QWidget* RepairDialog::makeDestinationRow(Prompts& prompts)
{
    const Checkpoint& checkpoint = m_document.analysis().checkpoint;
    const std::string suggested =
        suggestedFolder(checkpoint, isSafetensors(checkpoint) ? "-unwrapped" : "-safetensors", true).text();
    m_destination = new QLineEdit(QString::fromStdString(suggested));
    m_destination->setObjectName("repairDestination");
    auto* label = new QLabel(tr("&To"));
    label->setBuddy(m_destination);
    auto* browse = new QPushButton(tr("&Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this, &prompts] {
        const QString path = prompts.askPath(this, Prompts::PathKind::Folder, tr("Copy to"), m_destination->text());
        if (!path.isEmpty())
            m_destination->setText(path);
    });
    connect(m_destination, &QLineEdit::textChanged, this, [this] { showRunning(false); });

    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(label);
    layout->addWidget(m_destination, 1);
    layout->addWidget(browse);
    return row;
}

QString RepairDialog::explanation() const
{
    const Analysis& analysis = m_document.analysis();
    if (m_repair == Repair::Prefix) {
        const auto sample = std::ranges::find_if(analysis.checkpoint.tensors, [&](const Tensor& tensor) {
            return analysis.weights.holds(tensor) && analysis.unwrappedName(tensor) != tensor.name;
        });
        if (sample == analysis.checkpoint.tensors.end())
            return tr("Copies the weights into a new or empty folder as safetensors, with their config and tokenizer. "
                      "The originals stay as they are.");
        const QString copy =
            tr("Copies the weights into a new or empty folder, under the names that loaders expect: %1 becomes %2. The "
               "originals stay as they are.")
                .arg(shown(sample->name), shown(analysis.unwrappedName(*sample)));
        const bool isWhole = std::ranges::all_of(analysis.checkpoint.tensors,
                                                 [&](const Tensor& tensor) { return analysis.weights.holds(tensor); });
        return isWhole ? copy : copy + u' ' + tr("Only the drafter is copied, not the target beside it.");
    }
    const QString plan = hadIndex(analysis.checkpoint)
                             ? tr("Replaces %1 with an index that lists the tensors as the files hold them.")
                             : tr("Writes %1, which lists the tensors as the files hold them.");
    return plan.arg(shown(RebuiltIndex::nameFor(analysis.checkpoint))) + u' ' + tr("The weights stay as they are.");
}

void RepairDialog::rebuildIndex()
{
    m_tasks.start(
        [analysis = m_document.snapshot().analysis](const Job& job) {
            return RebuiltIndex::prepare(analysis->checkpoint).and_then([&](const RebuiltIndex& index) -> Result<Text> {
                if (job.cancelled())
                    return fail(cancellation());
                return index.destination
                    .write(index.text, hadIndex(analysis->checkpoint) ? Replace::Yes : Replace::No, job)
                    .map([&] { return say("Wrote %1.", index.destination.text()); });
            });
        },
        [this](const Result<Text>& outcome) { finish(outcome, {}); });
}

void RepairDialog::copyWithoutPrefix()
{
    const std::string path = m_destination->text().toStdString();
    m_tasks.start(
        [analysis = m_document.snapshot().analysis, services = m_document.services(), path](const Job& job) {
            return services->locator.locate(path, job)
                .and_then([&](const Location& to) { return UnwrappedCopy::prepare(*analysis, to, job); })
                .and_then(
                    [&](const UnwrappedCopy& copy) { return copy.write(job).map([&] { return copy.describe(); }); });
        },
        [this, path](const Result<Text>& outcome) { finish(outcome, QString::fromStdString(path)); });
}

void RepairDialog::finish(const Result<Text>& outcome, const QString& folder)
{
    if (!outcome) {
        m_problem->setText(translated(outcome.error()));
        m_problem->show();
        (m_destination ? static_cast<QWidget*>(m_destination) : m_confirm)->setFocus();
        return;
    }
    accept();
    emit repaired(translated(*outcome), folder);
}

void RepairDialog::showRunning(bool isRunning)
{
    m_problem->hide();
    m_confirm->setEnabled(!isRunning && (!m_destination || !m_destination->text().isEmpty()));
    if (m_destination)
        m_destination->parentWidget()->setEnabled(!isRunning);
}

void RepairDialog::reject()
{
    m_tasks.cancel();
    QDialog::reject();
}

} // namespace sw
