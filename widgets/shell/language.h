#pragma once

#include <QCoreApplication>
#include <QTranslator>

#include <functional>

class QMenu;

namespace sw {

class MessageBar;
class Preferences;

/// Puts the program into the chosen language, or else the system's, for as long as it lives. Words are translated as
/// widgets are made, so it must come after the application and before any widget that shows words.
class Language {
    Q_DECLARE_TR_FUNCTIONS(Language)

public:
    explicit Language(Preferences& preferences);

    /// "en", then the code of each translation.
    static QStringList available();
    /// The first of the user's languages, such as "zh-Hans-SG", that is available, or else "en".
    static QString bestFor(const QStringList& preferred);

    /// Adds a submenu for the choice, which applies at the next start.
    void addMenu(QMenu* parent, const std::function<MessageBar&()>& messages);

private:
    QString chosen() const;
    void choose(const QString& code, MessageBar& messages);

    Preferences& m_preferences;
    QString m_inUse;
    QTranslator m_ownWords;
    QTranslator m_qtWords;
};

} // namespace sw
