#include "widgets/common/focusmark.h"

#include "widgets/common/theme.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QPainter>

namespace sw {

namespace {

/// Lies over a pane until that loses the focus.
class FocusMark final : public QWidget {
public:
    explicit FocusMark(QAbstractScrollArea& pane) : QWidget(&pane), m_pane(pane)
    {
        setObjectName("focusMark");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        pane.installEventFilter(this);
        pane.viewport()->installEventFilter(this);
        cover();
        show();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Resize)
            cover();
        if (event->type() == QEvent::FocusOut) {
            hide();
            deleteLater();
        }
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(rect(), Colours(palette()).accent()); }

private:
    void cover()
    {
        setGeometry(m_pane.viewport()->geometry());
        setMask(QRegion(rect()) - rect().adjusted(2, 2, -2, -2));
    }

    QAbstractScrollArea& m_pane;
};

bool belongsTo(const QWidget* widget, const QWidget& window)
{
    return widget && (widget == &window || belongsTo(widget->parentWidget(), window));
}

} // namespace

void markKeyboardFocusIn(QWidget& window)
{
    QObject::connect(qApp, &QApplication::focusChanged, &window, [&window](QWidget*, QWidget* now) {
        auto* pane = qobject_cast<QAbstractScrollArea*>(now);
        if (belongsTo(pane, window) && !QApplication::mouseButtons() &&
            pane->window()->testAttribute(Qt::WA_KeyboardFocusChange) && pane->window()->windowType() != Qt::Popup)
            new FocusMark(*pane);
    });
}

} // namespace sw
