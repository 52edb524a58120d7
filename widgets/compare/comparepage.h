#pragma once

#include "core/evidence/comparison/comparison.h"
#include "widgets/common/surface.h"
#include "widgets/common/taskrunner.h"

class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;
class QTreeView;

namespace sw {

class BarChart;
class ComparisonModel;
class Document;
class MessageBar;
struct PathPicker;

/// What differs between the open checkpoint and another.
class ComparePage : public Surface {
    Q_OBJECT

public:
    ComparePage(Document& document, const PathPicker& picker);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    using Shared = std::shared_ptr<const Comparison>;

    QWidget* makeToolbar();
    QWidget* makeResults();
    void compareHeaders();
    void askToCompareValues();
    void compareValues();
    void present(const Result<Shared>& comparison);
    void sizeColumns();
    void chartLayers();
    void refreshButtons();

    Document& m_document;
    const PathPicker& m_picker;
    TaskRunner m_runner;
    Shared m_comparison;
    ComparisonModel* m_model;
    QComboBox* m_path;
    MessageBar* m_messages;
    QStackedWidget* m_stack;
    QLabel* m_summary;
    QPushButton* m_values;
    QLabel* m_chartTitle;
    BarChart* m_chart;
    QTreeView* m_view;
};

} // namespace sw
