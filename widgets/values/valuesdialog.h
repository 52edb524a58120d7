#pragma once

#include <QDialog>

class QLabel;
class QPushButton;

namespace sw {

class BarChart;
class TensorValues;

/// A window with room for the selected tensor's charts, heat map and numbers. It follows the selection.
class Inspector : public QDialog {
    Q_OBJECT

public:
    Inspector(TensorValues& values, QWidget* parent);

private:
    QWidget* makeFigures();
    void refresh();

    TensorValues& m_values;
    QLabel* m_name;
    QLabel* m_statistics;
    QPushButton* m_read;
    QLabel* m_histogramTitle;
    BarChart* m_histogram;
    QLabel* m_tapsTitle;
    BarChart* m_taps;
};

} // namespace sw
