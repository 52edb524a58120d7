#pragma once

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace sw {

class Document;
class RoleLegend;
class TensorView;

/// The tensor tree with its filter and its legend.
class TensorPane : public QWidget {
    Q_OBJECT

public:
    explicit TensorPane(Document& document, QWidget* parent = nullptr);

    void focusFilter();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showDocument();
    void applyFilter();
    void clearFilter();
    void highlightProof();
    void reveal(const std::vector<std::string>& names);

    Document& m_document;
    QLineEdit* m_filter;
    QLabel* m_matches;
    QCheckBox* m_fold;
    RoleLegend* m_legend;
    TensorView* m_view;
    QTimer m_debounce;
};

} // namespace sw
