#include "widgets/measure/resultsview.h"

#include "widgets/common/barchart.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/theme.h"
#include "widgets/common/valuecell.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/document/measurements.h"
#include "widgets/measure/tapmap.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLayout>
#include <QSpinBox>

#include <array>

namespace sw {

namespace {

std::vector<std::size_t> layersIn(const Json& taps)
{
    std::vector<std::size_t> layers;
    for (const Json& tap : taps.is_array() ? taps : Json::array())
        layers.push_back(std::max<std::int64_t>(integerOf(tap).value_or(0), 0));
    return layers;
}

} // namespace

ResultsView::ResultsView(Document& document, Measurements& measurements)
    : m_document(document), m_measurements(measurements), m_figure(makeHeading({}, 3.2)), m_margin(makeHint()),
      m_remark(makeHint()), m_block(new QSpinBox), m_positionsTitle(makeHint()), m_positions(new BarChart),
      m_tapsHint(makeHint()), m_taps(new TapMap)
{
    m_positions->setObjectName("positions");
    m_positions->setAccessibleName(tr("Acceptance by position"));
    m_positions->setFixedHeight(10 * pageMargin());
    auto* chart = new QVBoxLayout;
    chart->addWidget(m_positionsTitle);
    chart->addWidget(m_positions);
    chart->addStretch();
    auto* top = new QHBoxLayout;
    top->setSpacing(2 * pageMargin());
    top->addLayout(makeFigure());
    top->addLayout(chart, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addSpacing(pageMargin() / 2);
    layout->addWidget(makeHeading(tr("Which target layer fits each tap"), 1.15));
    layout->addWidget(m_tapsHint);
    layout->addWidget(m_taps);
    connect(m_taps, &TapMap::picked, this, [this](std::size_t tap, std::size_t layer) {
        Json taps = shownSetting(setting::kTaps);
        taps[tap] = layer;
        tryValue(setting::kTaps, taps);
    });
}

QLayout* ResultsView::makeFigure()
{
    m_figure->setObjectName("tokensPerStep");
    m_margin->setObjectName("margin");
    m_margin->setWordWrap(false);
    m_margin->setContentsMargins(0, 0, 0, pageMargin() / 2);
    m_remark->setFixedSize(charactersWide(*this, 42), 5 * m_remark->fontMetrics().lineSpacing());
    m_remark->setAlignment(Qt::AlignTop);
    const FieldSpec& block = *findField(m_document.resolution().fields, setting::kBlock)->spec;
    m_block->setObjectName("tryBlock");
    m_block->setRange(static_cast<int>(block.minimum), static_cast<int>(block.maximum));
    m_block->setKeyboardTracking(false);
    ignoreStrayWheel(m_block);
    connect(m_block, &QSpinBox::valueChanged, this, [this](int size) { tryValue(setting::kBlock, size); });

    QBoxLayout* figure = rowOf({m_figure, m_margin, nullptr});
    figure->setAlignment(m_margin, Qt::AlignBottom);
    auto* column = new QVBoxLayout;
    column->setSpacing(2);
    column->addWidget(makeHint(tr("Tokens a step")));
    column->addLayout(figure);
    column->addWidget(m_remark);
    column->addLayout(rowOf({labelFor(tr("&Block size"), m_block), m_block, nullptr}));
    column->addStretch();
    return column;
}

const Json& ResultsView::shownSetting(const std::string& key) const
{
    if (m_measurements.hasOffer() && m_measurements.found()->measurement.fields.contains(key) &&
        !m_document.choices().edits.contains(key))
        return m_measurements.found()->measurement.fields.at(key).value;
    return findField(m_document.resolution().fields, key)->effective.value;
}

void ResultsView::tryValue(const std::string& key, const Json& value)
{
    if (m_measurements.hasOffer())
        m_measurements.takeUpOffer();
    if (shownSetting(key) != value)
        m_document.chooseValue(key, value);
}

void ResultsView::refresh()
{
    const Acceptance* current = m_measurements.current();
    const MeasureResult* found = m_measurements.found();
    const bool offers = m_measurements.hasOffer();
    const Acceptance* main = offers ? &found->measurement.best : current;
    const Acceptance* before = offers ? current
                               : found && found->startsFromConfig && m_document.usesMeasuredValues()
                                   ? &found->measurement.start
                                   : nullptr;
    showFigure(main, before);
    showPositions(main, before);
    showTaps();
    showFound();
    const QSignalBlocker quiet(m_block);
    m_block->setValue(static_cast<int>(
        std::min<std::int64_t>(integerOf(shownSetting(setting::kBlock)).value_or(0), m_block->maximum())));
}

void ResultsView::showFigure(const Acceptance* acceptance, const Acceptance* before)
{
    const auto spell = [](double tokens) { return shown(formatTokensPerStep(tokens)); };
    m_figure->setText(acceptance ? spell(acceptance->tokensPerStep) : m_measurements.isMeasuring() ? u"…"_s : u"–"_s);
    QStringList margin;
    QStringList remarks = {tr("1.00 means that no draft is accepted.")};
    if (acceptance)
        margin.append(u"± "_s + spell((acceptance->high - acceptance->low) / 2));
    else if (m_measurements.isMeasuring())
        margin.append(tr("measuring"));
    if (before)
        margin.append((m_measurements.hasOffer() ? tr("now %1") : tr("was %1")).arg(spell(before->tokensPerStep)));
    if (const Recording* recording = m_measurements.recording().get())
        remarks.append(tr("Greedy decoding, on %1 prompts.").arg(recording->texts().size()));
    if (acceptance && acceptance->usefulProposals() < acceptance->byPosition.size())
        remarks.append(tr("Draft tokens after the first %1 add less than 2%.").arg(acceptance->usefulProposals()));
    m_margin->setText(margin.join(u" · "_s));
    m_remark->setText(remarks.join(u'\n'));
}

void ResultsView::showPositions(const Acceptance* acceptance, const Acceptance* before)
{
    const auto shareOf = [](const Acceptance* of, std::size_t position) {
        return of && position < of->byPosition.size() ? of->byPosition[position] : 0;
    };
    std::vector<BarChart::Bar> bars;
    const std::size_t count =
        std::max(acceptance ? acceptance->byPosition.size() : 0, before ? before->byPosition.size() : 0);
    for (std::size_t position = 0; position < count; ++position) {
        const double share = shareOf(acceptance, position);
        bars.push_back(
            {share, QString::number(position + 1),
             tr("Draft token %1 is accepted in %2% of the steps.").arg(position + 1).arg(100 * share, 0, 'f', 1),
             before ? std::optional(shareOf(before, position)) : std::nullopt});
    }

    m_positions->setBars(bars, BarChart::ticksFor(bars, 100, u"%"_s));
    m_positionsTitle->setText(
        bars.empty() ? QString()
        : !before    ? tr("Steps that accept the draft token at each position")
        : m_measurements.hasOffer()
            ? tr("Steps that accept the draft token at each position: now (grey) and found (blue)")
            : tr("Steps that accept the draft token at each position: before the search (grey) and now (blue)"));
}

void ResultsView::showTaps()
{
    const MeasureResult* found = m_measurements.found();
    std::vector<TapMap::Row> rows;
    for (const std::size_t layer : layersIn(shownSetting(setting::kTaps)))
        rows.push_back({layer});
    const bool isShaded = found && found->measurement.tapDeficits.size() == rows.size() &&
                          found->measurement.fields.contains(setting::kTaps);
    for (std::size_t tap = 0; isShaded && tap < rows.size(); ++tap) {
        const SearchedField& searched = found->measurement.fields.at(setting::kTaps);
        rows[tap].deficits = found->measurement.tapDeficits[tap];
        std::vector<Json> equals = searched.ties;
        equals.push_back(searched.value);
        for (const Json& taps : equals) {
            if (const auto layers = layersIn(taps); tap < layers.size())
                rows[tap].ties.insert(layers[tap]);
        }
        if (rows[tap].ties.erase(rows[tap].chosen) == 0)
            rows[tap].ties.clear();
    }
    const std::int64_t depth =
        integerOf(effectiveValue(m_document.resolution().fields, "num_target_layers")).value_or(0);
    m_taps->setRows(std::move(rows), std::clamp<std::int64_t>(depth, 0, kMostStackLayers));
    m_tapsHint->setText(
        tr("A tap is one target layer that the drafter reads.") + u' ' +
        (isShaded ? tr("The stronger the blue, the better the fit; underlined layers are as good. Click one to try it.")
                  : tr("Click a layer to try it.")));
}

void ResultsView::showFound()
{
    const MeasureResult* found = m_measurements.found();
    if (const Json now = found ? Json(*found) : Json(); std::exchange(m_foundShown, now) == now)
        return;
    delete std::exchange(m_found, nullptr);
    if (!found || found->measurement.fields.empty())
        return;
    m_found = new QWidget;
    m_found->setObjectName("found");
    auto* grid = new QGridLayout(m_found);
    grid->setContentsMargins(0, pageMargin() / 2, 0, 0);
    grid->setHorizontalSpacing(pageMargin() * 3 / 2);
    grid->setColumnStretch(3, 1);
    grid->addWidget(makeHeading(tr("What was found"), 1.15), 0, 0, 1, -1);
    grid->addWidget(makeHint(tr("The search began at")), 1, 1);
    grid->addWidget(makeHint(tr("Found")), 1, 2);
    const auto claims = conclude(*found).measurements;
    for (const std::string& key : setting::kSearchable) {
        if (!claims.contains(key))
            continue;
        const Claim& claim = claims.at(key);
        const Json& start = valueAt(found->request.settings, key);
        const int row = grid->rowCount();
        const std::array cells = {new ValueCell, new ValueCell, new ValueCell};
        cells[0]->setValue(shown(key));
        cells[1]->setValue(start.is_null() ? u"–"_s : shownValue(key, start), Alert::None);
        cells[2]->setValue(shownValue(key, claim.value));
        cells[2]->setOrigin(claim.origin);
        cells[2]->setObjectName(shown(key) + u"-found"_s);
        for (int column = 0; column < 3; ++column) {
            cells[column]->setFixedWidth(std::min(cells[column]->sizeHint().width(), charactersWide(*this, 30)));
            grid->addWidget(cells[column], row, column);
        }
        QStringList ties;
        for (const Json& tie : key == setting::kTaps ? std::vector<Json>() : claim.alternatives)
            ties.append(shownValue(key, tie));
        constexpr qsizetype kMostTies = 6;
        const QString listed = ties.mid(0, kMostTies).join(u"; "_s) + (ties.size() > kMostTies ? u"; …"_s : QString());
        ToneLabel* why =
            makeHint(translated(claim.evidence) + (ties.isEmpty() ? QString() : u' ' + tr("As good: %1.").arg(listed)));
        why->setMinimumWidth(1);
        grid->addWidget(why, row, 3);
    }
    layout()->addWidget(m_found);
}

} // namespace sw
