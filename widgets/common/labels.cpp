#include "widgets/common/labels.h"

#include "widgets/common/words.h"

#include <QApplication>
#include <QEvent>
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
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * 0.9);
    label->setFont(font);
    label->setWordWrap(true);
    label->setTone(&Colours::muted);
    return label;
}

QLabel* makeHeading(const QString& text)
{
    auto* label = new ToneLabel(text);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    return label;
}

ElidedLabel::ElidedLabel(QWidget* parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).drawText(contentsRect(), Qt::AlignVCenter,
                            fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip)
        setToolTip(plainTooltip(text()));
    return QLabel::event(event);
}

int charactersWide(const QWidget& widget, int count)
{
    return widget.fontMetrics().horizontalAdvance(u'x') * count;
}

} // namespace sw
