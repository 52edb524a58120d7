#include "widgets/overview/stackpicture.h"

#include "core/inference/overview/legend.h"
#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <QFontMetrics>
#include <QHelpEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

#include <algorithm>

namespace sw {

namespace {

/// Sizes are counted in lines of text.
constexpr double kLayerHeight = 2.2;
constexpr double kWidestLayer = 2.4;
constexpr double kMarkHeight = 0.6;

/// The left and the width of a cell in a row, on whole pixels so that the gaps are crisp.
QRectF cellInRow(const QWidget& widget, std::size_t index, std::size_t count)
{
    const double step =
        std::min(widget.width() / static_cast<double>(count), kWidestLayer * widget.fontMetrics().height());
    const double gap = step >= 14 ? 3 : step >= 3 ? 1 : 0;
    const double left = std::round(static_cast<double>(index) * step);
    return {left, 0, std::max(1.0, std::round(static_cast<double>(index + 1) * step) - left - gap), 0};
}

void paintBlock(QPainter& painter, const QRectF& block, const QColor& colour)
{
    const double radius = std::min(3.0, block.width() / 5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(block, radius, radius);
}

void paintLayer(QPainter& painter, const QRectF& column, const StackLayer& layer, const Colours& colours)
{
    const double strength = layer.isPrediction ? 0.5 : 0.85;
    const auto colourOf = [&](Role role) { return colours.tint(colours.role(role), strength); };
    if (layer.attention == AttentionKind::None && !layer.hasMlp && !layer.hasExperts()) {
        paintBlock(painter, column, colourOf(layer.isVision ? Role::Vision : Role::Norm));
        return;
    }
    const double half = std::floor((column.height() - 1) / 2);
    const QRectF upper(column.left(), column.top(), column.width(), half);
    const QRectF lower(column.left(), column.bottom() - half, column.width(), half);

    // The less of the context that a layer keeps, the less of its block is filled.
    const bool isLinear = layer.attention == AttentionKind::Linear;
    const Role role = isLinear ? Role::LinearAttention : Role::Attention;
    const double unfilled = isLinear ? 0.75 : layer.attention == AttentionKind::Sliding ? 0.5 : 0;
    if (layer.attention != AttentionKind::None) {
        paintBlock(painter, upper, colours.tint(colours.role(role), 0.2));
        paintBlock(painter, upper.adjusted(0, std::round(half * unfilled), 0, 0), colourOf(role));
    }
    if (layer.hasExperts()) {
        const double slice = std::floor((half + 1) / 3);
        for (const double top : {lower.top(), lower.top() + slice, lower.top() + 2 * slice})
            paintBlock(painter, {lower.left(), top, lower.width(), slice - 1}, colourOf(Role::Expert));
    } else if (layer.hasMlp) {
        paintBlock(painter, lower, colourOf(Role::Mlp));
    }
}

/// Writes numbers from left to right, each centred on its cell, and leaves out any that would touch the last.
class NumberRow {
public:
    NumberRow(QPainter& painter, const QWidget& widget, double top)
        : m_painter(painter), m_width(widget.width()), m_top(top)
    {
        QFont font = widget.font();
        font.setPointSizeF(font.pointSizeF() * 0.85);
        painter.setFont(font);
    }

    void write(std::uint64_t number, const QRectF& cell, const QColor& colour)
    {
        const QString text = QString::number(number);
        const QFontMetricsF metrics(m_painter.font());
        const double width = metrics.horizontalAdvance(text);
        const double left = std::max(0.0, std::min(cell.center().x() - width / 2, m_width - width));
        if (left < m_free)
            return;
        m_painter.setPen(colour);
        m_painter.drawText(QPointF(left, m_top + metrics.ascent()), text);
        m_free = left + width + metrics.averageCharWidth();
    }

private:
    QPainter& m_painter;
    double m_width;
    double m_top;
    double m_free = 0;
};

} // namespace

StackPicture::StackPicture(LayerStack stack, QWidget* parent)
    : QWidget(parent), m_stack(std::move(stack)),
      m_hasOddLayers(std::ranges::any_of(m_stack.layers, [](const StackLayer& layer) { return !layer.oddity.empty(); }))
{
    setAccessibleName(tr("The layers of %1").arg(shown(m_stack.name)));
    setFixedHeight(qRound(columnOf(0).bottom()) + fontMetrics().height());
    setCursor(Qt::PointingHandCursor);
}

QRectF StackPicture::columnOf(std::size_t index) const
{
    const double line = fontMetrics().height();
    const QRectF cell = cellInRow(*this, index, m_stack.layers.size());
    return {cell.left(), m_hasOddLayers ? std::round(line * kMarkHeight) : 0, cell.width(),
            std::round(line * kLayerHeight)};
}

const StackLayer* StackPicture::layerAt(const QPointF& point) const
{
    for (std::size_t index = 0; index < m_stack.layers.size(); ++index) {
        if (point.x() <= columnOf(index).right() + 1)
            return &m_stack.layers[index];
    }
    return nullptr;
}

bool StackPicture::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const StackLayer* layer = layerAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       layer ? plainTooltip(translated(LayerGroup{layer, {layer->number}}.description())) : QString(),
                       this);
    return true;
}

