#pragma once

#include <QString>
#include <QWidget>

#include <map>
#include <set>

class QKeyEvent;
class QMouseEvent;
class QPainter;

namespace sw {

/// A row of the target's layers for each tap, shaded by how well each layer fits it.
class TapMap : public QWidget {
    Q_OBJECT

public:
    struct Row {
        std::size_t chosen = 0;
        /// As in `Measurement::tapDeficits`; empty before a search.
        std::map<std::size_t, double> deficits;
        /// The other layers that draft as well.
        std::set<std::size_t> ties;
    };

    TapMap();

    void setRows(std::vector<Row> rows, std::size_t layers);
    QRectF cellRect(std::size_t tap, std::size_t layer) const;

signals:
    void picked(std::size_t tap, std::size_t layer);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::pair<std::size_t, std::size_t>> cellAt(const QPointF& point) const;
    /// Taps must stay in ascending order.
    bool isReachable(std::size_t tap, std::size_t layer) const;
    void paintRow(QPainter& painter, std::size_t tap) const;
    static QString remarkOn(const Row& row);

    std::vector<Row> m_rows;
    std::size_t m_layers = 0;
    std::size_t m_cursor = 0;
};

} // namespace sw
