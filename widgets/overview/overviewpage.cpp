#include "widgets/overview/overviewpage.h"

#include "widgets/common/flowlayout.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/overview/figuretile.h"
#include "widgets/overview/fileinfoview.h"
#include "widgets/overview/fitpanel.h"
#include "widgets/overview/pairtable.h"
#include "widgets/overview/sharetable.h"
#include "widgets/overview/stackpicture.h"

#include <QBoxLayout>

#include <algorithm>

namespace sw {

namespace {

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
    heading->setFont(scaledFont(1.15, true));
    heading->setText(title);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, layout.count() > 0 ? pageMargin() : 0, 0, 2);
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

OverviewPage::OverviewPage(Document& document)
    : m_document(document), m_fit(new FitPanel(document)), m_columns(new QHBoxLayout), m_secondColumn(new QVBoxLayout)
{
    setObjectName("overview");
    setAccessibleName(tr("Overview"));
    setFocusPolicy(Qt::StrongFocus);
    auto* tiles = new QWidget;
    auto* flow = new FlowLayout(tiles);
    const Overview none;
    for (std::size_t count = labelFigures(none).size(); count > 0; --count) {
        m_tiles.append(new FigureTile);
        flow->addWidget(m_tiles.back());
    }
    auto* first = new QVBoxLayout;
    first->addWidget(m_fit);
    if (document.analysis().identity().isDrafter && !document.resolution().fields.empty()) {
        addSectionTitle(tr("Drafter and target"), {}, *first);
        first->addWidget(new PairTable(document));
    }
    first->addStretch(1);
    addSectionTitle(tr("Files and metadata"), {}, *m_secondColumn);
    m_secondColumn->addWidget(new FileInfoView(document));
    m_secondColumn->addStretch(1);
    m_columns->addLayout(first, 1);
    m_columns->addLayout(m_secondColumn, 1);
    content()->addWidget(tiles);
    content()->addLayout(m_columns, 1);
    widget()->hide();

    connect(m_fit, &FitPanel::outdated, this, &OverviewPage::refresh);
    connect(&document, &Document::changed, this, &OverviewPage::refresh);
    m_runner.start(
        [analysis = document.snapshot().analysis](const Job&) -> Result<Census> { return takeCensus(*analysis); },
        [this](Result<Census> census) {
            if (!census) {
                emit m_document.problemMet(census.error());
                return;
            }
            m_census = std::move(*census);
            refresh();
        });
}

void OverviewPage::showEvent(QShowEvent* event)
{
    ScrollingPage::showEvent(event);
    refresh();
}

void OverviewPage::resizeEvent(QResizeEvent* event)
{
    const bool isWide = width() > charactersWide(*this, 160);
    m_columns->setDirection(isWide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_columns->setSpacing(pageMargin() * (isWide ? 2 : 1));
    m_columns->setStretch(0, isWide);
    m_columns->itemAt(0)->layout()->setSpacing(4);
    m_secondColumn->setSpacing(4);
    ScrollingPage::resizeEvent(event);
}

void OverviewPage::refresh()
{
    if (!m_census || !isVisible())
        return;
    const Overview overview = makeOverview(*m_census, m_document.resolution().fields, m_fit->context());
    qsizetype tile = 0;
    for (const LabelledFigure& labelled : labelFigures(overview))
        m_tiles[tile++]->setFigure(labelled);
    m_fit->display(overview);

    delete std::exchange(m_details, new QWidget);
    auto* layout = new QVBoxLayout(m_details);
    layout->setContentsMargins(0, 0, 0, pageMargin());
    layout->setSpacing(3);
    if (overview.taps)
        addTaps(*overview.taps, *layout);
    for (const LayerStack& stack : overview.stacks)
        addStack(stack, &stack == overview.stacks.data() ? overview.attentionBasis : Basis(), *layout);
    layout->addWidget(new ShareTable(*m_census));
    addAssumptions(overview, *layout);
    m_secondColumn->insertWidget(0, m_details);
    // Shown at once, so that the page keeps its height and the scroll bar its place.
    m_details->show();
    widget()->show();
}

void OverviewPage::addTaps(const TargetTaps& taps, QBoxLayout& layout)
{
    addSectionTitle(tr("Target layers that it reads"), taps.basis, layout);
    layout.addWidget(makeRemark(describeTaps(taps)));
    if (taps.layerCount && *taps.layerCount <= kMostStackLayers)
        layout.addWidget(new TapPicture(taps));
}

void OverviewPage::addStack(const LayerStack& stack, const Basis& basis, QBoxLayout& layout)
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

void OverviewPage::addAssumptions(const Overview& overview, QBoxLayout& layout)
{
    addSectionTitle(tr("Assumptions"), {}, layout);
    for (const LabelledFigure& labelled : labelFigures(overview)) {
        if (!labelled.remark().empty())
            layout.addWidget(makeRemark(say("%1: %2", labelled.label, labelled.remark())));
    }
}

} // namespace sw
