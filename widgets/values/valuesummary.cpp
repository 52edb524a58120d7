#include "widgets/values/valuesummary.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/values/barchart.h"
#include "widgets/values/heatmap.h"
#include "widgets/values/inspector.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace sw {

ValueSummary::ValueSummary(const Document& document, QFrame* details, QWidget* parent)
    : QWidget(parent), m_values(document), m_inspect(new QAction(tr("I&nspect Values…"), this)), m_strip(new QWidget),
      m_statistics(makeHint()), m_histogram(new BarChart), m_read(new QPushButton(tr("Read"))),
      m_open(new QPushButton(tr("Inspect…")))
{
    m_inspect->setObjectName("inspect");
    m_inspect->setShortcut(Qt::CTRL | Qt::Key_I);
    m_statistics->setObjectName("statistics");
    m_statistics->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_histogram->setAccessibleName(tr("Histogram"));
    m_read->setObjectName("readValues");
    m_open->setToolTip(tr("The zoomable heat map, the histogram and the values themselves (%1)")
                           .arg(m_inspect->shortcut().toString(QKeySequence::NativeText)));
    auto* map = new HeatMap(m_values);
    map->setFocusPolicy(Qt::NoFocus);
    map->setCursor(Qt::PointingHandCursor);
    m_map = map;
    connect(map, &HeatMap::picked, m_inspect, &QAction::trigger);
    connect(m_open, &QPushButton::clicked, m_inspect, &QAction::trigger);
    connect(m_inspect, &QAction::triggered, this, &ValueSummary::showInspector);
    connect(m_read, &QPushButton::clicked, &m_values, &TensorValues::readAll);
    connect(&m_values, &TensorValues::changed, this, &ValueSummary::refresh);
    connect(&document, &Document::opened, this, [this] { delete std::exchange(m_inspector, nullptr); });

    auto* row = new QHBoxLayout(m_strip);
    row->setContentsMargins(4, 3, 4, 3);
    row->addWidget(m_statistics);
    row->addWidget(m_histogram, 1);
    row->addWidget(map, 1);
    row->addWidget(m_read);
    row->addWidget(m_open);
    m_strip->setMinimumHeight(m_statistics->fontMetrics().lineSpacing() * 3 + 8);
    details->setFrameShape(QFrame::NoFrame);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(details, 1);
    layout->addWidget(m_strip);
    refresh();
}

void ValueSummary::refresh()
{
    const TensorValues::State& state = m_values.state();
    const bool isSelected = m_values.document().selectedTensor() != nullptr;
    const bool hasSentence = state.problem || state.transfer;
    const bool isDamaged = state.statistics && state.statistics->finite < state.statistics->count();
    m_strip->setVisible(isSelected);
    m_inspect->setEnabled(isSelected && !state.problem);
    m_open->setVisible(!state.problem);
    m_read->setVisible(state.transfer.has_value());
    m_statistics->setWordWrap(hasSentence);
    m_statistics->setSizePolicy(hasSentence ? QSizePolicy::Expanding : QSizePolicy::Preferred, QSizePolicy::Preferred);
    m_statistics->setText(m_values.describe());
    m_statistics->setTone([isDamaged, hasSentence](const Colours& colours) {
        return isDamaged     ? colours.severity(Severity::Error)
               : hasSentence ? colours.muted()
                             : QPalette().text().color();
    });
    m_histogram->setVisible(!hasSentence);
    m_map->setVisible(!hasSentence);
    m_histogram->showHistogram(state.inspection ? state.inspection->histogram : Histogram(), false);
}

void ValueSummary::showInspector()
{
    if (!m_inspector)
        m_inspector = new Inspector(m_values, this);
    m_inspector->show();
    m_inspector->raise();
    m_inspector->activateWindow();
}

} // namespace sw
