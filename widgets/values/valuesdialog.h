#pragma once

#include <QDialog>

class QLabel;
class QPushButton;

namespace sw {

class HeatMap;
class ValueTable;

class BarChart;
class TensorValues;

/// A window with room for the selected tensor's charts, heat map and numbers. It follows the selection.
class ValuesDialog : public QDialog {
    Q_OBJECT

public:
    ValuesDialog(TensorValues& values, QWidget* parent);

    /// Shows the first value that is not finite, or else the largest.
    void goToExtreme();

private:
    QWidget* makeFigures();
    void refresh();

    TensorValues& m_values;
    QLabel* m_name;
    QLabel* m_statistics;
    QPushButton* m_read;
    QPushButton* m_extreme;
    HeatMap* m_map;
    ValueTable* m_table;
    QLabel* m_histogramTitle;
    BarChart* m_histogram;
    QLabel* m_tapsTitle;
    BarChart* m_taps;
};

} // namespace sw
