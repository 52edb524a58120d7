#pragma once

#include "widgets/common/taskrunner.h"
#include "widgets/values/tileimage.h"

#include <QWidget>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace sw {

class TensorValues;

/// The selected tensor as a picture. Zooming in reads the visible part again, down to single values.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    explicit HeatMap(const TensorValues& values, QWidget* parent = nullptr);

    /// Zooms about the centre; a factor below 1 zooms out.
    void zoomBy(double factor) { zoomAt(factor, QRectF(rect()).center()); }
    void showWhole() { setView(1, {}); }
    /// Zooms in to single values around one.
    void zoomTo(quint64 row, quint64 column);
    /// A widget that shows what the colours stand for.
    QWidget* makeScale();
    bool hasPicture() const { return m_overview.has_value(); }
    bool isZoomed() const { return m_zoom > 1; }
    /// What is in view, and what the colours mean.
    QString caption() const;

signals:
    void viewChanged();
    void picked(quint64 row, quint64 column);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Scale;

    void follow();
    void zoomAt(double factor, const QPointF& pixel);
    void setView(double zoom, const QPointF& corner);
    void refine();
    void pick(const QPointF& pixel);
    QSizeF wholeSize() const;
    QSizeF spanAt(double zoom) const;
    QPointF placeAt(const QPointF& pixel) const;
    Region visibleRegion() const;

    const TensorValues& m_values;
    std::shared_ptr<const Inspection> m_shown;
    std::optional<TileImage> m_overview;
    std::optional<TileImage> m_detail;
    /// Why there is no finer picture.
    QString m_remark;
    double m_zoom = 1;
    /// In columns and rows of the tensor.
    QRectF m_view;
    QPointF m_pressedAt;
    QPointF m_draggedTo;
    QTimer m_settle;
    TaskRunner m_runner;
};

} // namespace sw
