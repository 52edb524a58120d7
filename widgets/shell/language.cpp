#include "widgets/shell/language.h"

#include "widgets/common/messagebar.h"
#include "widgets/common/words.h"
#include "widgets/shell/preferences.h"

#include <QAction>
#include <QActionGroup>
#include <QFont>
#include <QGuiApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QMenu>

#include <clocale>

namespace sw {

namespace {

constexpr QStringView kEnglish = u"en";

bool loadCatalogue(QTranslator& translator, const QString& code)
{
    return code != kEnglish && translator.load(u":/i18n/shapewright_%1.qm"_s.arg(code));
}

} // namespace

Language::Language(Preferences& preferences) : m_preferences(preferences), m_inUse(chosen())
{
    // Qt adopts the user's C locale. The JSON parser follows it, and reads 1.5 as 1 where the decimal mark has two
    // bytes. Numbers on the screen follow QLocale, which this leaves alone.
    std::setlocale(LC_NUMERIC, "C");
    if (!loadCatalogue(m_ownWords, m_inUse))
        return;
    // On a system in another language, the first font with these characters may draw their Japanese forms.
    if (m_inUse == u"zh_CN")
        QFont::insertSubstitutions(QGuiApplication::font().family(), {u"Noto Sans CJK SC"_s, u"Source Han Sans SC"_s});
    if (m_qtWords.load(u"qtbase_"_s + m_inUse, QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&m_qtWords);
    QCoreApplication::installTranslator(&m_ownWords);
}

QStringList Language::available()
{
    return QString::fromUtf8(SHAPEWRIGHT_LANGUAGES).split(u':');
}

QString Language::bestFor(const QStringList& preferred)
{
    QList<QLocale::Language> passedOver;
    for (const QString& name : preferred) {
        const QLocale wanted(name);
        if (wanted.language() == QLocale::C)
            break;
        // Newer Qt follows "zh-TW" with a bare "zh", which would mean the other script.
        if (!name.contains(u'-') && passedOver.contains(wanted.language()))
            continue;
        for (const QString& code : available()) {
            if (const QLocale ours(code); ours.language() == wanted.language() && ours.script() == wanted.script())
                return code;
        }
        passedOver.append(wanted.language());
    }
    return kEnglish.toString();
}

QString Language::chosen() const
{
    const QString code = m_preferences.language();
    return available().contains(code) ? code : bestFor(QLocale().uiLanguages());
}

void Language::addMenu(QMenu* parent, const std::function<MessageBar&()>& messages)
{
    QMenu* menu = parent->addMenu(tr("Lan&guage"));
    auto* group = new QActionGroup(menu);
    const auto add = [&](const QString& code, const QString& text) {
        QAction* action = menu->addAction(text, menu, [this, code, messages] { choose(code, messages()); });
        action->setObjectName(u"language-"_s + (code.isEmpty() ? u"system"_s : code));
        action->setActionGroup(group);
        action->setCheckable(true);
        action->setChecked(code.isEmpty() || code == m_preferences.language());
    };
    add({}, tr("&System"));
    for (const QString& code : available())
        add(code, code == kEnglish ? u"English"_s : QLocale(code).nativeLanguageName());
}

void Language::choose(const QString& code, MessageBar& messages)
{
    m_preferences.setLanguage(code);
    if (chosen() == m_inUse) {
        messages.hide();
        return;
    }
    // In the new language, since the user may not read the present one.
    const char* notice = QT_TR_NOOP("The language changes the next time you start Shapewright.");
    QTranslator next;
    const QString words = loadCatalogue(next, chosen()) ? next.translate("Language", notice) : QString();
    messages.showFinding(Finding::note({}, Text::literal(words.isEmpty() ? notice : words.toStdString())));
}

} // namespace sw
