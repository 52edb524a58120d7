#include "widgets/common/surface.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>

namespace sw {

namespace {

class WheelGuard final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus())
            return false;
        event->ignore();
        return true;
    }
};

} // namespace

Surface::Surface(Qt::Edges lines, QPalette::ColorRole background)
{
    setBackgroundRole(background);
    setAutoFillBackground(true);
    setContentsMargins(lines.testFlag(Qt::LeftEdge), lines.testFlag(Qt::TopEdge), lines.testFlag(Qt::RightEdge),
                       lines.testFlag(Qt::BottomEdge));
}

void Surface::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    for (const QRect& line : QRegion(rect()) - contentsRect())
        painter.fillRect(line, Colours(palette()).line());
}

EmptyState::EmptyState(Glyph glyph, const QString& title, const QString& text, const QWidgetList& buttons)
    : m_glyph(glyph), m_title(makeHeading(title, 1.3)), m_text(makeParagraph(text))
{
    m_text->setTone(&Colours::muted);
    m_text->setAlignment(Qt::AlignHCenter);
    m_text->setMaximumWidth(charactersWide(*this, 72));
    auto* centred = new QHBoxLayout;
    centred->addStretch();
    centred->addWidget(m_text, 1);
    centred->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(pageMargin() * 2 / 3);
    layout->addStretch(2);
    layout->addSpacing(4 * pageMargin());
    layout->addWidget(m_title, 0, Qt::AlignHCenter);
    layout->addLayout(centred);
    layout->addLayout(rowOf(QWidgetList{nullptr} + buttons + QWidgetList{nullptr}));
    layout->addStretch(3);
}

void EmptyState::setText(const QString& text)
{
    m_text->setText(text);
}

void EmptyState::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    drawGlyph(painter, QRect(0, m_title->y() - 4 * pageMargin(), width(), 3 * pageMargin()), m_glyph,
              colours.tint(colours.muted(), 0.6));
}

ScrollingPage::ScrollingPage() : m_content(new QVBoxLayout)
{
    auto* page = new Surface;
    page->setLayout(m_content);
    m_content->setContentsMargins(QMargins(3, 2, 3, 2) * pageMargin() / 2);
    m_content->setSpacing(pageMargin() / 2);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
}

QBoxLayout* rowOf(const QWidgetList& widgets)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(pageMargin() / 2);
    for (QWidget* widget : widgets)
        widget ? row->addWidget(widget) : row->addStretch(1);
    return row;
}

QLabel* labelFor(const QString& text, QWidget* control)
{
    auto* label = new QLabel(text);
    label->setBuddy(control);
    control->setAccessibleName(withoutMnemonic(text));
    return label;
}

void ignoreStrayWheel(QWidget* control)
{
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WheelGuard(control));
}

} // namespace sw
