#include "widgets/tensors/statisticsview.h"

#include "core/evidence/statistics/scan.h"
#include "widgets/common/buttons.h"
#include "widgets/common/copyabletreeview.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QAbstractItemModel>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QPushButton>
#include <QTreeView>

namespace sw {

class StatisticsView::Model final : public QAbstractTableModel {
public:
    enum Column {
        NameColumn,
        MinColumn,
        MaxColumn,
        LargestColumn,
        MeanColumn,
        DeviationColumn,
        NonFiniteColumn,
        ZerosColumn,
        ColumnCount
    };

    Model(const Analysis& analysis, QObject* parent) : QAbstractTableModel(parent), m_analysis(analysis) {}

    /// Verifying judges such a tensor, since some are rightly so.
    bool looksDamaged(std::size_t tensor) const
    {
        const std::optional<TensorScan>& scan = m_scan.tensors[tensor];
        return scan && scan->statistics.count() > 0 &&
               (scan->statistics.finite < scan->statistics.count() ||
                scan->statistics.zeros == scan->statistics.count());
    }

    std::size_t tensorAt(const QModelIndex& index) const { return m_rows[index.row()]; }

    void setScan(Scan scan)
    {
        m_scan = std::move(scan);
        rebuild();
    }

    void setFilter(const TensorFilter& filter)
    {
        m_filter = filter;
        rebuild();
    }

    void sort(int column, Qt::SortOrder order) override
    {
        m_sortColumn = column;
        m_descends = order == Qt::DescendingOrder;
        rebuild();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const int column = index.column();
        const std::size_t tensor = tensorAt(index);
        const std::optional<double> figure = figureOf(tensor, column);
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(column);
        if (role == Qt::ForegroundRole && looksDamaged(tensor))
            return Colours(QPalette()).ink(Alert::NeedsYou);
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        const QString text = column == NameColumn ? shown(m_analysis.checkpoint.tensors[tensor].name)
                             : !figure            ? u"–"_s
                             : column >= NonFiniteColumn
                                 ? shown(formatExact(static_cast<std::uint64_t>(*figure)))
                                 : QString::number(*figure, 'g', role == Qt::DisplayRole ? 4 : 9);
        return role == Qt::DisplayRole ? text : plainTooltip(text);
    }

    QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override
    {
        if (role == Qt::InitialSortOrderRole)
            return section > MinColumn ? Qt::DescendingOrder : Qt::AscendingOrder;
        const QStringList titles = {StatisticsView::tr("Name"),     StatisticsView::tr("Min"),
                                    StatisticsView::tr("Max"),      StatisticsView::tr("Abs max"),
                                    StatisticsView::tr("Mean"),     StatisticsView::tr("Std"),
                                    StatisticsView::tr("NaN, inf"), StatisticsView::tr("Zeros")};
        return role == Qt::DisplayRole         ? titles.value(section)
               : role == Qt::TextAlignmentRole ? alignmentOf(section)
                                               : QVariant();
    }

private:
    static QVariant alignmentOf(int column)
    {
        return QVariant::fromValue(Qt::AlignVCenter | (column == NameColumn ? Qt::AlignLeft : Qt::AlignRight));
    }

    std::optional<double> figureOf(std::size_t tensor, int column) const
    {
        if (column <= NameColumn)
            return static_cast<double>(tensor);
        if (!m_scan.tensors[tensor] || (column < NonFiniteColumn && m_scan.tensors[tensor]->statistics.finite == 0))
            return std::nullopt;
        const Statistics& values = m_scan.tensors[tensor]->statistics;
        return std::array{values.min,
                          values.max,
                          std::max(-values.min, values.max),
                          static_cast<double>(values.mean),
                          values.deviation(),
                          static_cast<double>(values.nans + values.infinities),
                          static_cast<double>(values.zeros)}[column - 1];
    }

