#include "widgets/common/labels.h"

#include "widgets/common/words.h"

#include <QApplication>
#include <QEvent>
#include <QFontDatabase>
#include <QFontInfo>
#include <QHash>
#include <QPainter>

namespace sw {

namespace {

/// Layouts ask a wrapped label for its height dozens of times, and QLabel shapes its text anew for each answer.
class WrappedLabel final : public ToneLabel {
public:
    using ToneLabel::ToneLabel;

    int heightForWidth(int width) const override
    {
        if (Content now{text(), font(), contentsMargins(), wordWrap(), minimumSize()}; now != m_measured) {
            m_measured = std::move(now);
            m_heights.clear();
        }
        if (!m_heights.contains(width))
            m_heights.insert(width, ToneLabel::heightForWidth(width));
        return m_heights.value(width);
    }

private:
    using Content = std::tuple<QString, QFont, QMargins, bool, QSize>;

    mutable Content m_measured;
    mutable QHash<int, int> m_heights;
};

} // namespace

ToneLabel::ToneLabel(const QString& text, QWidget* parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setText(text);
}

void ToneLabel::setTone(Tone tone)
{
    m_tone = std::move(tone);
    recolour();
}

bool ToneLabel::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::Polish)
        recolour();
    return QLabel::event(event);
}

void ToneLabel::recolour()
{
    if (!m_tone)
        return;
    const QColor colour = m_tone(Colours(QApplication::palette()));
    if (palette().color(foregroundRole()) == colour)
        return;
    QPalette own;
    own.setColor(QPalette::WindowText, colour);
    own.setColor(QPalette::Text, colour);
    setPalette(own);
}

ToneLabel* makeHint(const QString& text)
{
    auto* label = new WrappedLabel(text);
    label->setFont(scaledFont(0.92));
    label->setWordWrap(true);
    label->setTone(&Colours::muted);
    return label;
}

ToneLabel* makeParagraph(const QString& text)
{
    auto* label = new WrappedLabel(text);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

ToneLabel* makeHeading(const QString& text, double scale)
{
    auto* label = new ToneLabel(text);
    label->setFont(scaledFont(scale, true));
    return label;
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).drawText(contentsRect(), Qt::AlignVCenter,
                            fontMetrics().elidedText(text(), m_mode, contentsRect().width()));
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip)
        setToolTip(plainTooltip(text()));
    return ToneLabel::event(event);
}

int charactersWide(const QWidget& widget, int count)
{
    return widget.fontMetrics().horizontalAdvance(u'x') * count;
}

QFont scaledFont(double scale, bool isBold)
{
    QFont font = QApplication::font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * scale);
    font.setBold(isBold);
    return font;
}

QFont fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QFontInfo(QApplication::font()).pointSizeF());
    return font;
}

int pageMargin()
{
    return QFontMetrics(QApplication::font()).height();
}

} // namespace sw
