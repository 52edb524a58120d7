#include "widgets/compare/comparepage.h"

#include "widgets/common/barchart.h"
#include "widgets/common/buttons.h"
#include "widgets/common/copyabletreeview.h"
#include "widgets/common/labels.h"
#include "widgets/common/messagebar.h"
#include "widgets/common/prompts.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/words.h"
#include "widgets/compare/comparisonmodel.h"
#include "widgets/document/document.h"
#include "widgets/remote/pathpicker.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QTreeView>

namespace sw {

ComparePage::ComparePage(Document& document, const PathPicker& picker)
    : m_document(document), m_picker(picker), m_model(new ComparisonModel(this)), m_path(new QComboBox),
      m_messages(new MessageBar), m_stack(new QStackedWidget), m_summary(makeParagraph()),
      m_values(new Button(tr("Compare V&alues"))), m_chartTitle(makeHint()), m_chart(new BarChart),
      m_view(new CopyableTreeView)
{
    m_messages->setObjectName("compareMessages");
    m_stack->addWidget(new EmptyState(Glyph::Compare, tr("Compare with another checkpoint"),
                                      tr("See which tensors were added, removed or changed, layer by layer, and which "
                                         "config keys differ. Only headers are read at first.")));
    m_stack->addWidget(makeResults());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeToolbar());
    layout->addWidget(m_messages);
    layout->addWidget(m_stack, 1);
    setFocusProxy(m_path);

    document.addJob(m_runner, [] { return tr("Comparing"); });
    connect(m_values, &QPushButton::clicked, this, &ComparePage::askToCompareValues);
    connect(&m_runner, &TaskRunner::runningChanged, this, &ComparePage::refreshButtons);
    connect(m_view, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (const auto names = m_model->tensorsAt(index); names.size() == 1)
            emit m_document.revealRequested(names);
    });
}

QWidget* ComparePage::makeToolbar()
{
    m_path->setObjectName("otherPath");
    m_path->setEditable(true);
    m_path->setInsertPolicy(QComboBox::NoInsert);
    m_path->setCompleter(nullptr);
    m_path->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_path->lineEdit()->setPlaceholderText(tr("A file, a model folder, or a recent one from the list"));
    connect(m_path->lineEdit(), &QLineEdit::returnPressed, this, &ComparePage::compareHeaders);
    connect(m_path, &QComboBox::activated, this, &ComparePage::compareHeaders);
    QBoxLayout* row = rowOf({labelFor(tr("Compare &with"), m_path), m_path});
    row->setStretch(1, 1);
    for (const auto& [text, kind] :
         {std::pair(tr("File…"), Prompts::PathKind::Weights), std::pair(tr("Folder…"), Prompts::PathKind::Folder)}) {
        auto* browse = new Button(text);
        row->addWidget(browse);
        connect(browse, &QPushButton::clicked, this, [this, kind = kind] {
            m_picker.pickNear(m_path->currentText(), this, kind, tr("Choose the other checkpoint"),
                              [this](const QString& path) {
                                  m_path->setEditText(path);
                                  compareHeaders();
                              });
        });
    }
    row->addWidget(new TaskProgress(m_runner));
    row->addWidget(makeCancelButton(m_runner));
    row->setContentsMargins(QMargins(2, 1, 2, 1) * pageMargin() / 2);
    auto* toolbar = new Surface(Qt::BottomEdge);
    toolbar->setLayout(row);
    return toolbar;
}

QWidget* ComparePage::makeResults()
{
    m_summary->setObjectName("compareSummary");
    m_values->setObjectName("compareValues");
    m_chart->setObjectName("layerDifferences");
    m_chart->setFixedHeight(8 * pageMargin());
    m_view->setObjectName("differences");
    m_view->setAccessibleName(tr("Differences"));
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setModel(m_model);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(ComparisonModel::NameColumn, QHeaderView::Stretch);
    m_view->setTextElideMode(Qt::ElideMiddle);
    QBoxLayout* summary = rowOf({m_summary, m_values});
    summary->setStretch(0, 1);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(QMargins(2, 1, 2, 1) * pageMargin() / 2);
    top->addLayout(summary);
    top->addWidget(m_chartTitle);
    top->addWidget(m_chart);
    auto* results = new QWidget;
    auto* layout = new QVBoxLayout(results);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(m_view, 1);
    return results;
}

void ComparePage::showEvent(QShowEvent* event)
{
    const QString typed = m_path->currentText();
    QStringList recent = m_picker.recentPaths();
    recent.removeAll(QString::fromStdString(m_document.path()));
    m_path->clear();
    m_path->addItems(recent);
    m_path->setCurrentIndex(-1);
    m_path->setEditText(typed);
    Surface::showEvent(event);
}

