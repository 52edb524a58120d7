#include "widgets/common/valuecell.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QFontMetrics>
#include <QPainter>
#include <QRegularExpression>
#include <QtMath>

namespace sw {

namespace {

constexpr double kChipScale = 0.88;

} // namespace

ValueCell::ValueCell()
{
    setFont(fixedFont());
}

void ValueCell::setValue(const QString& value, std::optional<Alert> alert)
{
    m_valueAlert = alert;
    std::exchange(m_value, value) == value ? update() : relayOut();
}

void ValueCell::setOrigin(std::optional<Origin> origin, bool matters)
{
    const QString chip = origin ? translated(originInfo(*origin).label) : QString();
    m_meaning = origin ? translated(originInfo(*origin).meaning) : QString();
    m_chipAlert = origin && (matters || origin > Origin::Guess) ? alertOf(*origin) : Alert::None;
    std::exchange(m_chip, chip) == chip ? update() : relayOut();
}

int ValueCell::widthFor(qsizetype letters)
{
    return qCeil(QFontMetricsF(fixedFont()).horizontalAdvance(u'x') * static_cast<double>(letters)) + (letters > 0);
}

void ValueCell::relayOut()
{
    setAccessibleName(text());
    setToolTip(plainTooltip((m_value + u'\n' + m_meaning).trimmed()));
    updateGeometry();
    update();
}

int ValueCell::chipWidth() const
{
    return m_chip.isEmpty()
               ? 0
               : QFontMetrics(scaledFont(kChipScale)).horizontalAdvance(m_chip) + fontMetrics().height() * 4 / 5;
}

QStringList ValueCell::linesAt(int width) const
{
    constexpr int kMostLines = 4;
    const double letter = QFontMetricsF(font()).horizontalAdvance(u'x');
    const qsizetype columns = std::max(qFloor((width - (m_chip.isEmpty() ? 0 : chipWidth() + letter)) / letter), 4);
    QStringList lines;
    for (QString rest = m_value; !rest.isEmpty();) {
        qsizetype length = std::min(rest.size(), columns);
        // A line ends after a list's item or a key's word where it can, and else before a capital.
        static const std::array breaks = {QRegularExpression(u"[,_:]"_s), QRegularExpression(u".(?=[A-Z][a-z])"_s)};
        for (const QRegularExpression& place : breaks) {
            if (const qsizetype last =
                    length == columns && rest.size() > columns ? rest.left(columns).lastIndexOf(place) : 0;
                last > 0)
                length = last + 1;
        }
        const bool isCut = lines.size() + 1 == kMostLines && rest.size() > columns;
        lines.append(isCut ? rest.left(columns - 1) + u'…' : rest.left(length));
        rest = isCut ? QString() : rest.mid(length).trimmed();
    }
    return lines;
}

QSize ValueCell::sizeHint() const
{
    const int text = widthFor(m_value.size() + (m_value.isEmpty() || m_chip.isEmpty() ? 0 : 1));
    return {text + chipWidth(), fontMetrics().height() + 4};
}

int ValueCell::heightForWidth(int width) const
{
    return static_cast<int>(std::max<qsizetype>(linesAt(width).size(), 1)) * fontMetrics().height() + 4;
}

void ValueCell::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    const QStringList lines = linesAt(width());
    const QString text = lines.join(u'\n');
    QPainter painter(this);
    painter.setPen(m_valueAlert ? colours.ink(*m_valueAlert) : palette().color(QPalette::Text));
    painter.drawText(rect(), Qt::AlignVCenter, text);
    if (m_chip.isEmpty())
        return;
    const int line = fontMetrics().height() + 2;
    const int left = text.isEmpty() ? 0 : fontMetrics().size(0, text).width() + charactersWide(*this, 1);
    const QRectF chip(std::min(left, width() - chipWidth()), (height() - line) / 2.0, chipWidth(), line);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.wash(m_chipAlert));
    painter.drawRoundedRect(chip, line / 2.0, line / 2.0);
    painter.setFont(scaledFont(kChipScale));
    painter.setPen(colours.ink(m_chipAlert));
    painter.drawText(chip, Qt::AlignCenter, m_chip);
}

} // namespace sw
