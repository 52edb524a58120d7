#include "widgets/common/barchart.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace sw {

namespace {

double tallestOf(const std::vector<BarChart::Bar>& bars)
{
    double tallest = 0;
    for (const BarChart::Bar& bar : bars)
        tallest = std::max({tallest, bar.height, bar.before.value_or(0)});
    return tallest;
}

} // namespace

BarChart::BarChart(QWidget* parent) : QWidget(parent)
{
    setFont(scaledFont(0.88));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

std::vector<BarChart::Tick> BarChart::ticksFor(const std::vector<Bar>& bars, double factor, const QString& unit)
{
    const double top = std::isnormal(tallestOf(bars) * factor) ? tallestOf(bars) * factor : 1;
    const double decade = std::pow(10, std::floor(std::log10(top)));
    const double step = decade * (top <= 2 * decade ? 0.5 : top <= 4 * decade ? 1 : 2);
    std::vector<Tick> ticks;
    for (int count = 0; (count - 1) * step < top; ++count)
        ticks.push_back({count * step / factor, QString::number(count * step, 'g', 4) + unit});
    return ticks;
}

void BarChart::setBars(std::vector<Bar> bars, std::vector<Tick> upwards, std::vector<Tick> across)
{
    m_bars = std::move(bars);
    m_upwards = std::move(upwards);
    m_across = std::move(across);
    const bool labelsBars = m_across.empty();
    QStringList descriptions;
    for (const Bar& bar : m_bars) {
        if (labelsBars)
            m_across.push_back(
                {(static_cast<double>(descriptions.size()) + 0.5) / static_cast<double>(m_bars.size()), bar.label});
        descriptions.append(bar.tooltip);
    }
    setAccessibleDescription(descriptions.join(u'\n'));
    update();
}

QRectF BarChart::plot() const
{
    int scale = 0;
    for (const Tick& tick : m_upwards)
        scale = std::max(scale, fontMetrics().horizontalAdvance(tick.label) + 6);
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(scale, line / 2.0, 0, -line - 3);
}

void BarChart::paintEvent(QPaintEvent* /*event*/)
{
    if (m_bars.empty())
        return;
    const Colours colours(palette());
    const QRectF area = plot();
    const double top = std::max({tallestOf(m_bars), m_upwards.empty() ? 0 : m_upwards.back().at, 1e-300});
    const auto levelOf = [&](double height) { return area.bottom() - area.height() * height / top; };
    QPainter painter(this);
    const double line = fontMetrics().height();
    double free = height();
    for (const Tick& tick : m_upwards) {
        const double level = std::round(levelOf(tick.at));
        if (level > free)
            continue;
        painter.fillRect(QRectF(area.left(), level, area.width(), 1),
                         colours.tint(colours.muted(), tick.at > 0 ? 0.12 : 0.4));
        painter.setPen(colours.muted());
        painter.drawText(QRectF(0, level - line / 2, area.left() - 5, line), Qt::AlignRight | Qt::AlignVCenter,
                         tick.label);
        free = level - line;
    }
    const double step = area.width() / static_cast<double>(m_bars.size());
    const double wide = std::min(step < 3 ? step : step < 10 ? step - 1 : step * 0.7, 4 * line);
    double left = area.left() + (step - wide) / 2;
    for (const Bar& bar : m_bars) {
        const auto draw = [&](double from, double share, double height, const QColor& colour) {
            painter.fillRect(QRectF(QPointF(left + from * wide,
                                            height > 0 ? std::min(levelOf(height), area.bottom() - 1) : area.bottom()),
                                    QPointF(left + (from + share) * wide, area.bottom())),
                             colour);
        };
        if (bar.before)
            draw(0, 0.46, *bar.before, colours.tint(colours.muted(), 0.4));
        draw(bar.before ? 0.54 : 0, bar.before ? 0.46 : 1, bar.isFaulty ? top : bar.height,
             bar.isFaulty ? colours.ink(Alert::Broken) : colours.accent());
        left += step;
    }
    paintLabelsAcross(painter);
}

void BarChart::paintLabelsAcross(QPainter& painter) const
{
    const QRectF area = plot();
    painter.setPen(Colours(palette()).muted());
    double free = 0;
    for (const Tick& tick : m_across) {
        const double wide = fontMetrics().horizontalAdvance(tick.label);
        const double left = std::min(area.left() + tick.at * area.width() - wide / 2, width() - wide);
        if (left < free)
            continue;
        painter.drawText(QPointF(left, area.bottom() + 3 + fontMetrics().ascent()), tick.label);
        free = left + wide + fontMetrics().height() / 2.0;
    }
}

bool BarChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || m_bars.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const double share = std::clamp((help->x() - plot().left()) / plot().width(), 0.0, 0.999999);
    QToolTip::showText(
        help->globalPos(),
        plainTooltip(m_bars[static_cast<std::size_t>(share * static_cast<double>(m_bars.size()))].tooltip), this);
    return true;
}

} // namespace sw
