#pragma once

#include <QTimer>
#include <QWidget>

class QButtonGroup;
class QCheckBox;
class QLabel;
class QLineEdit;
class QStackedWidget;

namespace sw {

class Document;
class RoleLegend;
class StatisticsView;
class TensorView;

/// The tensors with their filter and their legend.
class TensorPane : public QWidget {
    Q_OBJECT

public:
    /// With `paneButton` it is the whole page's: it has every column, and also shows a flat list or the statistics.
    explicit TensorPane(Document& document, QWidget* paneButton = nullptr);

    void focusFilter();
    /// Selects the first of the tensors, and opens the groups above all of them.
    void reveal(const std::vector<std::string>& names);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    enum Mode { Tree, List, Figures };

    QWidget* makeModes();
    void addContextActions();
    void applyFilter();
    void clearFilter();
    void highlightProof();

    Document& m_document;
    QLineEdit* m_filter;
    QLabel* m_matches;
    QCheckBox* m_fold;
    RoleLegend* m_legend;
    TensorView* m_view;
    QStackedWidget* m_views;
    QButtonGroup* m_modes = nullptr;
    /// Made when first asked for.
    StatisticsView* m_statistics = nullptr;
    QTimer m_debounce;
};

} // namespace sw
