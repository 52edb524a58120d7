#include "widgets/common/words.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"

#include <QCoreApplication>

namespace sw {

QString translated(const Text& text)
{
    return shown(text.render(
        [](const std::string& pattern) { return QCoreApplication::translate("core", pattern.c_str()).toStdString(); }));
}

QString translated(const Finding& finding)
{
    return translated(sentences({finding.message, finding.remedy}));
}

QString shown(std::string_view name)
{
    // Laying out megabytes of one name would freeze the window.
    constexpr std::size_t kLongest = 4000;
    return QString::fromStdString(printable(name.substr(0, kLongest))) + (name.size() > kLongest ? u"…"_s : QString());
}

QString shownValue(std::string_view key, const Json& value)
{
    constexpr std::int64_t kLeastGrouped = 10'000;
    const auto number = integerOf(value);
    return shown(number >= kLeastGrouped && !key.ends_with("_id") ? formatExact(*number) : summariseValue(value));
}

QString spellDuration(qint64 seconds)
{
    return translated(seconds < 120 ? say("%1 s", seconds) : say("%1 min", (seconds + 30) / 60));
}

QString withoutMnemonic(QString label)
{
    const qsizetype appended = label.indexOf(u"(&");
    return appended < 0 ? label.remove(u'&') : label.remove(appended, 4);
}

QString escaped(const QString& text)
{
    return text.toHtmlEscaped();
}

QString escaped(const Text& text)
{
    return translated(text).toHtmlEscaped();
}

QString plainTooltip(const QString& text)
{
    return text.isEmpty() ? text : u"<qt>"_s + text.toHtmlEscaped().replace(u'\n', u"<br>"_s) + u"</qt>"_s;
}

} // namespace sw
