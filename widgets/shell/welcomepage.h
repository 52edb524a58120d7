#pragma once

#include "widgets/common/surface.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QListWidget;

class QAction;

namespace sw {

class Preferences;

/// What the window shows while nothing is open.
class WelcomePage : public Surface {
    Q_OBJECT

public:
    /// Each of `openActions` becomes a button; the first takes the focus.
    WelcomePage(Preferences& preferences, const QList<QAction*>& openActions);

    /// Adds a section under the recent files.
    void addSection(QWidget* section);

signals:
    void openRequested(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listRecentPaths();

    Preferences& m_preferences;
    QBoxLayout* m_column;
    QLabel* m_recentHeading;
    QListWidget* m_recent;
};

} // namespace sw
