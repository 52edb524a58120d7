#include "widgets/shell/verdictbar.h"

#include "core/base/strings.h"
#include "core/inference/advice.h"
#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/document/measurements.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace sw {

VerdictBar::VerdictBar(Document& document, Measurements& measurements)
    : m_document(document), m_measurements(measurements), m_headline(makeHeading()), m_detail(makeParagraph()),
      m_button(new Button)
{
    m_headline->setObjectName("verdict");
    m_detail->setObjectName("verdictDetail");
    m_button->setObjectName("nextStep");
    m_button->setAutoDefault(true);
    QBoxLayout* row = rowOf({m_headline, m_detail, m_button});
    row->setStretch(1, 1);
    row->setContentsMargins(pageMargin() * 5 / 2, 0, pageMargin(), 0);
    setLayout(row);
    setFixedHeight(pageMargin() * 3);
    setFocusProxy(m_button);
    connect(m_button, &QPushButton::clicked, this, [this] { std::function(m_step.action)(); });
    // It tells of every change to the document too.
    connect(&measurements, &Measurements::changed, this, &VerdictBar::refresh);
}

void VerdictBar::setPage(Page page)
{
    m_page = page;
    refresh();
}

void VerdictBar::refresh()
{
    m_step = nextStep();
    m_headline->setText(m_step.headline);
    m_detail->setText(m_step.detail);
    m_button->setText(m_step.button);
    m_button->setVisible(!m_step.button.isEmpty());
    update();
}

std::function<void()> VerdictBar::requesting(Request request) const
{
    return [this, request] { emit m_document.requested(request); };
}

VerdictBar::Step VerdictBar::leadingTo(Page page, const QString& button, Step step) const
{
    if (page != m_page) {
        step.button = button;
        step.action = [this, page] { emit m_document.pageRequested(page); };
    }
    return step;
}

VerdictBar::Step VerdictBar::nextStep() const
{
    const Resolution& resolution = m_document.resolution();
    const bool isWorthTaking = m_measurements.hasOffer() && (m_measurements.found()->measurement.isClearlyBetter ||
                                                             !resolution.needs.empty() || m_page == Page::Measure);
    if (isWorthTaking && (resolution.verdict != Verdict::Broken || m_page == Page::Measure))
        return stepForOffer();
    switch (resolution.verdict) {
    case Verdict::Broken: return stepForErrors();
    case Verdict::NeedsInput: return stepForNeeds();
    case Verdict::Ready: return stepWhenReady();
    case Verdict::Unchecked: break;
    }
    return {Alert::None, tr("Unchecked."), translated(explainVerdict(resolution.verdict, resolution))};
}

VerdictBar::Step VerdictBar::stepForErrors() const
{
    const Findings& findings = m_document.resolution().findings;
    const std::size_t errors = countOf(findings, Severity::Error);
    Step step{Alert::Broken, errors == 1 ? tr("Broken: 1 error.") : tr("Broken: %L1 errors.").arg(errors),
              std::ranges::any_of(m_document.analysis().checkpoint.findings, isDamage)
                  ? tr("Its files are damaged, so what is shown may be incomplete.")
                  : tr("Engines will fail on it, or run it wrongly.")};
    if (std::ranges::none_of(findings,
                             [](const Finding& one) { return one.severity == Severity::Error && one.hasFix(); }))
        return leadingTo(Page::Checks, tr("Show the Errors"), step);
    step.button = tr("Fix All");
    step.action = requesting(Request::FixAll);
    return step;
}

VerdictBar::Step VerdictBar::stepForOffer() const
{
    const MeasureResult& found = *m_measurements.found();
    const double gain = found.measurement.best.tokensPerStep / found.measurement.start.tokensPerStep - 1;
    const bool isBetter = found.measurement.isClearlyBetter && found.startsFromConfig;
    return {Alert::Good, isBetter ? tr("A better config was found.") : tr("The search is done."),
            isBetter
                ? tr("It gains %1% more tokens a step than the one that the search began with.").arg(qRound(100 * gain))
                : tr("Use its values to replace the guesses with measurements."),
            tr("Use These Values"), requesting(Request::UseMeasuredValues)};
}

