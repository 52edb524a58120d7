#include "widgets/common/taskprogress.h"

#include "widgets/common/buttons.h"
#include "widgets/common/taskrunner.h"
#include "widgets/common/words.h"

#include <QPushButton>

namespace sw {

TaskProgress::TaskProgress(const TaskRunner& runner, QWidget* parent) : QProgressBar(parent)
{
    setAccessibleName(tr("Progress"));
    hide();
    // It appears with the first tick, so that quick work does not make it flicker.
    connect(&runner, &TaskRunner::progressed, this, [this, &runner](quint64 done, quint64 total) {
        constexpr int kSteps = 1000;
        setRange(0, total == 0 ? 0 : kSteps);
        if (total > 0)
            setValue(static_cast<int>(static_cast<double>(done) / static_cast<double>(total) * kSteps));
        const auto seconds = runner.secondsLeft();
        setFormat(seconds ? tr("%p%, %1 left").arg(spellDuration(*seconds)) : u"%p%"_s);
        show();
    });
    connect(&runner, &TaskRunner::runningChanged, this, &QWidget::hide);
}

QWidget* makeCancelButton(TaskRunner& runner)
{
    auto* button = new Button(TaskProgress::tr("Cancel"));
    button->setObjectName("cancel");
    QObject::connect(button, &QPushButton::clicked, &runner, &TaskRunner::cancel);
    QObject::connect(&runner, &TaskRunner::runningChanged, button, &QWidget::setVisible);
    if (!runner.isRunning())
        button->hide();
    return button;
}

} // namespace sw
