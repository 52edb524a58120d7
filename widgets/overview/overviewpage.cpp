#include "widgets/overview/overviewpane.h"

#include "widgets/common/flowlayout.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/overview/figuretile.h"
#include "widgets/overview/sharetable.h"
#include "widgets/overview/stackpicture.h"

#include <QBoxLayout>
#include <QSpinBox>
#include <QWheelEvent>

#include <algorithm>

namespace sw {

namespace {

/// Steps by doubling, as context lengths do, and lets the wheel scroll the pane unless it has the focus.
class ContextBox : public QSpinBox {
public:
    void stepBy(int steps) override
    {
        interpretText();
        const std::int64_t now = value();
        setValue(static_cast<int>(std::clamp<std::int64_t>(steps > 0 ? now * 2 : now / 2, minimum(), maximum())));
    }

protected:
    void wheelEvent(QWheelEvent* event) override
    {
        if (hasFocus())
            QSpinBox::wheelEvent(event);
        else
            event->ignore();
    }
};

ToneLabel* makeRemark(const Text& text)
{
    ToneLabel* label = makeHint(shown(translated(text).toStdString()));
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long name from a file must not widen the page.
    label->setMinimumWidth(1);
    return label;
}

void addSectionTitle(const QString& title, const Basis& basis, QBoxLayout& layout)
{
    auto* heading = new ElidedLabel;
    QFont bold = heading->font();
    bold.setBold(true);
    heading->setFont(bold);
    heading->setText(title);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, heading->fontMetrics().height() / 3, 0, 0);
    row->addWidget(heading, 1);
    if (basis.origin != Origin::Proven) {
        auto* origin = new ToneLabel(translated(originInfo(basis.origin).label));
        origin->setTone([of = basis.origin](const Colours& colours) { return colours.origin(of); });
        origin->setToolTip(plainTooltip(translated(originInfo(basis.origin).meaning)));
        row->addWidget(origin);
    }
    layout.addLayout(row);
}

} // namespace

OverviewPane::OverviewPane(Document& document, QWidget* parent) : QScrollArea(parent), m_document(document)
{
    setObjectName("overview");
    setAccessibleName(tr("Overview"));
    setWidgetResizable(true);
    setBackgroundRole(QPalette::Base);
    connect(&document, &Document::opened, this, &OverviewPane::countTensors);
    connect(&document, &Document::changed, this, &OverviewPane::refresh);
}

void OverviewPane::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    refresh();
}

void OverviewPane::countTensors()
{
    m_runner.cancel();
    m_census.reset();
    m_context.reset();
    if (widget())
        widget()->hide();
    if (!m_document.isOpen())
        return;
    m_runner.start(
        [analysis = m_document.snapshot().analysis](const Job&) -> Result<Census> { return takeCensus(*analysis); },
        [this](Result<Census> census) {
            if (!census) {
                emit m_document.problemMet(census.error());
                return;
            }
            m_census = std::move(*census);
            refresh();
        });
}

void OverviewPane::makePage()
{
    m_contextBox = new ContextBox;
    m_contextBox->setObjectName("context");
    m_contextBox->setRange(1, static_cast<int>(kLongestContext));
    m_contextBox->setSuffix(tr(" tokens"));
    m_contextBox->setGroupSeparatorShown(true);
    m_contextBox->setKeyboardTracking(false);
    m_contextBox->setFocusPolicy(Qt::StrongFocus);
    connect(m_contextBox, &QSpinBox::valueChanged, this, [this](int tokens) {
        m_context = tokens;
        refresh();
    });
    auto* label = new QLabel(tr("KV cache for a conte&xt of"));
    label->setBuddy(m_contextBox);
    auto* contextRow = new QHBoxLayout;
    contextRow->addWidget(label);
    contextRow->addWidget(m_contextBox);
    contextRow->addStretch();

    auto* tiles = new QWidget;
    auto* flow = new FlowLayout(tiles);
    const Overview none;
    for (std::size_t count = labelFigures(none).size(); count > 0; --count) {
        m_tiles.append(new FigureTile);
        flow->addWidget(m_tiles.back());
    }

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(tiles);
    layout->addLayout(contextRow);
    setWidget(page);
    setTabOrder(this, m_contextBox);
}

void OverviewPane::refresh()
{
    if (!m_census || !isVisible())
        return;
    if (!widget())
        makePage();
    const Overview overview = makeOverview(*m_census, m_document.resolution().fields, m_context);
    qsizetype tile = 0;
    for (const LabelledFigure& labelled : labelFigures(overview))
        m_tiles[tile++]->setFigure(labelled);
    const QSignalBlocker blocker(m_contextBox);
    m_contextBox->setValue(static_cast<int>(overview.context));
    m_contextBox->setEnabled(overview.cacheBytes.value.has_value());

    delete std::exchange(m_details, new QWidget);
    auto* layout = new QVBoxLayout(m_details);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    if (overview.taps)
        addTaps(*overview.taps, *layout);
    for (const LayerStack& stack : overview.stacks)
        addStack(stack, &stack == overview.stacks.data() ? overview.attentionBasis : Basis(), *layout);
    layout->addWidget(new ShareTable(*m_census));
    addAssumptions(overview, *layout);
    layout->addStretch();
    static_cast<QBoxLayout*>(widget()->layout())->addWidget(m_details, 1);
    // Shown at once, so that the page keeps its height and the scroll bar its place.
    m_details->show();
    widget()->show();
}

void OverviewPane::addTaps(const TargetTaps& taps, QBoxLayout& layout)
{
    addSectionTitle(tr("Taps on the target"), taps.basis, layout);
    layout.addWidget(makeRemark(describeTaps(taps)));
    if (taps.layerCount && *taps.layerCount <= kMostStackLayers)
        layout.addWidget(new TapPicture(taps));
}

void OverviewPane::addStack(const LayerStack& stack, const Basis& basis, QBoxLayout& layout)
{
    constexpr std::size_t kMostLegendRows = 12;
    addSectionTitle(u"%1 ×%2"_s.arg(shown(stack.name), QString::number(stack.layers.size())), basis, layout);
    auto* picture = new StackPicture(stack);
    connect(picture, &StackPicture::layerClicked, this, [this](std::size_t tensor) {
        emit m_document.revealRequested({m_document.analysis().checkpoint.tensors[tensor].name});
    });
    layout.addWidget(picture);

    const std::vector<LayerGroup> groups = groupLayers(stack);
    for (const LayerGroup& group : std::span(groups).first(std::min(groups.size(), kMostLegendRows))) {
        ToneLabel* text = makeRemark(group.description());
        if (!group.first->oddity.empty())
            text->setTone([](const Colours& colours) { return colours.role(Role::Fusion); });
        auto* row = new QHBoxLayout;
        row->setSpacing(charactersWide(*this, 1));
        row->addWidget(new LayerSwatch(*group.first), 0, Qt::AlignTop);
        row->addWidget(text, 1);
        layout.addLayout(row);
    }
    if (groups.size() > kMostLegendRows)
        layout.addWidget(makeHint(tr("Point at any other layer for its description.")));
    if (!basis.caveat().empty())
        layout.addWidget(makeRemark(basis.caveat()));
}

void OverviewPane::addAssumptions(const Overview& overview, QBoxLayout& layout)
{
    addSectionTitle(tr("Assumptions"), {}, layout);
    for (const LabelledFigure& labelled : labelFigures(overview)) {
        if (!labelled.remark().empty())
            layout.addWidget(makeRemark(say("%1: %2", labelled.label, labelled.remark())));
    }
}

} // namespace sw
