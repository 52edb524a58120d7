#include "widgets/measure/measurepage.h"

#include "core/base/strings.h"
#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/prompts.h"
#include "widgets/common/richview.h"
#include "widgets/common/surface.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/document/measurements.h"
#include "widgets/measure/recorddialog.h"
#include "widgets/measure/resultsview.h"
#include "widgets/remote/pathpicker.h"

#include <QBoxLayout>
#include <QDialog>

#include <algorithm>

namespace sw {

MeasurePage::MeasurePage(Document& document, Measurements& measurements, const PathPicker& picker)
    : m_document(document), m_measurements(measurements), m_picker(picker)
{
    if (const auto obstacle = Measuring::obstacle(document.analysis(), document.resolution())) {
        addWidget(new EmptyState(Glyph::Measure, tr("This drafter cannot be measured"), translated(*obstacle)));
        return;
    }
    addWidget(makeStart());
    addWidget(makeWork());
    connect(&measurements, &Measurements::changed, this, &MeasurePage::refresh);
}

QWidget* MeasurePage::makeStart()
{
    auto* record = new PrimaryButton(tr("Record the Target…"));
    record->setObjectName("record");
    auto* open = new Button(tr("Open a Recording…"));
    open->setObjectName("openRecording");

    connect(record, &QPushButton::clicked, this, &MeasurePage::askToRecord);
    connect(open, &QPushButton::clicked, this, &MeasurePage::askForRecording);
    return new EmptyState(
        Glyph::Measure, tr("Find the values by running the drafter"),
        tr("A drafter predicts best with the values that it was trained with. Shapewright records the target's answers "
           "once, then tries values against that recording and says how many tokens a step each gains.\n\nRecording "
           "needs the target's weights, and a Python with torch and transformers."),
        {record, open});
}

QWidget* MeasurePage::makeWork()
{
    m_recording = new ElidedLabel(Qt::ElideMiddle);
    auto* open = new LinkButton(tr("Open another…"));
    auto* record = new LinkButton(tr("Record again…"));
    m_search = new Button(tr("&Search for the Values"));
    m_search->setObjectName("search");
    m_whileIdle = {open, record, m_search};
    connect(open, &QPushButton::clicked, this, &MeasurePage::askForRecording);
    connect(record, &QPushButton::clicked, this, &MeasurePage::askToRecord);
    connect(m_search, &QPushButton::clicked, &m_measurements, &Measurements::search);
    auto* progress = new TaskProgress(m_measurements.work());
    progress->setFixedWidth(charactersWide(*this, 36));
    QBoxLayout* tools = rowOf({m_recording, open, record, m_search, progress, makeCancelButton(m_measurements.work())});
    tools->setStretch(0, 1);
    tools->setContentsMargins(QMargins(3, 1, 3, 1) * pageMargin() / 2);
    auto* toolbar = new Surface(Qt::BottomEdge);
    toolbar->setLayout(tools);
    toolbar->setFixedHeight(3 * pageMargin() + 1);

    m_status = new RichView([this](RichView& view) { return composeStatus(view); });
    m_status->setObjectName("measureStatus");
    m_status->setAccessibleName(tr("Progress"));
    m_status->blendIn();
    m_results = new ResultsView(m_document, m_measurements);
    auto* page = new ScrollingPage;
    page->content()->addWidget(m_status);
    page->content()->addWidget(m_results);
    page->content()->addStretch();

    auto* work = new QWidget;
    auto* layout = new QVBoxLayout(work);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(toolbar);
    layout->addWidget(page);
    return work;
}

void MeasurePage::showEvent(QShowEvent* event)
{
    QStackedWidget::showEvent(event);
    refresh();
}

void MeasurePage::askToRecord()
{
    auto* dialog = new RecordDialog(m_document, m_picker, m_measurements.lastOrder(), this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { m_measurements.record(dialog->order()); });
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    dialog->open();
}

void MeasurePage::askForRecording()
{
    m_picker.pickNear(QString::fromStdString(m_document.analysis().checkpoint.folder.text()), this,
                      Prompts::PathKind::Recording, tr("Choose the recording"),
                      [this](const QString& path) { m_measurements.openRecording(path); });
}

void MeasurePage::refresh()
{
    if (!isVisible() || !m_results)
        return;
    const Recording* recording = m_measurements.recording().get();
    const bool isBusy = m_measurements.work().isRunning();
    const bool hasResults = recording || m_measurements.found();
    setCurrentIndex(hasResults || isBusy || m_measurements.problem());
    m_recording->setText(recording
                             ? tr("%1, a recording of %2")
                                   .arg(shown(recording->file().source.name()), shown(recording->target()->title()))
                             : tr("No recording yet"));
    for (QWidget* control : std::as_const(m_whileIdle))
        control->setVisible(!isBusy);
    m_search->setEnabled(m_measurements.canSearch());
    m_status->refresh();
    m_results->setVisible(hasResults);
    if (hasResults)
        m_results->refresh();
}

QString MeasurePage::composeStatus(RichView& view)
{
    const Colours colours = view.colours();
    if (const auto& problem = m_measurements.problem(); problem && !m_measurements.work().isRunning()) {
        RecordOrder replacing = m_measurements.lastOrder();
        replacing.replace = Replace::Yes;
        // Without the values there is nothing to measure yet, which is no fault.
        const bool awaitsSearch = problem->offers<action::SearchSettings>();
        return RichView::coloured(escaped(translated(*problem)),
                                  colours.ink(awaitsSearch ? Alert::None : Alert::Broken)) +
               u' ' +
               (problem->offers<action::ReplaceFile>()
                    ? view.link(tr("Replace it"), [this, replacing] { m_measurements.record(replacing); })
                    : QString());
    }
    if (!m_measurements.notice().isEmpty())
        return RichView::coloured(escaped(m_measurements.notice()), colours.muted());
    if (m_measurements.waitsForConsent())
        return RichView::coloured(tr("Measuring may move gigabytes over the network."), colours.muted()) + u' ' +
               view.link(tr("Measure now"), [this] { m_measurements.measureNow(); });
    const MeasureResult* found = m_measurements.found();
    if (found && found->measurement.fields.empty()) {
        for (const Finding& finding : conclude(*found).findings)
            return RichView::coloured(escaped(translated(finding)), colours.severity(finding.severity));
    }
    std::vector<std::string> kept;
    std::ranges::copy_if(setting::kSearchable, std::back_inserter(kept),
                         [this](const std::string& key) { return m_document.choices().edits.contains(key); });
    if (kept.empty())
        return RichView::coloured(
            found ? tr("Any change to a value is measured at once.")
                  : tr("The figures are for the values as they are now. Search to find the best ones."),
            colours.muted());
    const auto reset = [this, kept] {
        m_document.change(tr("Reset the values to search"), [&](Choices& choices) {
            for (const std::string& key : kept)
                choices.edits.erase(key);
        });
    };
    return RichView::coloured(escaped(tr("A search leaves alone what you have set: %1.").arg(shown(join(kept, ", ")))),
                              colours.muted()) +
           u' ' + view.link(tr("Reset"), reset);
}

} // namespace sw
