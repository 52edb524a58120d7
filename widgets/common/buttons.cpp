#include "widgets/common/buttons.h"

#include "widgets/common/labels.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QTimer>

namespace sw {

namespace {

class Segment final : public QPushButton {
public:
    using QPushButton::QPushButton;

    QSize sizeHint() const override { return fontMetrics().size(0, text()) + QSize(pageMargin() + 6, 10); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Colours colours(palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours.tint(isChecked() ? colours.accent() : colours.muted(), isChecked() ? 0.16 : 0.07));
        painter.drawRoundedRect(rect(), 4, 4);
        painter.setPen(isChecked() ? colours.accent() : palette().color(QPalette::Text));
        painter.drawText(rect(), Qt::AlignCenter, text());
        drawFocusRing(painter, *this);
    }
};

} // namespace

QSize Button::sizeHint() const
{
    return QPushButton::sizeHint().expandedTo(
        {fontMetrics().size(Qt::TextShowMnemonic, text()).width() + 2 * pageMargin(), 2 * pageMargin()});
}

PrimaryButton::PrimaryButton(const QString& text) : Button(text)
{
    setFont(scaledFont(1, true));
    setAutoDefault(true);
    setAttribute(Qt::WA_Hover);
}

void PrimaryButton::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    const QColor fill = palette().color(QPalette::Active, QPalette::Highlight);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(!isEnabled()   ? colours.line()
                     : isDown()     ? fill.darker(125)
                     : underMouse() ? fill.darker(110)
                                    : fill);
    painter.drawRoundedRect(rect(), 4, 4);
    painter.setPen(isEnabled() ? palette().color(QPalette::Active, QPalette::HighlightedText) : colours.muted());
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextShowMnemonic, text());
    painter.setBrush(Qt::NoBrush);
    if (hasFocus())
        painter.drawRoundedRect(QRectF(rect()).adjusted(2.5, 2.5, -2.5, -2.5), 2, 2);
}

LinkButton::LinkButton(const QString& text) : QPushButton(text)
{
    setCursor(Qt::PointingHandCursor);
    setAutoDefault(true);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

QSize LinkButton::sizeHint() const
{
    return fontMetrics().size(Qt::TextShowMnemonic, text()) + QSize(6, 6);
}

void LinkButton::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QFont own = font();
    own.setUnderline(underMouse() && isEnabled());
    painter.setFont(own);
    painter.setPen(isEnabled() ? Colours(palette()).accent() : palette().color(QPalette::ButtonText));
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextShowMnemonic, text());
    drawFocusRing(painter, *this);
}

GlyphButton::GlyphButton(Glyph glyph, const QString& name) : m_glyph(glyph)
{
    setToolTip(name);
    setAccessibleName(name);
    setAttribute(Qt::WA_Hover);
}

QSize GlyphButton::sizeHint() const
{
    return QSize(1, 1) * (fontMetrics().height() + 10);
}

void GlyphButton::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(isChecked() ? colours.marked() : colours.line());
    if (isChecked() || (underMouse() && isEnabled()))
        painter.drawRoundedRect(rect(), 4, 4);
    drawGlyph(painter, rect().adjusted(4, 4, -4, -4), m_glyph,
              !isEnabled()  ? colours.line()
              : isChecked() ? colours.accent()
                            : colours.muted());
    drawFocusRing(painter, *this);
}

Segments::Segments(const QStringList& labels, const QString& name)
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    for (int index = 0; index < labels.size(); ++index) {
        auto* button = new Segment(labels[index]);
        button->setObjectName(name + QString::number(index));
        button->setCheckable(true);
        button->setChecked(index == 0);
        m_group.addButton(button, index);
        layout->addWidget(button);
    }
}

void copyOnClick(QPushButton* button, std::function<QString()> text)
{
    auto* restore = new QTimer(button);
    restore->setSingleShot(true);
    restore->setInterval(std::chrono::seconds(2));
    QObject::connect(restore, &QTimer::timeout, button, [button, label = button->text()] { button->setText(label); });
    QObject::connect(button, &QPushButton::clicked, button, [button, restore, text = std::move(text)] {
        QGuiApplication::clipboard()->setText(text());
        button->setMinimumWidth(button->width());
        button->setText(QCoreApplication::translate("Buttons", "Copied"));
        restore->start();
    });
}

void drawFocusRing(QPainter& painter, const QWidget& button)
{
    if (!button.hasFocus() || !button.window()->testAttribute(Qt::WA_KeyboardFocusChange))
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Colours(button.palette()).accent());
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(button.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
}

} // namespace sw