    void rebuild()
    {
        if (m_scan.tensors.empty())
            return;
        std::vector<std::pair<double, std::size_t>> keyed;
        for (const std::size_t tensor : m_filter.select(m_analysis.checkpoint.tensors, m_analysis.roles)) {
            const std::optional<double> figure = figureOf(tensor, m_sortColumn);
            keyed.emplace_back(!figure      ? std::numeric_limits<double>::infinity()
                               : m_descends ? -*figure
                                            : *figure,
                               tensor);
        }
        std::ranges::sort(keyed);
        beginResetModel();
        m_rows.clear();
        for (const auto& [key, tensor] : keyed)
            m_rows.push_back(tensor);
        endResetModel();
    }

    const Analysis& m_analysis;
    Scan m_scan;
    TensorFilter m_filter;
    std::vector<std::size_t> m_rows;
    int m_sortColumn = NameColumn;
    bool m_descends = false;
};

StatisticsView::StatisticsView(Document& document) : m_document(document), m_model(new Model(document.analysis(), this))
{
    const Analysis& analysis = document.analysis();
    const bool hasValues = !analysis.checkpoint.folder.traits().hasOnlyHeaders;
    auto* start = new PrimaryButton(tr("Read All Values"));
    start->setObjectName("readStatistics");
    start->setEnabled(hasValues);
    const Text cost = transferNotice(analysis.checkpoint, analysis.byteCount())
                          .value_or(say("This reads %1.", formatBytes(analysis.byteCount())));
    m_start = new EmptyState(
        Glyph::Overview, tr("Statistics of every tensor"),
        hasValues ? tr("Sort by the largest value, the deviation or the count of NaNs to find the odd one out.") +
                        u' ' + translated(cost)
                  : tr("The example has no weights, and so no values."),
        {start, new TaskProgress(m_runner), makeCancelButton(m_runner)});

    auto* table = new CopyableTreeView;
    table->setObjectName("statisticsTable");
    table->setAccessibleName(tr("Statistics of every tensor"));
    table->setFrameShape(NoFrame);
    table->setRootIsDecorated(false);
    table->setTextElideMode(Qt::ElideLeft);
    table->setModel(m_model);
    table->header()->setStretchLastSection(false);
    table->header()->setDefaultSectionSize(charactersWide(*this, 11));
    table->header()->setSectionResizeMode(Model::NameColumn, QHeaderView::Stretch);
    table->header()->setSortIndicator(Model::NameColumn, Qt::AscendingOrder);
    table->setSortingEnabled(true);
    addWidget(m_start);
    addWidget(table);
    setFocusProxy(table);

    document.addJob(m_runner, [] { return tr("Reading the values"); });
    connect(start, &QPushButton::clicked, this, &StatisticsView::read);
    connect(&m_runner, &TaskRunner::runningChanged, start, &QWidget::setHidden);
    connect(table, &QTreeView::activated, this, [this] { emit m_document.requested(Request::InspectValues); });
    connect(table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid())
            m_document.selectNode(m_document.tree()->nodeOfTensor(m_model->tensorAt(index)));
    });
}

void StatisticsView::setFilter(const TensorFilter& filter)
{
    m_model->setFilter(filter);
}

void StatisticsView::read()
{
    m_runner.start(
        [analysis = m_document.snapshot().analysis](const Job& job) -> Result<Scan> {
            return scanValues(analysis->checkpoint,
                              {.tensors = TensorFilter().select(analysis->checkpoint.tensors, analysis->roles)}, job);
        },
        [this](Result<Scan> scan) {
            if (!scan)
                return m_start->setText(translated(scan.error()));
            Findings problems = scan->findings;
            m_model->setScan(std::move(*scan));
            std::vector<std::string> odd;
            const std::vector<Tensor>& tensors = m_document.analysis().checkpoint.tensors;
            for (std::size_t tensor = 0; tensor < tensors.size(); ++tensor) {
                if (m_model->looksDamaged(tensor))
                    odd.push_back(tensors[tensor].name);
            }
            if (!odd.empty())
                problems.push_back(
                    Finding::warning({}, say("These tensors hold NaN, infinity or only zeros: %1.", someOf(odd)),
                                     say("Verify the weights, under Checks, to learn whether that is damage.")));
            if (!problems.empty())
                emit m_document.problemMet(problems.front());
            setCurrentIndex(1);
        });
}

} // namespace sw
