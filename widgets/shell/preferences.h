#pragma once

#include "widgets/common/theme.h"

#include <QSettings>

namespace sw {

/// What the window remembers between runs, in `settings.ini` of the user's config folder.
class Preferences {
public:
    explicit Preferences(const QString& file);

    QStringList recentPaths() const;
    void addRecentPath(const QString& path);
    void removeRecentPath(const QString& path);
    void clearRecentPaths();

    Theme theme() const;
    void setTheme(Theme theme);

    /// A code such as "en" or "zh_CN", or nothing to follow the system.
    QString language() const { return m_settings.value("language").toString(); }
    void setLanguage(const QString& code) { m_settings.setValue("language", code); }

    /// The engine that was last chosen for a drafter; null for all engines.
    const Engine* engine() const { return findEngine(m_settings.value("engine").toString().toStdString()); }
    void setEngine(const Engine* engine)
    {
        m_settings.setValue("engine", QString::fromStdString(engine ? engine->name : ""));
    }

    /// The paths of the last session's tabs, and the one that was in front.
    QStringList tabs() const { return m_settings.value("session/tabs").toStringList(); }
    QStringList tabTitles() const { return m_settings.value("session/titles").toStringList(); }
    int currentTab() const { return m_settings.value("session/current").toInt(); }
    void setTabs(const QStringList& paths, const QStringList& titles, int current);

    /// The geometry of the window, under the name "window".
    QByteArray layout(const QString& name) const;
    void setLayout(const QString& name, const QByteArray& state);

private:
    QSettings m_settings;
};

} // namespace sw
