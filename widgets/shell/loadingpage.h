#pragma once

#include <QWidget>

class QLabel;

namespace sw {

class TaskRunner;

/// Stands in the window's place while files are read. Esc or its button cancels.
class LoadingPage : public QWidget {
    Q_OBJECT

public:
    explicit LoadingPage(TaskRunner& runner, QWidget* parent = nullptr);

    void setPath(const QString& path);

private:
    QLabel* m_label;
};

} // namespace sw
