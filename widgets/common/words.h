#pragma once

#include "core/base/finding.h"
#include "core/base/json/json.h"

#include <QString>

namespace sw {

using namespace Qt::StringLiterals;

/// The core's words in the user's language.
QString translated(const Text& text);
/// A finding's message and then its remedy.
QString translated(const Finding& finding);
/// A name from a file, with its control characters spelled out.
QString shown(std::string_view name);
/// The value of a field as tables show it: short, and with the digits of a quantity grouped.
QString shownValue(std::string_view key, const Json& value);
/// "40 s" or "12 min"
QString spellDuration(qint64 seconds);
/// "Open" of "&Open", and "打开" of "打开(&O)".
QString withoutMnemonic(QString label);

/// Plain text made safe for rich text. Tooltips need it too, since Qt guesses their format.
QString escaped(const QString& text);
QString escaped(const Text& text);
QString plainTooltip(const QString& text);

} // namespace sw
