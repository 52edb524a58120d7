// The window's rows of the benchmark.
//   start PATH    opens PATH as the application does, and ends once its tensors are painted
//   filter PATH   types into the filter, and prints the seconds of the opening and of each keystroke as JSON

#include "core/storage/local/localstorage.h"
#include "widgets/common/words.h"
#include "widgets/shell/mainwindow.h"
#include "widgets/tensors/tensorview.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QKeyEvent>
#include <QLineEdit>

#include <iostream>

namespace {

using namespace Qt::StringLiterals;

class PaintWatcher : public QObject {
public:
    explicit PaintWatcher(QWidget& widget) { widget.installEventFilter(this); }

    /// Handles events until the widget has been painted again.
    void wait()
    {
        for (m_wasPainted = false; !m_wasPainted;)
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        m_wasPainted |= event->type() == QEvent::Paint;
        return false;
    }

    bool m_wasPainted = false;
};

/// Skips the destructors, which a user does not wait for.
[[noreturn]] void endNow(int status)
{
    std::cout.flush();
    std::_Exit(status);
}

double secondsOf(const std::function<void()>& work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

void pressKey(QLineEdit& box, int key, const QString& text = {})
{
    QKeyEvent event(QEvent::KeyPress, key, Qt::NoModifier, text);
    QApplication::sendEvent(&box, &event);
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QString mode = QApplication::arguments().value(1);
    const std::string path = QApplication::arguments().value(2).toStdString();
    if ((mode != u"start"_s && mode != u"filter"_s) || path.empty()) {
        std::cerr << "Usage: shapewright-bench-window start PATH | filter PATH\n";
        return 2;
    }

    sw::MainWindow window(sw::userConfigFolder());
    // The window maximises itself on a screen as small as the offscreen one.
    window.setWindowState(Qt::WindowNoState);
    window.resize(1280, 720);
    QObject::connect(&window.document(), &sw::Document::problemMet, &window, [](const sw::Finding& finding) {
        std::cerr << finding.message.english() << '\n';
        endNow(1);
    });
    if (mode == u"filter"_s) {
        PaintWatcher painted(window);
        window.show();
        painted.wait();
    }
    const double opening = secondsOf([&] {
        window.open({path});
        window.show();
        while (!window.document().isOpen())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        // This turns to the tree if the first page has none.
        window.currentTab().meet(sw::Request::Filter);
        QWidget* tree = window.findChild<sw::TensorView*>()->viewport();
        PaintWatcher painted(*tree);
        // It may have been painted already, among the events that ended the opening.
        tree->update();
        painted.wait();
    });
    if (mode == u"start"_s)
        endNow(window.document().isOpen() ? 0 : 1);

    // Return applies the filter at once. Without it the window would first wait for a pause in the typing.
    PaintWatcher painted(*window.findChild<sw::TensorView*>()->viewport());
    auto* box = window.findChild<QLineEdit*>(u"filter"_s);
    sw::Json keystrokes;
    for (const QChar letter : u"experts.12 down_proj"_s) {
        keystrokes.push_back(secondsOf([&] {
            pressKey(*box, Qt::Key_unknown, letter);
            pressKey(*box, Qt::Key_Return);
            painted.wait();
        }));
    }
    std::cout << sw::dumpJson({{"open", opening}, {"keystrokes", keystrokes}}) << '\n';
    endNow(0);
}
