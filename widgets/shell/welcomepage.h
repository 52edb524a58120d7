#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;
class QListWidget;

namespace sw {

class Preferences;

/// What the window shows while nothing is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    /// Each of `openActions` becomes a button; the first takes the focus.
    WelcomePage(Preferences& preferences, const QList<QAction*>& openActions, QWidget* parent = nullptr);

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
