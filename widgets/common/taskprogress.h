#pragma once

#include <QProgressBar>

namespace sw {

class TaskRunner;

/// Shows a runner's progress and its time left, and hides while there is nothing to wait for.
class TaskProgress : public QProgressBar {
    Q_OBJECT

public:
    explicit TaskProgress(const TaskRunner& runner, QWidget* parent = nullptr);
};

/// A button that cancels the runner's work, and shows only while there is some.
QWidget* makeCancelButton(TaskRunner& runner);

} // namespace sw
