#pragma once

#include "core/inference/overview/fit.h"
#include "widgets/common/taskrunner.h"

#include <QString>
#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QLayout;
class QSpinBox;

namespace sw {

class Document;
class RichView;
class ToneLabel;

/// Answers "will it fit?" for the model and, if it is a drafter, its target.
class FitPanel : public QWidget {
    Q_OBJECT

public:
    explicit FitPanel(Document& document);

    /// Nothing until the user chooses one.
    std::optional<std::uint64_t> context() const { return m_context; }
    void display(const Overview& overview);

signals:
    /// A control or the target has changed, so `display` is due.
    void outdated();

private:
    class Bar;
    struct TargetModel {
        Census census;
        std::shared_ptr<const Analysis> analysis;
        Fields fields;
    };

    QLayout* makeControls();
    void followTarget();
    QString composeParts(const RichView& view) const;
    Footprint targetFootprint(std::uint64_t context) const;

    Document& m_document;
    QSpinBox* m_gpuSize;
    QSpinBox* m_gpus;
    QSpinBox* m_contextBox;
    QSpinBox* m_requests;
    QComboBox* m_cacheType;
    QDoubleSpinBox* m_targetWeights;
    ToneLabel* m_answer;
    Bar* m_bar;
    RichView* m_parts;
    ToneLabel* m_assumptions;
    std::vector<Footprint> m_models;
    Fit m_fit;
    std::optional<std::uint64_t> m_context;
    /// The folder that the target's headers were asked for in, and what they gave.
    std::string m_targetFolder;
    std::optional<TargetModel> m_target;
    TaskRunner m_runner;
};

} // namespace sw
