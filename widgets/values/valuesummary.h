#pragma once

#include "widgets/values/tensorvalues.h"

#include <QWidget>

class QFrame;
class QPushButton;

namespace sw {

class BarChart;
class Inspector;
class ToneLabel;

/// The selected tensor's statistics, histogram and heat map in a few lines under `details`, and the way to the
/// inspector.
class ValueSummary : public QWidget {
    Q_OBJECT

public:
    ValueSummary(const Document& document, QFrame* details, QWidget* parent = nullptr);

    QAction* inspectAction() const { return m_inspect; }

private:
    void refresh();
    void showInspector();

    TensorValues m_values;
    QAction* m_inspect;
    QWidget* m_strip;
    ToneLabel* m_statistics;
    BarChart* m_histogram;
    QWidget* m_map;
    QPushButton* m_read;
    QPushButton* m_open;
    Inspector* m_inspector = nullptr;
};

} // namespace sw
