#include "widgets/values/tileimage.h"

#include "widgets/common/words.h"

#include <QLinearGradient>
#include <QPainter>

#include <cmath>

namespace sw {

TileImage::TileImage(Tile tile, const QPalette& palette)
    : m_tile(std::move(tile)), m_colours(palette),
      m_image(static_cast<int>(m_tile.width), static_cast<int>(m_tile.height), QImage::Format_RGB32)
{
    std::vector<double> magnitudes;
    for (const double cell : m_tile.cells) {
        if (std::isfinite(cell))
            magnitudes.push_back(std::abs(cell));
    }
    // The most extreme half percent is cut off, or one outlier would leave all else pale.
    const auto ranked = [&](std::size_t rank) {
        std::ranges::nth_element(magnitudes, magnitudes.begin() + static_cast<std::ptrdiff_t>(rank));
        return magnitudes[rank];
    };
    if (const std::size_t count = magnitudes.size(); count > 0) {
        m_strongest = ranked(count - 1 - count / 200);
        m_palest = m_tile.isPooled() ? ranked(count / 200) : 0;
        if (m_palest == m_strongest)
            std::tie(m_palest, m_strongest) = std::pair(0.0, ranked(count - 1));
    }

    for (int y = 0; y < m_image.height(); ++y) {
        for (int x = 0; x < m_image.width(); ++x)
            m_image.setPixel(x, y, colourOf(m_tile.cells[y * m_tile.width + x]).rgb());
    }
}

QColor TileImage::colourOf(double cell) const
{
    if (!std::isfinite(cell))
        return m_colours.role(Role::Fusion);
    const double excess = std::abs(cell) - m_palest;
    const double strength = excess > 0 ? std::min(excess / (m_strongest - m_palest), 1.0) : 0;
    return m_colours.tint(cell < 0 || m_tile.isPooled() ? m_colours.accent() : m_colours.role(Role::Mlp), strength);
}

void TileImage::drawScale(QPainter& painter, const QRectF& area) const
{
    const double low = m_tile.isPooled() ? m_palest : -m_strongest;
    const QRectF bar = area.adjusted(0, 0, -1, -painter.fontMetrics().height() - 1);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    painter.setPen(m_colours.muted());
    for (const auto& [share, side] : {std::pair(0.0, Qt::AlignLeft), {0.5, Qt::AlignHCenter}, {1.0, Qt::AlignRight}}) {
        const double value = std::lerp(low, m_strongest, share);
        gradient.setColorAt(share, colourOf(value));
        painter.drawText(area, side | Qt::AlignBottom, QString::number(value, 'g', 3));
    }
    painter.setPen(m_colours.line());
    painter.setBrush(gradient);
    painter.drawRect(bar);
}

QRectF TileImage::bounds() const
{
    const Region& region = m_tile.region;
    return {static_cast<double>(region.column), static_cast<double>(region.row), static_cast<double>(region.columns),
            static_cast<double>(region.rows)};
}

void TileImage::draw(QPainter& painter, const QRectF& view, const QRectF& area) const
{
    const QRectF visible = view & bounds();
    if (visible.isEmpty())
        return;
    const QTransform toArea = QTransform::fromTranslate(-view.x(), -view.y()) *
                              QTransform::fromScale(area.width() / view.width(), area.height() / view.height()) *
                              QTransform::fromTranslate(area.x(), area.y());
    const QTransform toCells =
        QTransform::fromTranslate(-bounds().x(), -bounds().y()) *
        QTransform::fromScale(1 / static_cast<double>(m_tile.columnStep), 1 / static_cast<double>(m_tile.rowStep));
    const QRectF target = toArea.mapRect(visible);
    const QRectF source = toCells.mapRect(visible);
    // Shrinking by dropping cells could drop the one that matters.
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          target.width() < source.width() || target.height() < source.height());
    painter.drawImage(target, m_image, source);
}

QString TileImage::legend() const
{
    const QString cell =
        m_tile.isPooled()
            ? tr("A cell is the root mean square of %L1×%L2 values.").arg(m_tile.rowStep).arg(m_tile.columnStep)
            : tr("One value a cell.");
    const bool isFinite = std::ranges::all_of(m_tile.cells, [](double value) { return std::isfinite(value); });
    return isFinite ? cell : cell + u' ' + tr("Magenta marks NaN or infinity.");
}

QString TileImage::describeCell(const QPointF& place) const
{
    const QPointF within = place - bounds().topLeft();
    if (within.x() < 0 || within.y() < 0 || within.x() >= bounds().width() || within.y() >= bounds().height())
        return {};
    const std::uint64_t y = static_cast<std::uint64_t>(within.y()) / m_tile.rowStep;
    const std::uint64_t x = static_cast<std::uint64_t>(within.x()) / m_tile.columnStep;
    return (m_tile.isPooled() ? tr("From row %1, column %2: root mean square %3") : tr("Row %1, column %2: %3"))
        .arg(m_tile.region.row + y * m_tile.rowStep)
        .arg(m_tile.region.column + x * m_tile.columnStep)
        .arg(shown(formatNumber(m_tile.cells[y * m_tile.width + x])));
}

} // namespace sw
