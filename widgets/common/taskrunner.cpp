#include "widgets/common/taskrunner.h"

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace sw {

namespace {

/// The work mostly waits for files, so one long task must not hold up the others even on a single core.
QThreadPool& backgroundPool()
{
    constexpr int kThreads = 16;
    QThreadPool& pool = *QThreadPool::globalInstance();
    pool.setMaxThreadCount(std::max(pool.maxThreadCount(), kThreads));
    return pool;
}

} // namespace

TaskRunner::TaskRunner(QObject* parent) : QObject(parent)
{
    m_ticker.setInterval(100);
    connect(&m_ticker, &QTimer::timeout, this, [this] { emit progressed(m_task->done, m_task->total); });
}

TaskRunner::~TaskRunner()
{
    if (m_task)
        m_task->stop.request_stop();
}

void TaskRunner::launch(std::function<void(const Job&)> work, std::function<void()> done)
{
    const auto task = std::make_shared<Task>();
    const auto promise = std::make_shared<QPromise<void>>();
    auto* watcher = new QFutureWatcher<void>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, task, done = std::move(done)] {
        watcher->deleteLater();
        if (task != m_task)
            return;
        setTask(nullptr);
        done();
    });
    promise->start();
    watcher->setFuture(promise->future());
    backgroundPool().start([task, promise, work = std::move(work)] {
        work({task->stop.get_token(), [task](std::uint64_t doneSoFar, std::uint64_t total) {
                  task->total = total;
                  task->done = doneSoFar;
              }});
        promise->finish();
    });
    if (m_task)
        m_task->stop.request_stop();
    setTask(task);
}

void TaskRunner::cancel()
{
    if (m_task)
        m_task->stop.request_stop();
    setTask(nullptr);
}

void TaskRunner::setTask(std::shared_ptr<Task> task)
{
    const bool wasRunning = isRunning();
    m_task = std::move(task);
    m_clock.start();
    m_task ? m_ticker.start() : m_ticker.stop();
    if (wasRunning != isRunning())
        emit runningChanged(isRunning());
}

std::optional<qint64> TaskRunner::secondsLeft() const
{
    if (!m_task || m_task->done == 0 || m_task->done > m_task->total)
        return std::nullopt;
    const double ratio = static_cast<double>(m_task->total - m_task->done) / static_cast<double>(m_task->done);
    return static_cast<qint64>(static_cast<double>(m_clock.elapsed()) * ratio / 1000) + 1;
}

void finishBackgroundWork()
{
    backgroundPool().waitForDone();
}

} // namespace sw
