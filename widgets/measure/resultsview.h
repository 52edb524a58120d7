#pragma once

#include "core/evidence/acceptance/measurement.h"

#include <QWidget>

class QLabel;
class QLayout;
class QSpinBox;

namespace sw {

class BarChart;
class Document;
class Measurements;
class TapMap;
class ToneLabel;

/// Tokens a step, the charts behind them, and what the last search found.
class ResultsView : public QWidget {
    Q_OBJECT

public:
    ResultsView(Document& document, Measurements& measurements);

    void refresh();

private:
    QLayout* makeFigure();
    /// As the page shows it: found by the search while that is on offer, and otherwise as it would be exported.
    const Json& shownSetting(const std::string& key) const;
    /// Makes an edit of what is shown, so that it is measured.
    void tryValue(const std::string& key, const Json& value);
    void showFigure(const Acceptance* acceptance, const Acceptance* before);
    void showPositions(const Acceptance* acceptance, const Acceptance* before);
    void showTaps();
    void showFound();

    Document& m_document;
    Measurements& m_measurements;
    ToneLabel* m_figure;
    QLabel* m_margin;
    QLabel* m_remark;
    QSpinBox* m_block;
    QLabel* m_positionsTitle;
    BarChart* m_positions;
    QLabel* m_tapsHint;
    TapMap* m_taps;
    QWidget* m_found = nullptr;
    /// What `m_found` shows.
    Json m_foundShown;
};

} // namespace sw
