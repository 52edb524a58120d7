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

    /// The geometry of the window, or the state of a splitter, by object name.
    QByteArray layout(const QString& name) const;
    void setLayout(const QString& name, const QByteArray& state);

private:
    QSettings m_settings;
};

} // namespace sw
