#pragma once

#include "core/inference/overview/overview.h"
#include "widgets/common/taskrunner.h"

#include <QScrollArea>

class QBoxLayout;
class QSpinBox;

namespace sw {

class Document;
class FigureTile;

/// The model at a glance: its size, its memory, its layers and where its parameters are.
class OverviewPane : public QScrollArea {
    Q_OBJECT

public:
    explicit OverviewPane(Document& document, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void countTensors();
    /// Does nothing while the pane is hidden, so that it costs an edit or the start nothing.
    void refresh();
    void makePage();
    void addTaps(const TargetTaps& taps, QBoxLayout& layout);
    void addStack(const LayerStack& stack, const Basis& basis, QBoxLayout& layout);
    void addAssumptions(const Overview& overview, QBoxLayout& layout);

    Document& m_document;
    TaskRunner m_runner;
    std::optional<Census> m_census;
    /// Nothing until the user chooses one.
    std::optional<std::uint64_t> m_context;
    QSpinBox* m_contextBox = nullptr;
    QList<FigureTile*> m_tiles;
    /// All below the context; it is made afresh on each change.
    QWidget* m_details = nullptr;
};

} // namespace sw
