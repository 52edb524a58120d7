#include "widgets/overview/fitpanel.h"

#include "widgets/common/labels.h"
#include "widgets/common/richview.h"
#include "widgets/common/surface.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLayout>
#include <QPainter>
#include <QSpinBox>

namespace sw {

namespace {

constexpr double kGiB = 1U << 30;

/// Steps by doubling, as context lengths and batches do.
class DoublingBox final : public QSpinBox {
public:
    void stepBy(int steps) override
    {
        interpretText();
        const std::int64_t now = value();
        setValue(static_cast<int>(std::clamp<std::int64_t>(steps > 0 ? now * 2 : now / 2, minimum(), maximum())));
    }
};

/// Of the weights and the cache of each model, in the order of the bar.
QColor colourOfPart(const Colours& colours, std::size_t part)
{
    return colours.tint(part < 2 ? colours.accent() : colours.muted(), part % 2 == 0 ? 0.9 : 0.45);
}

} // namespace

class FitPanel::Bar final : public QWidget {
public:
    Bar() { setFixedHeight(pageMargin() + 6); }

    void setFit(const Fit& fit)
    {
        m_fit = fit;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Colours colours(palette());
        const double scale =
            (width() - 2) / static_cast<double>(std::max({m_fit.needed, m_fit.available, std::uint64_t{1}}));
        QPainter painter(this);
        QRectF piece = QRectF(rect()).adjusted(0, 3, 0, -3);
        painter.fillRect(piece, colours.tint(colours.muted(), 0.1));
        for (std::size_t part = 0; part < 2 * m_fit.parts.size(); ++part) {
            const Fit::Part& model = m_fit.parts[part / 2];
            piece.setWidth(scale * static_cast<double>(part % 2 == 0 ? model.weights : model.cache));
            painter.fillRect(piece, colourOfPart(colours, part));
            piece.moveLeft(piece.right());
        }
        painter.fillRect(QRectF(scale * static_cast<double>(m_fit.available), 0, 2, height()),
                         colours.ink(m_fit.fits() ? Alert::None : Alert::Broken));
    }

private:
    Fit m_fit;
};

FitPanel::FitPanel(Document& document)
    : m_document(document), m_gpuSize(new QSpinBox), m_gpus(new DoublingBox), m_contextBox(new DoublingBox),
      m_requests(new DoublingBox), m_cacheType(new QComboBox), m_targetWeights(new QDoubleSpinBox(this)),
      m_answer(makeParagraph()), m_bar(new Bar),
      m_parts(new RichView([this](RichView& view) { return composeParts(view); })), m_assumptions(makeHint())
{
    m_answer->setObjectName("fitAnswer");
    m_answer->setFont(scaledFont(1, true));
    m_parts->setObjectName("fitParts");
    m_parts->setFocusPolicy(Qt::NoFocus);
    m_parts->blendIn();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(makeHeading(tr("Will it fit?"), 1.15));
    layout->addLayout(makeControls());
    for (QWidget* part : QWidgetList{m_answer, m_bar, m_parts, m_assumptions})
        layout->addWidget(part);
}

QLayout* FitPanel::makeControls()
{
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    grid->setHorizontalSpacing(pageMargin() / 2);
    int column = 0;
    const auto add = [&](QWidget* control, const char* name, const QString& label) {
        control->setObjectName(name);
        control->setAccessibleName(label);
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        ignoreStrayWheel(control);
        ToneLabel* title = makeHint(label);
        title->setWordWrap(false);
        grid->addWidget(title, 0, column);
        grid->addWidget(control, 1, column);
        grid->setColumnStretch(column++, 1);
    };
    const auto addNumber = [&](QSpinBox* box, const char* name, const QString& label, int start, int most) {
        box->setRange(1, most);
        box->setValue(start);
        box->setGroupSeparatorShown(true);
        box->setKeyboardTracking(false);
        add(box, name, label);
        connect(box, &QSpinBox::valueChanged, this, [this, box](int value) {
            if (box == m_contextBox)
                m_context = value;
            emit outdated();
        });
    };
    addNumber(m_gpuSize, "gpuSize", tr("GiB a GPU"), static_cast<int>(Deployment().gpuBytes >> 30), 4096);
    addNumber(m_gpus, "gpus", tr("GPUs"), 1, 1024);
    addNumber(m_contextBox, "context", tr("Context, tokens"), 1, static_cast<int>(kLongestContext));
    addNumber(m_requests, "requests", tr("Requests at once"), 1, 65'536);
    m_cacheType->addItems({u"BF16"_s, u"FP8"_s});
    add(m_cacheType, "cacheType", tr("KV cache dtype"));
    connect(m_cacheType, &QComboBox::currentIndexChanged, this, &FitPanel::outdated);

    m_targetWeights->setRange(0, 100'000);
    m_targetWeights->setDecimals(1);
    m_targetWeights->setKeyboardTracking(false);
    m_targetWeights->setSpecialValueText(tr("Automatic"));
    m_targetWeights->setVisible(m_document.analysis().identity().isDrafter);
    if (m_document.analysis().identity().isDrafter)
        add(m_targetWeights, "targetWeights", tr("Target weights, GiB"));
    connect(m_targetWeights, &QDoubleSpinBox::valueChanged, this, &FitPanel::outdated);
    return grid;
}

void FitPanel::followTarget()
{
    const Target* target = m_document.knownTarget();
    if (const std::string folder = target ? target->folder.text() : ""; std::exchange(m_targetFolder, folder) == folder)
        return;
    m_target.reset();
    m_runner.cancel();
    if (m_targetFolder.empty())
        return;
    m_runner.start(
        [path = m_targetFolder, services = m_document.services()](const Job& job) -> Result<TargetModel> {
            SW_TRY_VALUE(
                opened,
                Opener(services->catalogue, services->locator, job).open({.path = path, .readsTokenizer = false}));
            return TargetModel{takeCensus(*opened.analysis), opened.analysis,
                               opened.analysis->resolve(opened.context, services->catalogue).fields};
        },
        [this](Result<TargetModel> read) {
            // A folder with only a config is a good target, and has no sizes to give.
            if (read && read->census.isComplete && read->census.total.bytes > 0)
                m_target = std::move(*read);
            emit outdated();
        });
}

Footprint FitPanel::targetFootprint(std::uint64_t context) const
{
    const Target* target = m_document.knownTarget();
    const Figure unnamed{.basis = {Origin::Unknown}, .assumptions = say("Name the target to count this.")};
    Footprint footprint = target ? footprintOf(*target, context) : Footprint{unnamed, unnamed};
    if (m_target) {
        const Footprint read = footprintOf(makeOverview(m_target->census, m_target->fields, context), m_target->fields);
        footprint = read.cache.value ? read : Footprint{read.weights, footprint.cache, footprint.keyValueHeads, true};
    }
    if (m_targetWeights->value() > 0)
        footprint.weights = {static_cast<std::uint64_t>(m_targetWeights->value() * kGiB), {Origin::Edited}};
    return footprint;
}

void FitPanel::display(const Overview& overview)
{
    followTarget();
    const QSignalBlocker quiet(m_contextBox);
    m_contextBox->setValue(static_cast<int>(overview.context));
    m_models = {footprintOf(overview, m_document.resolution().fields)};
    if (m_document.analysis().identity().isDrafter)
        m_models.push_back(targetFootprint(overview.context));
    m_fit = estimateFit(m_models, {static_cast<std::uint64_t>(m_gpuSize->value()) << 30,
                                   static_cast<std::uint64_t>(m_gpus->value()),
                                   static_cast<std::uint64_t>(m_requests->value()), m_cacheType->currentIndex() == 1});
    m_answer->setText(translated(m_fit.answer()));
    m_answer->setTone([alert = m_fit.isInDoubt ? Alert::NeedsYou
                               : !m_fit.fits() ? Alert::Broken
                               : m_fit.isComplete
                                   ? Alert::Good
                                   : Alert::None](const Colours& colours) { return colours.ink(alert); });
    m_bar->setFit(m_fit);
    m_parts->refresh();
    m_assumptions->setText(translated(m_fit.assumptions));
}

QString FitPanel::composeParts(const RichView& view) const
{
    const QStringList names = m_models.size() == 1 ? QStringList{tr("Weights"), tr("KV cache")}
                                                   : QStringList{tr("Drafter weights"), tr("Drafter KV cache"),
                                                                 tr("Target weights"), tr("Target KV cache")};
    QString rows;
    for (std::size_t part = 0; part < 2 * m_models.size(); ++part) {
        const bool isCache = part % 2 == 1;
        const Figure& figure = isCache ? m_models[part / 2].cache : m_models[part / 2].weights;
        const std::uint64_t bytes = isCache ? m_fit.parts[part / 2].cache : m_fit.parts[part / 2].weights;
        // The model's own assumptions stand lower on the page.
        const bool needsRemark = part >= 2 && figure.basis.origin <= Origin::Guess;
        rows +=
            u"<tr><td style=\"white-space:pre\">%1 %2   </td><td align=\"right\" style=\"white-space:pre\">%3   </td><td>%4</td></tr>"_s
                .arg(RichView::coloured(u"■"_s, colourOfPart(view.colours(), part)),
                     names[static_cast<qsizetype>(part)], figure.value ? shown(formatBytes(bytes)) : u"?"_s,
                     RichView::coloured(escaped(needsRemark && figure.basis.caveat().empty() ? figure.assumptions
                                                                                             : figure.basis.caveat()),
                                        view.colours().muted()));
    }
    return u"<table cellspacing=\"0\" cellpadding=\"1\">%1</table>"_s.arg(rows);
}

} // namespace sw