VerdictBar::Step VerdictBar::stepForNeeds() const
{
    const Resolution& resolution = m_document.resolution();
    const std::vector<std::string>& needs = resolution.needs;
    const bool isDrafter = m_document.analysis().identity().isDrafter;
    Step step{Alert::NeedsYou,
              needs.size() == 1 ? tr("1 value needs you.") : tr("%1 values need you.").arg(needs.size())};
    if (wantsTarget(m_document.analysis(), m_document.context(), resolution)) {
        step.detail = tr("The weights do not record them. Name the target first: it settles several.");
        step.button = tr("Choose the Target");
        step.action = requesting(Request::ChooseTarget);
        return step;
    }
    const bool departs = std::ranges::any_of(
        resolution.findings, [](const Finding& one) { return one.severity == Severity::Warning && one.hasFix(); });
    const bool canBeMeasured =
        !m_measurements.found() && !Measuring::obstacle(m_document.analysis(), resolution) &&
        std::ranges::any_of(needs, [](const std::string& key) { return isAmong(key, setting::kSearchable); });
    step.detail = departs ? tr("Fix or confirm: %1.").arg(translated(someOf(needs)))
                  : m_measurements.found()
                      ? tr("Measuring could not settle %1. Confirm or correct it.").arg(translated(someOf(needs)))
                  : needs.size() == 1 ? tr("The weights do not record %1.").arg(shown(needs.front()))
                  : isDrafter
                      ? tr("The weights do not record them. If one is wrong, the server starts but gains less speed.")
                      : tr("The weights do not record them. If one is wrong, the model loads but writes worse text.");
    if (canBeMeasured && !departs) {
        if (m_measurements.work().isRunning())
            return leadingTo(Page::Measure, tr("Show the Progress"), step);
        if (m_page == Page::Measure && m_measurements.canSearch())
            return {step.alert, step.headline, step.detail, tr("Search for Them"), requesting(Request::Search)};
        return leadingTo(Page::Measure, needs.size() == 1 ? tr("Measure It") : tr("Measure Them"), step);
    }
    step.button = departs ? tr("Fix All") : needs.size() == 1 ? tr("Go to It") : tr("Go to the First");
    step.action =
        departs ? requesting(Request::FixAll) : [this, key = needs.front()] { emit m_document.editorRequested(key); };
    return step;
}

VerdictBar::Step VerdictBar::stepWhenReady() const
{
    const Findings& findings = m_document.resolution().findings;
    if (std::ranges::count(findings, Code::DiffersFromLookalike, &Finding::code) > 0 && !m_document.needsExport())
        return leadingTo(
            Page::Checks, tr("Show Which"),
            {Alert::NeedsYou, tr("Ready, if its config is right."),
             tr("Some values cannot be checked, and differ from those of a published drafter with the same shapes.")});
    const std::size_t warnings = countOf(m_document.resolution().findings, Severity::Warning);
    const QString known = warnings > 0 ? tr("Every value that matters is known, but Checks has warnings.")
                                       : tr("Every value that matters is known.");
    if (m_document.needsExport())
        return {Alert::Good, tr("Ready to export."), known + u' ' + tr("Engines see it only once you export."),
                tr("Export…"), requesting(Request::Export)};
    const Engine* engine = m_document.choices().engine;
    const Step step{Alert::Good, engine ? tr("Ready for %1.").arg(shown(engine->title)) : tr("Ready."), known};
    return m_document.analysis().identity().isDrafter ? leadingTo(Page::Launch, tr("Show the Launch Command"), step)
                                                      : step;
}

void VerdictBar::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    painter.fillRect(rect(), colours.wash(m_step.alert));
    painter.fillRect(0, height() - 1, width(), 1, colours.tint(colours.ink(m_step.alert), 0.25));
    drawGlyph(painter, QRect(pageMargin() - 2, 0, pageMargin() + 2, height()), glyphOf(m_step.alert),
              colours.ink(m_step.alert));
}

} // namespace sw
