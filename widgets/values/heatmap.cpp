#include "widgets/values/heatmap.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/values/tensorvalues.h"

#include <QApplication>
#include <QHelpEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <QWheelEvent>

#include <cmath>

namespace sw {

namespace {

constexpr double kFewestCells = 8;

} // namespace

class HeatMap::Scale final : public QWidget {
public:
    explicit Scale(const HeatMap& map) : m_map(map)
    {
        setFont(scaledFont(0.88));
        setFixedHeight(fontMetrics().height() + 10);
        connect(&map, &HeatMap::viewChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        if (const auto& image = m_map.m_detail ? m_map.m_detail : m_map.m_overview)
            image->drawScale(painter, rect());
    }

private:
    const HeatMap& m_map;
};

HeatMap::HeatMap(const TensorValues& values, QWidget* parent) : QWidget(parent), m_values(values)
{
    setAccessibleName(tr("Heat map"));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_settle.setSingleShot(true);
    m_settle.setInterval(60);
    connect(&m_settle, &QTimer::timeout, this, &HeatMap::refine);
    connect(&values, &TensorValues::changed, this, &HeatMap::follow);
    follow();
}

void HeatMap::follow()
{
    const auto& inspection = m_values.state().inspection;
    if (std::exchange(m_shown, inspection) == inspection)
        return;
    m_overview.reset();
    if (inspection && !inspection->overview.cells.empty())
        m_overview.emplace(inspection->overview, palette());
    showWhole();
}

QSizeF HeatMap::wholeSize() const
{
    const Region whole = m_overview ? m_overview->tile().region : Region();
    return {static_cast<double>(whole.columns), static_cast<double>(whole.rows)};
}

QSizeF HeatMap::spanAt(double zoom) const
{
    return (wholeSize() / zoom).expandedTo({kFewestCells, kFewestCells}).boundedTo(wholeSize());
}

QPointF HeatMap::placeAt(const QPointF& pixel) const
{
    return m_view.topLeft() + QPointF(pixel.x() / width() * m_view.width(), pixel.y() / height() * m_view.height());
}

Region HeatMap::visibleRegion() const
{
    const auto row = static_cast<std::uint64_t>(m_view.top());
    const auto column = static_cast<std::uint64_t>(m_view.left());
    return {row, column, static_cast<std::uint64_t>(std::min(std::ceil(m_view.bottom()), wholeSize().height())) - row,
            static_cast<std::uint64_t>(std::min(std::ceil(m_view.right()), wholeSize().width())) - column};
}

void HeatMap::zoomAt(double factor, const QPointF& pixel)
{
    const double deepest = std::max({wholeSize().width(), wholeSize().height(), kFewestCells}) / kFewestCells;
    const double zoom = std::clamp(m_zoom * factor, 1.0, deepest);
    const QSizeF span = spanAt(zoom);
    setView(zoom, placeAt(pixel) - QPointF(pixel.x() / width() * span.width(), pixel.y() / height() * span.height()));
}

void HeatMap::zoomTo(quint64 row, quint64 column)
{
    constexpr double kCellsAround = 48;
    const double zoom = std::max({wholeSize().width(), wholeSize().height(), kCellsAround}) / kCellsAround;
    const QSizeF span = spanAt(zoom);
    setView(zoom, QPointF(static_cast<double>(column) + 0.5 - span.width() / 2,
                          static_cast<double>(row) + 0.5 - span.height() / 2));
}

QWidget* HeatMap::makeScale()
{
    return new Scale(*this);
}

void HeatMap::setView(double zoom, const QPointF& corner)
{
    const QSizeF room = wholeSize() - spanAt(zoom);
    m_zoom = zoom;
    m_view = {QPointF(std::clamp(corner.x(), 0.0, room.width()), std::clamp(corner.y(), 0.0, room.height())),
              spanAt(zoom)};
    m_runner.cancel();
    m_settle.stop();
    m_remark.clear();
    if (isZoomed() && m_overview->tile().isPooled())
        m_settle.start();
    else
        m_detail.reset();
    update();
    emit viewChanged();
}

void HeatMap::refine()
{
    const auto reader = m_values.state().reader;
    const Region region = visibleRegion();
    if (transferNotice(m_values.document().analysis().checkpoint, bytesToRead(*reader, region))) {
        m_detail.reset();
        m_remark = tr("To spare the network, detail is read only when you zoom in further.");
        update();
        emit viewChanged();
        return;
    }
    m_runner.start([reader, region](const Job& job) { return readTile(*reader, region, kTileSide, job); },
                   [this](Result<Tile> tile) {
                       if (tile)
                           m_detail.emplace(std::move(*tile), palette());
                       else
                           m_remark = translated(tile.error());
                       update();
                       emit viewChanged();
                   });
}

QString HeatMap::caption() const
{
    if (!m_overview)
        return {};
    const Region region = visibleRegion();
    const QString range = tr("Rows %1–%2, columns %3–%4.")
                              .arg(region.row)
                              .arg(region.row + region.rows - 1)
                              .arg(region.column)
                              .arg(region.column + region.columns - 1);
    return QStringList{range, (m_detail ? m_detail : m_overview)->legend(), m_remark}.join(u' ').trimmed();
}

void HeatMap::pick(const QPointF& pixel)
{
    if (const QPointF place = placeAt(pixel); m_overview && rect().contains(pixel.toPoint()))
        emit picked(static_cast<quint64>(std::max(place.y(), 0.0)), static_cast<quint64>(std::max(place.x(), 0.0)));
}

bool HeatMap::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        for (std::optional<TileImage>* image : {&m_overview, &m_detail}) {
            if (*image)
                *image = TileImage((*image)->tile(), palette());
        }
    }
    if (event->type() != QEvent::ToolTip || !m_overview)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString cell = (m_detail ? m_detail : m_overview)->describeCell(placeAt(help->pos()));
    QToolTip::showText(help->globalPos(), plainTooltip(cell), this);
    return true;
}

void HeatMap::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_overview)
        return;
    QPainter painter(this);
    m_overview->draw(painter, m_view, rect());
    if (m_detail)
        m_detail->draw(painter, m_view, rect());
    painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void HeatMap::wheelEvent(QWheelEvent* event)
{
    constexpr double kAngleForDoubling = 240;
    zoomAt(std::exp2(event->angleDelta().y() / kAngleForDoubling), event->position());
}

void HeatMap::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = m_draggedTo = event->position();
}

void HeatMap::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF from = std::exchange(m_draggedTo, event->position());
    setView(m_zoom, m_view.topLeft() + placeAt(from) - placeAt(m_draggedTo));
}

void HeatMap::mouseReleaseEvent(QMouseEvent* event)
{
    if ((event->position() - m_pressedAt).manhattanLength() < QApplication::startDragDistance())
        pick(event->position());
}

void HeatMap::keyPressEvent(QKeyEvent* event)
{
    const auto pan = [this](double right, double down) {
        setView(m_zoom, m_view.topLeft() + QPointF(right * m_view.width(), down * m_view.height()) / 4);
    };
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomBy(2);
    case Qt::Key_Minus: return zoomBy(0.5);
    case Qt::Key_0: return showWhole();
    case Qt::Key_Left: return pan(-1, 0);
    case Qt::Key_Right: return pan(1, 0);
    case Qt::Key_Up: return pan(0, -1);
    case Qt::Key_Down: return pan(0, 1);
    case Qt::Key_Space: return pick(QRectF(rect()).center());
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace sw
