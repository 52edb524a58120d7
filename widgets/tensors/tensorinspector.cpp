#include "widgets/tensors/tensorinspector.h"

#include "widgets/common/barchart.h"
#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/richview.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/values/heatmap.h"
#include "widgets/values/tensorvalues.h"
#include "widgets/values/valuecharts.h"

#include <QBoxLayout>
#include <QLocale>

namespace sw {

TensorInspector::TensorInspector(Document& document, TensorValues& values)
    : m_document(document), m_values(values), m_details(new RichView([this](RichView&) { return compose(); })),
      m_figures(new QWidget), m_statistics(makeParagraph()), m_read(new Button(tr("Read"))), m_pictures(new QWidget),
      m_histogram(new BarChart)
{
    m_details->setObjectName("tensorDetails");
    m_details->setAccessibleName(tr("Selected tensor"));
    m_details->blendIn();
    m_statistics->setObjectName("statistics");
    m_read->setObjectName("readValues");
    m_histogram->setAccessibleName(tr("Histogram"));
    m_histogram->setFixedHeight(7 * pageMargin());
    auto* map = new HeatMap(values);
    map->setFocusPolicy(Qt::NoFocus);
    map->setCursor(Qt::PointingHandCursor);
    map->setFixedHeight(8 * pageMargin());
    auto* open = new LinkButton(tr("Inspect the values…"));
    auto* extreme = new LinkButton(tr("Go to the extreme value"));
    extreme->setObjectName("showExtreme");

    auto* pictures = new QVBoxLayout(m_pictures);
    pictures->setContentsMargins({});
    for (QWidget* part : QWidgetList{extreme, m_histogram, map, map->makeScale(), open})
        pictures->addWidget(part);
    ToneLabel* title = makeHeading(tr("Values"));
    title->setTone(&Colours::muted);
    auto* figures = new QVBoxLayout(m_figures);
    figures->setContentsMargins({});
    for (QWidget* part : QWidgetList{title, m_statistics, m_read, m_pictures})
        figures->addWidget(part);
    content()->setContentsMargins(QMargins(1, 1, 1, 1) * pageMargin());
    content()->addWidget(m_details);
    content()->addWidget(m_figures);
    content()->addStretch();

    connect(map, &HeatMap::picked, this, [this] { inspect(false); });
    connect(open, &QPushButton::clicked, this, [this] { inspect(false); });
    connect(extreme, &QPushButton::clicked, this, [this] { inspect(true); });
    connect(m_read, &QPushButton::clicked, &values, &TensorValues::readAll);
    connect(&values, &TensorValues::changed, this, &TensorInspector::refresh);
    connect(&document, &Document::changed, m_details, &RichView::refresh);
    refresh();
}

void TensorInspector::inspect(bool atExtreme)
{
    emit m_document.requested(atExtreme ? Request::InspectExtreme : Request::InspectValues);
}

void TensorInspector::refresh()
{
    const TensorValues::State& state = m_values.state();
    const bool isDamaged = state.statistics && state.statistics->finite < state.statistics->count();
    m_details->refresh();
    m_figures->setVisible(m_document.selectedTensor() != nullptr);
    m_read->setVisible(state.transfer.has_value());
    m_statistics->setText(m_values.describe());
    m_statistics->setTone([isDamaged](const Colours& colours) {
        return isDamaged ? colours.ink(Alert::Broken) : QPalette().text().color();
    });
    m_pictures->setVisible(state.inspection != nullptr);
    showHistogram(*m_histogram, state.inspection ? state.inspection->histogram : Histogram());
}

QString TensorInspector::compose() const
{
    const Colours colours = m_details->colours();
    const Tensor* tensor = m_document.selectedTensor();
    if (!tensor)
        return RichView::coloured(tr("Select a tensor to see what its shape means."), colours.muted());
    const Analysis& analysis = m_document.analysis();
    const std::size_t index = tensor - analysis.checkpoint.tensors.data();
    const Role role = analysis.roles[index];
    const WeightFile& file = analysis.checkpoint.files[tensor->file];
    const QString sizes =
        tr("%L1 parameters in %L2 bytes").arg(analysis.weights.parameters()[index]).arg(tensor->bytes());
    const QString place = tr("From byte %1 of %2").arg(QLocale().toString(qulonglong{tensor->begin}), shown(file.name));
    return RichView::paragraph(u"<b><code>%1</code></b>"_s.arg(escaped(shown(tensor->name)))) +
           RichView::paragraph(u"%1 · %2 %3"_s.arg(RichView::coloured(escaped(roleLabel(role)), colours.role(role)),
                                                   shown(dtypeName(tensor->dtype)),
                                                   translated(shapeText(tensor->shape)))) +
           m_details->section(tr("What its shape means"), escaped(analysis.explain(*tensor, m_document.resolution()))) +
           m_details->section(tr("In the file"), escaped(sizes) + u"<br>"_s + escaped(place));
}

} // namespace sw
