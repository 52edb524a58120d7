#include "widgets/values/valuesdialog.h"

#include "widgets/common/barchart.h"
#include "widgets/common/labels.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/values/heatmap.h"
#include "widgets/values/tensorvalues.h"
#include "widgets/values/valuecharts.h"
#include "widgets/values/valuetable.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSplitter>

namespace sw {

namespace {

QWidget* withZoomControls(HeatMap* map)
{
    auto* pane = new QWidget;
    ToneLabel* caption = makeHint();
    caption->setObjectName("heatMapCaption");
    // A caption that changed its height would resize the map under the pointer.
    caption->setFixedHeight(caption->fontMetrics().lineSpacing() * 3);
    caption->setAlignment(Qt::AlignTop);
    auto* below = new QHBoxLayout;
    below->addWidget(caption, 1);
    const auto addButton = [&](const QString& text, const QString& tip, double factor) {
        auto* button = new QPushButton(text);
        button->setToolTip(tip);
        button->setAutoDefault(false);
        below->addWidget(button, 0, Qt::AlignTop);
        QObject::connect(button, &QPushButton::clicked, map, [map, factor] { map->zoomBy(factor); });
        return button;
    };
    auto* in = addButton(ValuesDialog::tr("Zoom &in"), ValuesDialog::tr("Or the wheel, or +. Drag to move."), 2);
    auto* out = addButton(ValuesDialog::tr("Zoom o&ut"), ValuesDialog::tr("Or the wheel, or −"), 0.5);
    auto* whole = addButton(ValuesDialog::tr("&Whole"), ValuesDialog::tr("Or 0"), 0);
    const auto follow = [=] {
        caption->setText(map->caption());
        in->setEnabled(map->hasPicture());
        out->setEnabled(map->isZoomed());
        whole->setEnabled(map->isZoomed());
    };
    QObject::connect(map, &HeatMap::viewChanged, pane, follow);
    follow();
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->addWidget(map, 1);
    layout->addWidget(map->makeScale());
    layout->addLayout(below);
    return pane;
}

} // namespace

ValuesDialog::ValuesDialog(TensorValues& values, QWidget* parent)
    : QDialog(parent), m_values(values), m_name(new ElidedLabel), m_statistics(new ToneLabel),
      m_read(new QPushButton(tr("Read &all values"))), m_extreme(new QPushButton(tr("Go to the e&xtreme value"))),
      m_map(new HeatMap(values)), m_table(new ValueTable(values)),
      m_histogramTitle(makeHint(tr("Histogram (logarithmic counts)"))), m_histogram(new BarChart),
      m_tapsTitle(makeHint(tr("Root mean square of the columns for each target layer read"))), m_taps(new BarChart)
{
    setObjectName("valuesDialog");
    setWindowTitle(tr("Values of the selected tensor"));

    m_map->setObjectName("heatMap");
    m_map->setMinimumSize(charactersWide(*this, 40), charactersWide(*this, 20));

    connect(m_map, &HeatMap::picked, m_table, &ValueTable::goTo);

    auto* upper = new QWidget;
    auto* columns = new QHBoxLayout(upper);
    columns->setContentsMargins({});
    columns->setSpacing(charactersWide(*this, 2));
    columns->addWidget(makeFigures());
    columns->addWidget(withZoomControls(m_map), 1);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(upper);
    splitter->addWidget(m_table);
    splitter->setSizes({7000, 3000});
    QFont bold = font();
    bold.setBold(true);
    m_name->setFont(bold);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_name);
    layout->addWidget(splitter, 1);
    resize(QSize(charactersWide(*this, 145), charactersWide(*this, 95)).boundedTo(parent->window()->size() * 0.92));
    m_map->setFocus();
    connect(&values, &TensorValues::changed, this, &ValuesDialog::refresh);
    refresh();
}

QWidget* ValuesDialog::makeFigures()
{
    m_statistics->setWordWrap(true);
    m_statistics->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_read->setAutoDefault(false);
    m_extreme->setAutoDefault(false);
    m_extreme->setObjectName("goToExtreme");
    connect(m_extreme, &QPushButton::clicked, this, &ValuesDialog::goToExtreme);
    connect(m_read, &QPushButton::clicked, &m_values, &TensorValues::readAll);
    m_histogram->setAccessibleName(m_histogramTitle->text());
    m_taps->setAccessibleName(m_tapsTitle->text());
    m_taps->setObjectName("tapChart");
    auto* pane = new QWidget;
    pane->setFixedWidth(charactersWide(*this, 44));
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->addWidget(m_statistics);
    layout->addWidget(m_read);
    layout->addWidget(m_extreme);
    layout->addWidget(new TaskProgress(m_values.runner()));
    layout->addWidget(m_histogramTitle);
    layout->addWidget(m_histogram, 3);
    layout->addWidget(m_tapsTitle);
    layout->addWidget(m_taps, 2);
    return pane;
}

void ValuesDialog::refresh()
{
    const Tensor* tensor = m_values.document().selectedTensor();
    const TensorValues::State& state = m_values.state();
    m_name->setText(tensor ? u"%1 · %2 %3"_s.arg(shown(tensor->name), shown(dtypeName(tensor->dtype)),
                                                 translated(shapeText(tensor->shape)))
                           : QString());
    m_statistics->setText(m_values.describe());
    m_read->setVisible(state.transfer.has_value());
    const Inspection none;
    const Inspection& inspection = state.inspection ? *state.inspection : none;
    m_extreme->setEnabled(inspection.extreme.has_value());
    showHistogram(*m_histogram, inspection.histogram);
    m_histogramTitle->setVisible(!inspection.histogram.counts.empty());
    showTapMagnitudes(*m_taps, inspection.blockMagnitudes, m_values.taps());
    m_taps->setVisible(!inspection.blockMagnitudes.empty());
    m_tapsTitle->setVisible(!inspection.blockMagnitudes.empty());
}

void ValuesDialog::goToExtreme()
{
    const TensorValues::State& state = m_values.state();
    if (!state.inspection || !state.inspection->extreme)
        return;
    const std::uint64_t columns = state.reader->size().columns;
    const std::uint64_t element = *state.inspection->extreme;
    m_map->zoomTo(element / columns, element % columns);
    m_table->goTo(element / columns, element % columns);
}

} // namespace sw
