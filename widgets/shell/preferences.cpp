#include "widgets/shell/preferences.h"

#include "widgets/common/words.h"

#include <QFileInfo>

namespace sw {

namespace {

// Stored settings must open in every later release: add keys, and change none.
constexpr int kSettingsVersion = 1;
constexpr auto kRecentKey = "recent";
constexpr auto kThemeKey = "theme";

/// Reading a named pipe would wait for ever, so anything but a file counts as no settings.
QString usableFile(const QString& path)
{
    const QFileInfo info(path);
    return info.exists() && !info.isFile() ? QString() : path;
}

QStringList themeNames()
{
    return {u"system"_s, u"light"_s, u"dark"_s};
}

} // namespace

Preferences::Preferences(const QString& file) : m_settings(usableFile(file), QSettings::IniFormat)
{
    if (!m_settings.contains("version"))
        m_settings.setValue("version", kSettingsVersion);
}

QStringList Preferences::recentPaths() const
{
    return m_settings.value(kRecentKey).toStringList();
}

void Preferences::addRecentPath(const QString& path)
{
    constexpr int kMostRecent = 10;
    QStringList paths = recentPaths();
    paths.removeAll(path);
    paths.prepend(path);
    m_settings.setValue(kRecentKey, paths.mid(0, kMostRecent));
}

void Preferences::removeRecentPath(const QString& path)
{
    QStringList paths = recentPaths();
    paths.removeAll(path);
    m_settings.setValue(kRecentKey, paths);
}

void Preferences::clearRecentPaths()
{
    m_settings.remove(kRecentKey);
}

Theme Preferences::theme() const
{
    return static_cast<Theme>(std::max<qsizetype>(themeNames().indexOf(m_settings.value(kThemeKey).toString()), 0));
}

void Preferences::setTheme(Theme theme)
{
    m_settings.setValue(kThemeKey, themeNames().at(static_cast<int>(theme)));
}

void Preferences::setTabs(const QStringList& paths, const QStringList& titles, int current)
{
    m_settings.setValue("session/tabs", paths);
    m_settings.setValue("session/titles", titles);
    m_settings.setValue("session/current", current);
}

QByteArray Preferences::layout(const QString& name) const
{
    return m_settings.value(u"layout/"_s + name).toByteArray();
}

void Preferences::setLayout(const QString& name, const QByteArray& state)
{
    m_settings.setValue(u"layout/"_s + name, state);
}

} // namespace sw
