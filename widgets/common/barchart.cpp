#include "widgets/values/barchart.h"

#include "core/checkpoint/tensor.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace sw {

BarChart::BarChart(QWidget* parent) : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

void BarChart::showHistogram(const Histogram& histogram, bool withAxis)
{
    const auto edge = [&](std::size_t bin) { return shown(formatNumber(histogram.edge(bin))); };
    std::vector<Bar> bars;
    for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
        const std::uint64_t count = histogram.counts[bin];
        bars.push_back({std::log1p(static_cast<double>(count)),
                        {},
                        tr("From %1 to %2: %L3").arg(edge(bin), edge(bin + 1)).arg(count)});
    }
    const bool hasEnds = withAxis && !bars.empty();
    setBars(std::move(bars), hasEnds ? edge(0) : QString(), hasEnds ? edge(histogram.counts.size()) : QString());
}

void BarChart::showTaps(const std::vector<double>& magnitudes, const std::vector<Json>& taps)
{
    std::vector<Bar> bars;
    for (std::size_t tap = 0; tap < magnitudes.size(); ++tap) {
        // The taps' layers may be a guess, so they are only named as the current setting.
        const bool hasLayer = tap < taps.size() && !taps[tap].is_null();
        const QString name = hasLayer ? tr("Tap %1 (set to layer %2)").arg(tap + 1).arg(shown(dumpJson(taps[tap])))
                                      : tr("Tap %1").arg(tap + 1);
        bars.push_back({std::isfinite(magnitudes[tap]) ? magnitudes[tap] : 0, QString::number(magnitudes[tap], 'g', 3),
                        tr("%1: root mean square %2").arg(name, shown(formatNumber(magnitudes[tap])))});
    }
    setBars(std::move(bars));
}

void BarChart::setBars(std::vector<Bar> bars, const QString& leftEnd, const QString& rightEnd)
{
    m_bars = std::move(bars);
    m_leftEnd = leftEnd;
    m_rightEnd = rightEnd;
    QStringList descriptions;
    for (const Bar& bar : m_bars)
        descriptions.append(bar.tooltip);
    setAccessibleDescription(descriptions.join(u'\n'));
    update();
}

void BarChart::paintEvent(QPaintEvent* /*event*/)
{
    if (m_bars.empty())
        return;
    const Colours colours(palette());
    const bool hasLabels = !m_bars.front().label.isEmpty();
    const double textHeight = hasLabels || !m_leftEnd.isEmpty() ? fontMetrics().height() : 0;
    const double floor = height() - textHeight - 1;
    const double step = static_cast<double>(width()) / static_cast<double>(m_bars.size());
    const double gap = hasLabels ? step / 5 : step >= 4 ? 1 : 0;
    const double tallest = std::ranges::max(m_bars, {}, &Bar::height).height;
    QPainter painter(this);
    painter.setPen(colours.muted());
    double left = 0;
    for (const Bar& bar : m_bars) {
        const double top = bar.height > 0 ? floor * (1 - bar.height / tallest) : floor;
        painter.fillRect(QRectF(left + gap / 2, top, step - gap, floor - top), colours.tint(colours.accent(), 0.75));
        if (fontMetrics().horizontalAdvance(bar.label) < step)
            painter.drawText(QRectF(left, floor + 1, step, textHeight), Qt::AlignHCenter, bar.label);
        left += step;
    }
    painter.drawLine(QPointF(0, floor), QPointF(width(), floor));
    const QRectF axis(0, floor + 1, width(), textHeight);
    painter.drawText(axis, Qt::AlignLeft, m_leftEnd);
    painter.drawText(axis, Qt::AlignRight, m_rightEnd);
}

bool BarChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || m_bars.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::size_t bar = std::max(help->x(), 0) * m_bars.size() / width();
    QToolTip::showText(help->globalPos(), plainTooltip(m_bars[std::min(bar, m_bars.size() - 1)].tooltip), this);
    return true;
}

} // namespace sw
