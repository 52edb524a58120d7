#include "widgets/document/measurements.h"

#include "core/evidence/acceptance/prompts.h"
#include "core/evidence/acceptance/recorder.h"
#include "widgets/common/words.h"
#include "widgets/document/memory.h"

#include <mutex>

namespace sw {

class Measurements::Mailbox {
public:
    void put(const Text& notice)
    {
        const std::scoped_lock lock(m_mutex);
        m_notice = notice;
        wasUsed = true;
    }

    Text take()
    {
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_notice, {});
    }

    std::atomic<bool> wasUsed = false;

private:
    std::mutex m_mutex;
    Text m_notice;
};

Measurements::Measurements(Document& document) : m_document(document), m_mailbox(std::make_shared<Mailbox>())
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    connect(&m_pause, &QTimer::timeout, this, &Measurements::measure);
    connect(&document, &Document::changed, this, &Measurements::followValues);
    document.addJob(m_work, [this] { return m_workTitle; });
    for (const TaskRunner* runner : {&m_work, &m_live}) {
        connect(runner, &TaskRunner::progressed, this, [this] {
            if (const Text notice = m_mailbox->take(); !notice.empty()) {
                m_notice = translated(notice);
                emit changed();
            }
        });
        connect(runner, &TaskRunner::runningChanged, this, [this](bool isRunning) {
            if (!isRunning && !m_work.isRunning())
                m_notice.clear();
            emit changed();
        });
    }
    // Measuring waits for longer work, which needs every core.
    connect(&m_work, &TaskRunner::runningChanged, this,
            [this](bool isRunning) { isRunning ? m_live.cancel() : m_pause.start(); });
}

std::string Measurements::keyOfValues() const
{
    const Json circumstances = m_document.analysis().circumstancesOf(m_document.context());
    Json values = {{"weights", circumstances["weights"]}, {"target", circumstances["target"]}};
    for (const Field& field : m_document.resolution().fields) {
        if (field.isUsed)
            values[field.key()] = field.effective.value;
    }
    return digestOf(values);
}

const Acceptance* Measurements::current() const
{
    const auto known = m_known.find(m_key);
    return known == m_known.end() ? nullptr : &known->second;
}

const MeasureResult* Measurements::found() const
{
    return m_found && m_offer->holdsIn(m_document.analysis().circumstancesOf(m_document.context())) ? &*m_found
                                                                                                    : nullptr;
}

bool Measurements::hasOffer() const
{
    return found() && !m_offer->measurements.empty() && m_document.choices().measured != m_offer;
}

std::function<void(const Text&)> Measurements::noticeTaker() const
{
    return [mailbox = m_mailbox](const Text& notice) { mailbox->put(notice); };
}

std::function<Result<MeasureReport>(const Job&)> Measurements::measuring(Measuring::Scope scope) const
{
    return [state = m_document.snapshot(), recording = m_recording, scope,
            onNotice = noticeTaker()](const Job& job) -> Result<MeasureReport> {
        SW_TRY_VALUE(plan, Measuring::plan(*state.analysis, state.context, state.services->catalogue, recording, scope,
                                           Job{job.stop}));
        return plan.run(job, onNotice);
    };
}

void Measurements::begin(const QString& title, const QString& notice)
{
    m_workTitle = title;
    m_problem.reset();
    m_notice = notice;
    emit changed();
}

void Measurements::openRecording(const QString& path)
{
    begin(tr("Reading"), tr("Reading %1").arg(path));
    m_work.start(
        [path = path.toStdString(), locator = m_document.services()->locator](const Job& job) {
            return locator.locate(path, job).and_then([&](const Location& file) { return Recording::open(file, job); });
        },
        [this](const auto& recording) { adopt(recording); });
}

void Measurements::record(const RecordOrder& order)
{
    m_order = order;
    begin(tr("Recording"), tr("Loading %1.").arg(shown(order.target)));
    m_work.start(
        [order, services = m_document.services(),
         onNotice = noticeTaker()](const Job& job) -> Result<std::shared_ptr<const Recording>> {
            const Locator& locator = services->locator;
            // Reading a few small files is no progress to show.
            const Job quiet{job.stop};
            const auto read = [&](const Location& file) { return readPrompts(file, quiet); };
            SW_TRY_VALUE(prompts,
                         order.prompts.empty() ? builtInPrompts() : locator.locate(order.prompts, job).and_then(read));
            SW_TRY_VALUE(target, Opener(services->catalogue, locator, quiet).openTargetFiles(order.target));
            SW_TRY_VALUE(destination, locator.locate(order.destination, job));
            return recordTarget({.target = target,
                                 .destination = destination,
                                 .replace = order.replace,
                                 .python = order.python,
                                 .prompts = prompts,
                                 .addsLongTexts = order.addsLongTexts,
                                 .trustsCode = order.trustsCode,
                                 .onNotice = onNotice},
                                job);
        },
        [this](const auto& recording) { adopt(recording); });
}

