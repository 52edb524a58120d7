#pragma once

#include "core/evidence/acceptance/conclusions.h"
#include "core/evidence/acceptance/measuring.h"
#include "widgets/common/taskrunner.h"

#include <QObject>
#include <QString>
#include <QTimer>

namespace sw {

class Document;

/// What the user fills in to record a target. Paths are as typed.
struct RecordOrder {
    std::string target;
    std::string destination;
    std::string python;
    std::string prompts;
    bool addsLongTexts = false;
    bool trustsCode = false;
    Replace replace = Replace::No;
};

/// A document's recording, and what running the drafter on it has shown. Whenever a value changes, it measures again
/// in the background.
class Measurements : public QObject {
    Q_OBJECT

public:
    explicit Measurements(Document& document);

    /// Null while there is none.
    const std::shared_ptr<const Recording>& recording() const { return m_recording; }
    /// Under the values as they are; null until that has been measured.
    const Acceptance* current() const;
    bool isMeasuring() const { return m_live.isRunning() || m_pause.isActive(); }
    /// The last search, while it holds; otherwise null.
    const MeasureResult* found() const;
    /// Whether it found values that the user has not taken up.
    bool hasOffer() const;
    bool canSearch() const { return m_recording && !m_work.isRunning(); }
    /// Of recording, opening and searching.
    TaskRunner& work() { return m_work; }
    const QString& notice() const { return m_notice; }
    /// Why the last piece of work failed, or the current values cannot be measured.
    const std::optional<Finding>& problem() const { return m_problem || hasOffer() ? m_problem : m_liveProblem; }
    const RecordOrder& lastOrder() const { return m_order; }

    void openRecording(const QString& path);
    void record(const RecordOrder& order);
    void search();
    /// Whether measuring waits for `measureNow`, because it may move much over a network.
    bool waitsForConsent() const { return m_recording && m_asksFirst && !current() && !m_live.isRunning(); }
    void measureNow();
    /// One step to undo.
    void takeUpOffer();

    /// All that is worth keeping between visits, and the way back from it.
    Json remembered() const;
    void restore(std::shared_ptr<const Recording> recording, const Json& remembered);

signals:
    void changed();

private:
    /// Hands a worker's notice to the GUI thread.
    class Mailbox;

    std::string keyOfValues() const;
    std::function<void(const Text&)> noticeTaker() const;
    std::function<Result<MeasureReport>(const Job&)> measuring(Measuring::Scope scope) const;
    void begin(const QString& title, const QString& notice);
    void adopt(const Result<std::shared_ptr<const Recording>>& recording);
    void adoptTarget(const Target* replaced = nullptr);
    void noteWhereFilesAre();
    void followValues();
    void measure();

    Document& m_document;
    std::shared_ptr<const Recording> m_recording;
    /// By `keyOfValues`.
    std::map<std::string, Acceptance> m_known;
    std::string m_key;
    std::optional<MeasureResult> m_found;
    std::shared_ptr<const Observation> m_offer;
    /// Of the values that the search began with.
    std::string m_searchKey;
    RecordOrder m_order;
    bool m_asksFirst = false;
    /// The key of values that were measured to be no better than chance. That warning is not stored, so neither is
    /// their figure.
    std::string m_hopelessKey;
    std::shared_ptr<Mailbox> m_mailbox;
    QString m_workTitle;
    QString m_notice;
    std::optional<Finding> m_problem;
    std::optional<Finding> m_liveProblem;
    TaskRunner m_work;
    TaskRunner m_live;
    QTimer m_pause;
};

} // namespace sw