void StackPicture::mousePressEvent(QMouseEvent* event)
{
    if (const StackLayer* layer = layerAt(event->position()); layer && event->button() == Qt::LeftButton)
        emit layerClicked(layer->firstTensor);
}

void StackPicture::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    NumberRow numbers(painter, *this, columnOf(0).bottom() + 1);
    const std::size_t count = m_stack.layers.size();
    const std::size_t numberEvery = count <= 12 ? 1 : count <= 40 ? 5 : 10;
    for (std::size_t index = 0; index < count; ++index) {
        const StackLayer& layer = m_stack.layers[index];
        const QRectF column = columnOf(index);
        paintLayer(painter, column, layer, colours);
        if (!layer.oddity.empty()) {
            const double reach = std::clamp(column.width() / 2, 2.0, column.top() / 2);
            const double middle = column.center().x();
            painter.setBrush(colours.role(Role::Fusion));
            painter.drawPolygon(QPolygonF({{middle - reach, 1}, {middle + reach, 1}, {middle, column.top() - 1}}));
        }
        if (index % numberEvery == 0 || index + 1 == count)
            numbers.write(layer.number, column, colours.muted());
    }
}

LayerSwatch::LayerSwatch(StackLayer layer, QWidget* parent) : QWidget(parent), m_layer(std::move(layer))
{
    setFixedSize(fontMetrics().height() * 2 / 3, fontMetrics().height() + 2);
}

void LayerSwatch::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLayer(painter, rect(), m_layer, Colours(palette()));
}

TapPicture::TapPicture(TargetTaps taps, QWidget* parent) : QWidget(parent), m_taps(std::move(taps))
{
    std::ranges::sort(m_taps.layers);
    setAccessibleName(translated(describeTaps(m_taps)));
    setFixedHeight(fontMetrics().height() * 4);
}

void TapPicture::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    const QColor tapColour = colours.accent();
    const double line = fontMetrics().height();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    NumberRow numbers(painter, *this, 0);
    const std::uint64_t count = m_taps.layerCount.value_or(0);
    const QPointF junction(cellInRow(*this, count - 1, count).right() / 2, height() - line / 4);
    for (std::uint64_t layer = 0; layer < count; ++layer) {
        const QRectF cell = cellInRow(*this, layer, count).adjusted(0, line, 0, std::round(line * 2.2));
        const bool isTap = std::ranges::binary_search(m_taps.layers, layer);
        paintBlock(painter, cell, isTap ? tapColour : colours.tint(colours.muted(), 0.25));
        if (!isTap)
            continue;
        numbers.write(layer, cell, tapColour);
        QPainterPath path({cell.center().x(), cell.bottom()});
        const double bend = (cell.bottom() + junction.y()) / 2;
        path.cubicTo({cell.center().x(), junction.y()}, {junction.x(), bend - line / 2}, junction);
        painter.strokePath(path, QPen(tapColour, 1.2));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(tapColour);
    if (!m_taps.layers.empty())
        painter.drawEllipse(junction, line / 5, line / 5);
}

} // namespace sw
