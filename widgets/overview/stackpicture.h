#pragma once

#include "core/inference/overview/overview.h"

#include <QWidget>

namespace sw {

/// The layers of a stack side by side, each with its attention above its MLP. Kinds differ in form as well as colour.
class StackPicture : public QWidget {
    Q_OBJECT

public:
    explicit StackPicture(LayerStack stack, QWidget* parent = nullptr);

    QRectF columnOf(std::size_t index) const;

signals:
    /// `tensor` is the index of the layer's first tensor.
    void layerClicked(std::size_t tensor);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    const StackLayer* layerAt(const QPointF& point) const;

    LayerStack m_stack;
    bool m_hasOddLayers;
};

/// One layer as the picture draws it, for the legend.
class LayerSwatch : public QWidget {
public:
    explicit LayerSwatch(StackLayer layer, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    StackLayer m_layer;
};

/// A target's layers, with a line from each tap down towards the drafter.
class TapPicture : public QWidget {
public:
    /// `taps.layerCount` must be known.
    explicit TapPicture(TargetTaps taps, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    TargetTaps m_taps;
};

} // namespace sw
