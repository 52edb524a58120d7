#pragma once

#include <QWidget>

namespace sw {

/// A row of layers, some of them marked, that the mouse or the keyboard can pick from.
class LayerStrip : public QWidget {
    Q_OBJECT

public:
    struct Cell {
        bool isMarked = false;
        /// Drawn inside the cell where there is room.
        QString letter;
        QString description;
    };

    /// A strip of taps numbers its marked cells, and picks as the mouse is dragged.
    enum class Style { Taps, Toggles };

    explicit LayerStrip(Style style, QWidget* parent = nullptr);

    void setCells(QList<Cell> cells);
    QRectF cellRect(int layer) const;
    QSize sizeHint() const override;

signals:
    void picked(int layer);
    void pickingEnded();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int count() const { return static_cast<int>(m_cells.size()); }
    int layerAt(double x) const;
    void moveCursor(int layer);
    void paintNumbers(QPainter& painter) const;

    Style m_style;
    QList<Cell> m_cells;
    int m_cursor = 0;
    bool m_showsCursor = false;
};

} // namespace sw
