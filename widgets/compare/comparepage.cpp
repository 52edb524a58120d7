#include "widgets/values/comparedialog.h"

#include "widgets/common/copyabletreeview.h"
#include "widgets/common/labels.h"
#include "widgets/common/messagebar.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/values/comparisonmodel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>

namespace sw {

CompareDialog::CompareDialog(Document& document, Prompts& prompts, QWidget* parent)
    : QDialog(parent), m_document(document), m_model(new ComparisonModel(this)), m_path(new QLineEdit),
      m_messages(new MessageBar), m_view(new CopyableTreeView),
      m_summary(new ToneLabel(tr("Choose the other checkpoint. Only headers are read at first."))),
      m_values(new QPushButton(tr("Compare &values"))), m_stop(new QPushButton)
{
    setObjectName("compareDialog");
    setWindowTitle(tr("Compare %1").arg(shown(document.analysis().checkpoint.title())));
    m_messages->setObjectName("compareMessages");
    m_summary->setObjectName("compareSummary");
    m_summary->setWordWrap(true);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_values->setObjectName("compareValues");
    m_view->setObjectName("differences");
    m_view->setAccessibleName(tr("Differences"));
    m_view->setModel(m_model);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(ComparisonModel::NameColumn, QHeaderView::Stretch);
    m_view->setTextElideMode(Qt::ElideMiddle);
    for (const auto& [column, width] : {std::pair(ComparisonModel::ChangeColumn, 11),
                                        {ComparisonModel::CountColumn, 9},
                                        {ComparisonModel::DetailColumn, 38},
                                        {ComparisonModel::DifferenceColumn, 27},
                                        {ComparisonModel::CosineColumn, 15}})
        m_view->setColumnWidth(column, charactersWide(*this, width));

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(new TaskProgress(m_runner), 1);
    buttons->addStretch();
    buttons->addWidget(m_values);
    buttons->addWidget(m_stop);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makePathRow(prompts));
    layout->addWidget(m_messages);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_summary);
    layout->addLayout(buttons);
    resize(QSize(charactersWide(*this, 150), charactersWide(*this, 75)).boundedTo(parent->size() * 0.92));

    connect(m_values, &QPushButton::clicked, this, &CompareDialog::askToCompareValues);
    connect(m_stop, &QPushButton::clicked, this, [this] { m_runner.isRunning() ? m_runner.cancel() : reject(); });
    connect(&m_runner, &TaskRunner::runningChanged, this, &CompareDialog::refreshButtons);
    connect(m_view, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (const auto names = m_model->tensorsAt(index); !names.empty())
            emit m_document.revealRequested(names);
    });
    connect(this, &QDialog::finished, &m_runner, &TaskRunner::cancel);
    connect(&document, &Document::opened, this, &QDialog::reject);
    refreshButtons();
    m_path->setFocus();
}

QLayout* CompareDialog::makePathRow(Prompts& prompts)
{
    m_path->setObjectName("otherPath");
    m_path->setPlaceholderText(tr("A file, a shard, an index or a model folder"));
    auto* label = new QLabel(tr("Compare &with"));
    label->setBuddy(m_path);
    auto* row = new QHBoxLayout;
    row->addWidget(label);
    row->addWidget(m_path, 1);
    for (const auto& [text, kind] :
         {std::pair(tr("&File…"), Prompts::PathKind::Weights), std::pair(tr("F&older…"), Prompts::PathKind::Folder)}) {
        auto* browse = new QPushButton(text);
        row->addWidget(browse);
        connect(browse, &QPushButton::clicked, this, [this, &prompts, kind = kind] {
            const QString path = prompts.askPath(this, kind, tr("Choose the other checkpoint"), m_path->text());
            if (path.isEmpty())
                return;
            m_path->setText(path);
            compareHeaders();
        });
    }
    auto* compare = new QPushButton(tr("&Compare"));
    compare->setDefault(true);
    compare->setEnabled(false);
    row->addWidget(compare);
    connect(compare, &QPushButton::clicked, this, &CompareDialog::compareHeaders);
    connect(m_path, &QLineEdit::textChanged, compare,
            [compare](const QString& text) { compare->setEnabled(!text.isEmpty()); });
    return row;
}

void CompareDialog::compareHeaders()
{
    m_messages->hide();
    m_comparison.reset();
    m_model->setComparison(nullptr);
    m_summary->clear();
    m_runner.start(
        [own = Opened{m_document.snapshot().analysis, m_document.context()}, services = m_document.services(),
         path = m_path->text().toStdString()](const Job& job) {
            return Opener(services->catalogue, services->locator, job).open({path}).map([&](Opened other) {
                return std::make_shared<const Comparison>(own, std::move(other));
            });
        },
        [this](const Result<Shared>& comparison) { present(comparison); });
}

void CompareDialog::askToCompareValues()
{
    if (const std::vector<Text> notices = m_comparison->transferNotices(); notices.empty())
        compareValues();
    else
        m_messages->showOffer(translated(sentences(notices)), tr("Go ahead"), [this] { compareValues(); });
}

void CompareDialog::compareValues()
{
    m_runner.start(
        [headers = m_comparison](const Job& job) {
            const auto comparison = std::make_shared<Comparison>(*headers);
            return comparison->readValues(job).map([&] { return Shared(comparison); });
        },
        [this](const Result<Shared>& comparison) { present(comparison); });
}

void CompareDialog::present(const Result<Shared>& comparison)
{
    if (!comparison)
        return m_messages->showFinding(comparison.error());
    m_comparison = *comparison;
    m_model->setComparison(m_comparison);
    m_summary->setText(translated(m_comparison->summary()));
    const Findings& findings = m_comparison->findings;
    if (!findings.empty())
        m_messages->showFinding(std::ranges::min(findings, {}, &Finding::severity));
    refreshButtons();
}

void CompareDialog::refreshButtons()
{
    const bool hasValues = m_comparison && m_comparison->hasValues();
    m_values->setEnabled(m_comparison && !hasValues && !m_runner.isRunning());
    m_stop->setText(m_runner.isRunning() ? tr("Cancel") : tr("Close"));
    m_view->setColumnHidden(ComparisonModel::DifferenceColumn, !hasValues);
    m_view->setColumnHidden(ComparisonModel::CosineColumn, !hasValues);
}

} // namespace sw
