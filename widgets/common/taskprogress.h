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

} // namespace sw
