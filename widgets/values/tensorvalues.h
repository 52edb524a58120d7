#pragma once

#include "core/evidence/statistics/inspection.h"
#include "widgets/common/taskrunner.h"

namespace sw {

class Document;

/// Reads the selected tensor off the GUI thread, once for all the views of its values.
class TensorValues : public QObject {
    Q_OBJECT

public:
    /// What is known so far. The parts arrive in this order.
    struct State {
        std::shared_ptr<const TensorReader> reader;
        std::optional<Statistics> statistics;
        std::shared_ptr<const Inspection> inspection;
        /// Set while the user has yet to agree to a large read over a network.
        std::optional<Text> transfer;
        std::optional<Finding> problem;
    };

    explicit TensorValues(const Document& document, QObject* parent = nullptr);

    const Document& document() const { return m_document; }
    const State& state() const { return m_state; }
    const TaskRunner& runner() const { return m_runner; }
    /// See `tapsOf`.
    const std::vector<Json>& taps() const { return m_taps; }

    /// Reads all values, however far they must travel.
    void readAll();
    /// The statistics, or why there are none yet.
    QString describe() const;

signals:
    void changed();

private:
    void restart();
    void followTaps();
    void readDetail();
    std::size_t selectedIndex() const;
    /// Records the error of `result`, if it has one.
    template <typename Value>
    bool accept(const Result<Value>& result);

    const Document& m_document;
    TaskRunner m_runner;
    State m_state;
    std::vector<Json> m_taps;
};

} // namespace sw
