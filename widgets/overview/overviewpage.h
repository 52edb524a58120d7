#pragma once

#include "core/inference/overview/overview.h"
#include "widgets/common/surface.h"
#include "widgets/common/taskrunner.h"

class QBoxLayout;

namespace sw {

class Document;
class FigureTile;
class FitPanel;

/// The model at a glance: its size, whether it fits, its target, its layers, its parameters and its files.
class OverviewPage : public ScrollingPage {
    Q_OBJECT

public:
    explicit OverviewPage(Document& document);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Does nothing while the page is hidden, so that it costs an edit nothing.
    void refresh();
    void addTaps(const TargetTaps& taps, QBoxLayout& layout);
    void addStack(const LayerStack& stack, const Basis& basis, QBoxLayout& layout);
    void addAssumptions(const Overview& overview, QBoxLayout& layout);

    Document& m_document;
    TaskRunner m_runner;
    std::optional<Census> m_census;
    QList<FigureTile*> m_tiles;
    FitPanel* m_fit;
    /// Side by side in a wide window.
    QBoxLayout* m_columns;
    QBoxLayout* m_secondColumn;
    /// The pictures and the tables of the tensors. It is made afresh on each change.
    QWidget* m_details = nullptr;
};

} // namespace sw
