#include "widgets/common/messagebar.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QAccessible>
#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QStyle>

namespace sw {

MessageBar::MessageBar(QWidget* parent)
    : QWidget(parent), m_icon(new QLabel), m_label(new ToneLabel), m_offer(new QPushButton), m_close(new QPushButton)
{
    m_label->setWordWrap(true);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_offer->setObjectName("offer");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 5, 6, 5);
    layout->addWidget(m_icon);
    layout->addWidget(m_label, 1);
    layout->addWidget(m_offer);
    layout->addWidget(m_close);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);

    m_fade.setSingleShot(true);
    m_fade.setInterval(std::chrono::seconds(8));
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
    m_fade.start();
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
}

QString MessageBar::text() const
{
    return m_label->text();
}

void MessageBar::present(const QString& text, std::optional<Severity> severity)
{
    m_fade.stop();
    m_severity = severity;
    const QStyle::StandardPixmap icon = severity == Severity::Error     ? QStyle::SP_MessageBoxCritical
                                        : severity == Severity::Warning ? QStyle::SP_MessageBoxWarning
                                                                        : QStyle::SP_MessageBoxInformation;
    m_icon->setPixmap(style()->standardIcon(icon).pixmap(fontMetrics().height()));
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
    const QColor colour = m_severity ? colours.severity(*m_severity) : colours.success();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colour);
    painter.setBrush(colours.tint(colour));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
}

} // namespace sw
