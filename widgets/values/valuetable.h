#pragma once

#include "core/evidence/statistics/inspection.h"
#include "widgets/common/taskrunner.h"

#include <QWidget>

class QDoubleSpinBox;
class QLabel;
class QTreeView;

namespace sw {

class TensorValues;

/// A window of the selected tensor's values as numbers, from any row and column on.
class ValueTable : public QWidget {
    Q_OBJECT

public:
    explicit ValueTable(const TensorValues& values, QWidget* parent = nullptr);

    void goTo(quint64 row, quint64 column);

private:
    class Model;

    void follow();
    void read();

    const TensorValues& m_values;
    std::shared_ptr<const TensorReader> m_reader;
    // A tensor may have more rows than a QSpinBox can count.
    QDoubleSpinBox* m_row;
    QDoubleSpinBox* m_column;
    QLabel* m_remark;
    QTreeView* m_view;
    Model* m_model;
    TaskRunner m_runner;
};

} // namespace sw
