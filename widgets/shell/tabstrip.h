#pragma once

#include <QTabBar>

class QMouseEvent;

namespace sw {

/// The tabs of the documents, drawn flat, each with a button that closes it.
class TabStrip : public QTabBar {
    Q_OBJECT

public:
    TabStrip();

    QSize minimumSizeHint() const override { return QTabBar::minimumSizeHint().boundedTo(sizeHint()); }

protected:
    QSize tabSizeHint(int index) const override;
    QSize minimumTabSizeHint(int index) const override;
    void tabInserted(int index) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
};

} // namespace sw