void Measurements::adopt(const Result<std::shared_ptr<const Recording>>& recording)
{
    if (!recording) {
        m_problem = recording.error();
        emit changed();
        return;
    }
    const auto previous = std::exchange(m_recording, *recording);
    m_known.clear();
    m_searchKey.clear();
    m_key.clear();
    noteWhereFilesAre();
    adoptTarget(previous ? previous->target().get() : nullptr);
    followValues();
}

void Measurements::adoptTarget(const Target* replaced)
{
    m_document.change(tr("Choose the target"), [&](Choices& choices) {
        if (!choices.target || choices.target.get() == replaced)
            choices.target = m_recording->target();
    });
}

void Measurements::noteWhereFilesAre()
{
    m_asksFirst = m_recording && (m_recording->file().folder.traits().usesNetwork ||
                                  m_document.analysis().checkpoint.folder.traits().usesNetwork);
}

void Measurements::search()
{
    adoptTarget();
    begin(tr("Searching"), tr("Searching for the values that the drafter was trained with."));
    m_work.start(measuring(Measuring::Scope::Search), [this, key = m_key](Result<MeasureReport> report) {
        if (!report) {
            m_problem = report.error();
            emit changed();
            return;
        }
        m_found = report->measured;
        m_searchKey = key;
        m_offer = takeUp(*m_found, report->observation.dependsOn);
        if (m_found->startsFromConfig)
            m_known[key] = m_found->measurement.start;
        // The findings are about the config as it is. The values wait for the user.
        report->observation.measurements.clear();
        m_document.recordEvidence({report->observation});
        emit changed();
    });
}

void Measurements::takeUpOffer()
{
    const bool isAsSearched = m_key == m_searchKey;
    m_document.change(tr("Use the measured values"), [&](Choices& choices) { choices.measured = m_offer; });
    if (isAsSearched && m_recording) {
        m_known[m_key] = m_found->measurement.best;
        m_pause.stop();
        emit changed();
    }
}

void Measurements::followValues()
{
    if (const std::string key = m_recording ? keyOfValues() : ""; std::exchange(m_key, key) != key) {
        m_live.cancel();
        m_liveProblem.reset();
        current() ? m_pause.stop() : m_pause.start();
    }
    emit changed();
}

void Measurements::measure()
{
    // Without a target the figure would be for other guesses than those shown.
    if (m_recording && !m_asksFirst && !current() && !m_work.isRunning() && m_document.choices().target)
        measureNow();
    else
        emit changed();
}

void Measurements::measureNow()
{
    adoptTarget();
    m_pause.stop();
    m_mailbox->wasUsed = false;
    m_live.start(measuring(Measuring::Scope::CurrentSettings),
                 [this, key = m_key](const Result<MeasureReport>& report) {
                     if (report) {
                         m_known[key] = report->measured.measurement.best;
                         m_asksFirst = m_mailbox->wasUsed;
                     } else {
                         m_liveProblem = report.error();
                     }
                     if (report && !report->observation.findings.empty()) {
                         m_hopelessKey = key;
                         m_document.recordEvidence({report->observation});
                     }
                     emit changed();
                 });
}

Json Measurements::remembered() const
{
    Json kept = {{"python", m_order.python}};
    if (m_recording) {
        const Checkpoint& file = m_recording->file();
        kept["recording"] = file.absolutePath();
        kept["stamp"] = {file.files.front().stamp.size, file.files.front().stamp.modified};
    }
    if (current() && m_key != m_hopelessKey)
        kept["known"][m_key] = *current();
    if (found())
        kept.update({{"search", m_offer->record}, {"search_key", m_searchKey}});
    return kept;
}

void Measurements::restore(std::shared_ptr<const Recording> recording, const Json& remembered)
{
    m_recording = std::move(recording);
    m_order.python = stringOf(valueAt(remembered, "python"));
    if (m_recording && this->remembered()["stamp"] == valueAt(remembered, "stamp"))
        m_known = parsedAs<decltype(m_known)>(valueAt(remembered, "known")).value_or(m_known);
    m_found = parsedAs<MeasureResult>(valueAt(remembered, "search"));
    m_searchKey = stringOf(valueAt(remembered, "search_key"));
    noteWhereFilesAre();
    const Json circumstances = m_document.analysis().circumstancesOf(m_document.context());
    if (const auto& taken = m_document.choices().measured; m_found)
        m_offer = taken && taken->record == Json(*m_found) ? taken : takeUp(*m_found, circumstances);
    // The search's findings are about the values that it began with.
    if (m_found && m_searchKey == keyOfValues() && m_document.choices().measured != m_offer) {
        Observation seen = conclude(*m_found, circumstances);
        seen.measurements.clear();
        m_document.recordEvidence({seen});
    }
    followValues();
}

} // namespace sw