void ComparePage::compareHeaders()
{
    if (m_path->currentText().isEmpty())
        return;
    m_messages->hide();
    m_comparison.reset();
    m_model->setComparison(nullptr);
    m_stack->setCurrentIndex(0);
    m_runner.start(
        [own = Opened{m_document.snapshot().analysis, m_document.context()}, services = m_document.services(),
         path = m_path->currentText().toStdString()](const Job& job) {
            return Opener(services->catalogue, services->locator, job).open({path}).map([&](Opened other) {
                return std::make_shared<const Comparison>(own, std::move(other));
            });
        },
        [this](const Result<Shared>& comparison) { present(comparison); });
}

void ComparePage::askToCompareValues()
{
    if (const std::vector<Text> notices = m_comparison->transferNotices(); notices.empty())
        compareValues();
    else
        m_messages->showOffer(translated(sentences(notices)), tr("Go ahead"), [this] { compareValues(); });
}

void ComparePage::compareValues()
{
    m_runner.start(
        [headers = m_comparison](const Job& job) {
            const auto comparison = std::make_shared<Comparison>(*headers);
            return comparison->readValues(job).map([&] { return Shared(comparison); });
        },
        [this](const Result<Shared>& comparison) { present(comparison); });
}

void ComparePage::present(const Result<Shared>& comparison)
{
    if (!comparison)
        return m_messages->showFinding(comparison.error());
    m_comparison = *comparison;
    m_model->setComparison(m_comparison);
    m_summary->setText(translated(m_comparison->summary()));
    const Findings& findings = m_comparison->findings;
    if (!findings.empty())
        m_messages->showFinding(std::ranges::min(findings, {}, &Finding::severity));
    sizeColumns();
    m_stack->setCurrentIndex(1);
    chartLayers();
    refreshButtons();
}

void ComparePage::resizeEvent(QResizeEvent* event)
{
    Surface::resizeEvent(event);
    if (m_comparison)
        sizeColumns();
}

void ComparePage::sizeColumns()
{
    int spare = width() - charactersWide(*this, 46);
    for (int column = ComparisonModel::ChangeColumn; column < ComparisonModel::ColumnCount; ++column) {
        m_view->setColumnHidden(column, column >= ComparisonModel::DifferenceColumn && !m_comparison->hasValues());
        m_view->resizeColumnToContents(column);
        m_view->setColumnWidth(column, m_view->columnWidth(column) + pageMargin());
        spare -= m_view->columnWidth(column);
    }
    // The shapes give way to the names, without which a row says nothing.
    const int shapes = m_view->columnWidth(ComparisonModel::DetailColumn) + std::min(spare, 0);
    m_view->setColumnWidth(ComparisonModel::DetailColumn, std::max(shapes, charactersWide(*this, 14)));
}

void ComparePage::chartLayers()
{
    const std::vector<LayerDifference> layers = m_comparison->byLayer();
    const bool showsValues =
        std::ranges::any_of(layers, [](const LayerDifference& layer) { return layer.values.differing > 0; });
    std::vector<BarChart::Bar> bars;
    bars.reserve(layers.size());
    for (const LayerDifference& layer : layers) {
        const QString counted = tr("Layer %1. Tensors that differ: %2.").arg(layer.number).arg(layer.changedTensors);
        bars.push_back(
            {showsValues ? layer.relativeChange() : static_cast<double>(layer.changedTensors),
             QString::number(layer.number),
             showsValues ? counted + u' ' + tr("Its values moved by %1%.").arg(100 * layer.relativeChange(), 0, 'g', 3)
                         : counted,
             std::nullopt, layer.values.nonFinite > 0});
    }
    const bool differs = std::ranges::any_of(layers, &LayerDifference::changedTensors);
    m_chartTitle->setText(
        showsValues ? tr("How far each layer's values moved, as a share of their size. Red marks NaN or infinity.")
                    : tr("Tensors that differ in each layer"));
    m_chart->setAccessibleName(m_chartTitle->text());
    m_chart->setBars(bars, showsValues ? BarChart::ticksFor(bars, 100, u"%"_s) : BarChart::ticksFor(bars));
    m_chartTitle->setVisible(differs);
    m_chart->setVisible(differs);
}

void ComparePage::refreshButtons()
{
    m_values->setEnabled(m_comparison && !m_comparison->hasValues() && !m_runner.isRunning());
}

} // namespace sw
