#pragma once

#include "core/base/job.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <atomic>
#include <memory>

namespace sw {

/// Runs one piece of work at a time off the GUI thread. Starting another cancels the last and drops its result.
/// Work may outlive the runner, so it must capture values and shared pointers, never widgets.
class TaskRunner : public QObject {
    Q_OBJECT

public:
    explicit TaskRunner(QObject* parent = nullptr);
    ~TaskRunner() override;

    /// `work` takes a `const Job&` and returns a `Result`, which `done` then receives on the GUI thread.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        using Outcome = std::invoke_result_t<Work&, const Job&>;
        const auto outcome = std::make_shared<std::optional<Outcome>>();
        const auto guarded = [outcome, work = std::move(work)](const Job& job) {
            try {
                outcome->emplace(work(job));
            } catch (const std::exception& error) {
                outcome->emplace(fail(failureFrom(error)));
            }
        };
        launch(guarded, [outcome, done = std::move(done)] { done(std::move(**outcome)); });
    }

    void cancel();
    bool isRunning() const { return m_task != nullptr; }
    /// Nothing until there is progress to judge by.
    std::optional<qint64> secondsLeft() const;

signals:
    /// A few times a second. `total` is 0 while it is not known.
    void progressed(quint64 done, quint64 total);
    void runningChanged(bool isRunning);

private:
    struct Task {
        std::stop_source stop;
        std::atomic<std::uint64_t> done = 0;
        std::atomic<std::uint64_t> total = 0;
    };

    void launch(std::function<void(const Job&)> work, std::function<void()> done);
    void setTask(std::shared_ptr<Task> task);

    std::shared_ptr<Task> m_task;
    QTimer m_ticker;
    QElapsedTimer m_clock;
};

/// Waits for cancelled work to clean up after itself. Call it before the program ends.
void finishBackgroundWork();

} // namespace sw
