#include "widgets/common/messagebar.h"

#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QAccessible>
#include <QAccessibleEvent>
#include <QBoxLayout>
#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace sw {

namespace {

constexpr std::chrono::seconds kFadeTime{8};

} // namespace

MessageBar::MessageBar(QWidget* parent)
    : QWidget(parent), m_label(new ToneLabel), m_offer(new Button), m_close(new Button)
{
    m_label->setWordWrap(true);
    m_label->setMinimumWidth(1);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_offer->setObjectName("offer");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2 * pageMargin() + 4, 6, 6, 6);

    layout->addWidget(m_label, 1);
    layout->addWidget(m_offer);
    layout->addWidget(m_close);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);

    m_fade.setSingleShot(true);

    connect(&m_fade, &QTimer::timeout, this, &QWidget::hide);
    connect(m_close, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_offer, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(m_action, {})();
    });
    hide();
}

void MessageBar::showFinding(const Finding& finding)
{
    present(translated(finding), finding.severity);
}

void MessageBar::showSuccess(const QString& text)
{
    present(text, std::nullopt);
    m_fade.start(kFadeTime);
}

void MessageBar::showOffer(const QString& text, const QString& buttonText, std::function<void()> action,
                           std::optional<Severity> severity)
{
    present(text, severity);
    m_action = std::move(action);
    m_offer->setText(buttonText);
    m_offer->show();
    if (severity)
        m_close->setText(tr("Ignore"));
    else
        m_fade.start(kFadeTime * 2);
}

QString MessageBar::text() const
{
    return m_label->text();
}

void MessageBar::present(const QString& text, std::optional<Severity> severity)
{
    m_fade.stop();
    m_severity = severity;

    m_label->setText(text);
    m_offer->hide();
    m_close->setText(tr("Close"));
    setAccessibleName(text);
    show();
    update();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void MessageBar::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    const Alert alert = m_severity ? alertOf(*m_severity) : Alert::Good;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colours.tint(colours.ink(alert), 0.6));
    painter.setBrush(colours.wash(alert));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    drawGlyph(painter, QRect(10, 0, pageMargin() + 2, height()), glyphOf(alert), colours.ink(alert));
}

} // namespace sw
