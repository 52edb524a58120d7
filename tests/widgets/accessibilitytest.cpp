#include "tests/widgets/windowfixture.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QMenu>
#include <QMenuBar>
#include <QTreeView>
#include <QVector3D>

namespace sw::test {

class AccessibilityTest : public QObject {
    Q_OBJECT

    using Matrix = std::array<QVector3D, 3>;

    static QVector3D times(const Matrix& matrix, const QVector3D& vector)
    {
        return {QVector3D::dotProduct(matrix[0], vector), QVector3D::dotProduct(matrix[1], vector),
                QVector3D::dotProduct(matrix[2], vector)};
    }

    static QVector3D linearOf(const QColor& colour)
    {
        const auto linear = [](float value) {
            return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        };
        return {linear(colour.redF()), linear(colour.greenF()), linear(colour.blueF())};
    }

    /// CIE XYZ, as shares of white.
    static QVector3D xyzOf(QVector3D linear)
    {
        const Matrix toXyz = {{{0.4339F, 0.3762F, 0.1899F}, {0.2126F, 0.7152F, 0.0722F}, {0.0177F, 0.1095F, 0.8728F}}};
        for (int channel = 0; channel < 3; ++channel)
            linear[channel] = std::clamp(linear[channel], 0.0F, 1.0F);
        return times(toXyz, linear);
    }

    static QVector3D labOf(const QVector3D& linear)
    {
        const auto curve = [](float share) { return share > 0.008856F ? std::cbrt(share) : 7.787F * share + 0.13793F; };
        const QVector3D xyz = xyzOf(linear);
        return {116 * curve(xyz.y()) - 16, 500 * (curve(xyz.x()) - curve(xyz.y())),
                200 * (curve(xyz.y()) - curve(xyz.z()))};
    }

    static double contrast(const QColor& one, const QColor& other)
    {
        const double ratio = (xyzOf(linearOf(one)).y() + 0.05) / (xyzOf(linearOf(other)).y() + 0.05);
        return std::max(ratio, 1 / ratio);
    }

    static QList<QColor> roleColours()
    {
        QList<QColor> colours;
        for (std::size_t role = 0; role < kRoleCount; ++role)
            colours.append(Colours(QApplication::palette()).role(static_cast<Role>(role)));
        return colours;
    }

    /// The controls that Tab reaches and a screen reader could not name.
    static QStringList namelessIn(const QWidget& window)
    {
        QStringList nameless;
        for (QWidget* control : window.findChildren<QWidget*>()) {
            const bool isReached = control->window() == &window && control->isVisible() && !control->focusProxy() &&
                                   (control->focusPolicy() & Qt::TabFocus);
            // On Linux a list gives its current text as its name.
            const QString name =
                control->accessibleName() + QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
            if (isReached && std::ranges::none_of(name, [](QChar one) { return one.isLetter(); }))
                nameless.append(QString::fromUtf8(control->metaObject()->className()) + u' ' + control->objectName());
        }
        return nameless;
    }

    static QString focusedName() { return QApplication::focusWidget()->objectName(); }

    static bool tabTo(const std::function<bool()>& hasArrived)
    {
        for (int presses = 0; presses < 200 && !hasArrived(); ++presses)
            WindowFixture::press(Qt::Key_Tab);
        return hasArrived();
    }

    static bool tabTo(const QString& name)
    {
        return tabTo([&] { return focusedName() == name; });
    }

private slots:
    void cleanup() { applyTheme(Theme::System); }

    void mainJobNeedsOnlyTheKeyboard()
    {
        WindowFixture app;
        app.folder.writeJson("d/config.json", {{"head_dim", 160}});
        QVERIFY(app.open(app.folder.writeWeights("d/dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter))));
        WindowFixture::press(Qt::Key_F, Qt::ControlModifier);
        WindowFixture::press(Qt::Key_Down);
        QVERIFY(app.textOf(u"tensorDetails"_s).startsWith(u"fc.weight"));

        QApplication::setKeyboardInputInterval(60'000); // On a slow machine each letter would start a new search.
        WindowFixture::press(Qt::Key_G, Qt::AltModifier);
        QCOMPARE(focusedName(), u"target");
        QTest::keyClicks(QApplication::focusWidget(), u"Q"_s);
        QTest::keyClicks(QApplication::focusWidget(), u"wen3.6-27B\r"_s);
        QCOMPARE(app.document().choices().target->name, "Qwen/Qwen3.6-27B");

        QVERIFY(tabTo(u"block_size"_s));
        QTest::keyClicks(QApplication::focusWidget(), u"12"_s);
        QVERIFY(tabTo(u"target_layer_ids-strip"_s));
        WindowFixture::press(Qt::Key_End);
        WindowFixture::press(Qt::Key_Left);
        WindowFixture::press(Qt::Key_Space);

        WindowFixture::press(Qt::Key_5, Qt::ControlModifier);
        QVERIFY(tabTo(u"fixAllButton"_s));
        WindowFixture::press(Qt::Key_Space);
        QTRY_VERIFY(app.findings().contains(u"fixed|"));

        WindowFixture::press(Qt::Key_S, Qt::ControlModifier);
        QTRY_VERIFY(qobject_cast<QDialog*>(QApplication::activeWindow()));
        QTRY_VERIFY_WITH_TIMEOUT(app.find(u"confirmExport"_s)->isEnabled(), 60'000);
        QVERIFY(tabTo(u"confirmExport"_s));
        WindowFixture::press(Qt::Key_Space);
        QTRY_VERIFY_WITH_TIMEOUT(!app.window.isWindowModified(), 60'000);
        const Json config = Json::parse(app.folder.read("d/config.json"));
        QCOMPARE(config["block_size"], 12);
        QCOMPARE(config["head_dim"], 128);
        QCOMPARE(config["dflash_config"]["target_layer_ids"], Json({1, 16, 31, 46, 62}));
    }

    void tabVisitsThePanesInReadingOrderAndMarksThem()
    {
        WindowFixture app;
        QVERIFY(app.open("example:"));
        const QStringList panes = {u"filter"_s, u"tensorTree"_s, u"candidates"_s, u"block_size"_s,
                                   u"why"_s,    u"faults"_s,     u"target"_s,     u"exportButton"_s};
        QStringList visited;
        QVERIFY(tabTo([&] {
            if (panes.contains(focusedName()) && !visited.contains(focusedName()))
                visited.append(focusedName());
            return visited.size() == panes.size();
        }));
        QCOMPARE(visited, panes);

        QVERIFY(tabTo(u"why"_s));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        const QWidgetList marks = app.window.findChildren<QWidget*>(u"focusMark"_s);
        QCOMPARE(marks.size(), 1);
        QCOMPARE(marks.front()->parent(), app.find(u"why"_s));
    }

    void tabReachesEveryControlOfEveryPage()
    {
        WindowFixture app;
        app.folder.writeJson("d/config.json", {{"head_dim", 160}});
        QVERIFY(app.open(app.folder.writeWeights("d/dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter))));
        for (int page = 0; page < kPageCount; ++page) {
            WindowFixture::turnTo(static_cast<Page>(page));
            finishBackgroundWork();
            QCoreApplication::processEvents();
            QWidgetList unreached = app.window.findChildren<QWidget*>();
            unreached.removeIf([](const QWidget* control) {
                // Arrow keys move within a group of exclusive buttons.
                const auto* button = qobject_cast<const QAbstractButton*>(control);
                return !control->isVisible() || !control->isEnabled() || control->focusProxy() ||
                       !(control->focusPolicy() & Qt::TabFocus) ||
                       (button && (button->group() || button->autoExclusive()));
            });
            QVERIFY(unreached.size() > 3);
            tabTo([&] {
                unreached.removeAll(QApplication::focusWidget());
                return unreached.isEmpty();
            });
            QVERIFY2(unreached.isEmpty(), qPrintable(u"page %1: "_s.arg(page) + QDebug::toString(unreached)));
        }
    }

    void controlsHaveNames()
    {
        WindowFixture app;
        QCOMPARE(namelessIn(app.window).join(u','), QString());
        QVERIFY(app.open(app.folder.writeWeights("w.safetensors", prefixed(dflashTensors(), "module."))));
        WindowFixture::turnTo(Page::Config);
        WindowFixture::press(Qt::Key_F, Qt::ControlModifier);
        WindowFixture::press(Qt::Key_Down);
        QVERIFY(tabTo([&] {
            WindowFixture::press(Qt::Key_End);
            return app.document().selectedTensor() != nullptr;
        }));
        QCOMPARE(namelessIn(app.window).join(u','), QString());
        for (const QString& name : {u"export"_s, u"exportBundle"_s, u"inspect"_s, u"showConfig"_s, u"manual"_s,
                                    u"stripPrefix"_s, u"openRemote"_s}) {
            app.find<QAction>(name)->trigger();
            QTRY_VERIFY2(qobject_cast<QDialog*>(QApplication::activeWindow()), qPrintable(name));
            QWidget* dialog = QApplication::activeWindow();
            QVERIFY2(namelessIn(*dialog).isEmpty(), qPrintable(name + u": "_s + namelessIn(*dialog).join(u", "_s)));
            WindowFixture::press(Qt::Key_Escape);
            app.window.activateWindow();
            QTRY_COMPARE(QApplication::activeWindow(), &app.window);
        }
        for (int page = 0; page < kPageCount; ++page) {
            WindowFixture::turnTo(static_cast<Page>(page));
            finishBackgroundWork();
            QCoreApplication::processEvents();
            QCOMPARE(namelessIn(app.window).join(u','), QString());
        }
    }

    void noMenuUsesAMnemonicTwice()
    {
        const WindowFixture app;
        for (const QMenu* menu : app.window.menuBar()->findChildren<QMenu*>()) {
            QList<QKeySequence> taken;
            for (const QAction* action : menu->actions()) {
                const QKeySequence key = QKeySequence::mnemonic(action->text());
                QVERIFY2(key.isEmpty() || !taken.contains(key), qPrintable(action->text()));
                taken.append(key);
            }
        }
    }

    void roleStaysInViewInANarrowTree()
    {
        WindowFixture app;
        app.window.resize(960, 600);
        app.folder.writeJson("config.json", Json::parse(runCli({"export", "example:"}).out));
        QVERIFY(app.open(app.folder.writeWeights("w.safetensors", dflashTensors(kQwen27bDrafter))));
        WindowFixture::turnTo(Page::Tensors);
        const auto* tree = app.find<QTreeView>(u"tensorTree"_s);
        const int role = tree->model()->columnCount() - 1;
        QCOMPARE_LE(tree->columnViewportPosition(role) + tree->columnWidth(role), tree->viewport()->width());
    }

    void coloursReadInEveryTheme()
    {
        for (const Theme theme : {Theme::System, Theme::Light, Theme::Dark}) {
            applyTheme(theme);
            const QPalette palette = QApplication::palette();
            const Colours colours(palette);
            QList<QColor> inks = roleColours() << colours.muted() << colours.success() << colours.accent();
            for (const Alert alert : {Alert::None, Alert::Good, Alert::NeedsYou, Alert::Broken}) {
                inks.append(colours.ink(alert));
                QCOMPARE_GE(contrast(colours.ink(alert), colours.wash(alert)), 4.5);
            }
            for (const QColor& ink : inks) {
                for (const QColor& paper : {palette.color(QPalette::Base), palette.color(QPalette::AlternateBase),
                                            palette.color(QPalette::Window), colours.marked()})
                    QVERIFY2(contrast(ink, paper) >= 4.5, qPrintable(ink.name() + u" on "_s + paper.name()));
            }
            for (const QPalette::ColorGroup group : {QPalette::Active, QPalette::Inactive}) {
                QCOMPARE_GE(contrast(palette.color(group, QPalette::HighlightedText),
                                     palette.color(group, QPalette::Highlight)),
                            4.5);
            }
        }
    }

    void rolesStayApartForTheColourBlind()
    {
        // Full vision; then protanopia, deuteranopia and tritanopia as Machado, Oliveira and Fernandes (2009) model
        // them.
        const std::array<Matrix, 4> visions = {{
            {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
            {{{0.1523F, 1.0526F, -0.2049F}, {0.1145F, 0.7863F, 0.0992F}, {-0.0039F, -0.0481F, 1.0520F}}},
            {{{0.3673F, 0.8606F, -0.2280F}, {0.2801F, 0.6725F, 0.0474F}, {-0.0118F, 0.0429F, 0.9689F}}},
            {{{1.2555F, -0.0767F, -0.1788F}, {-0.0784F, 0.9308F, 0.1476F}, {0.0047F, 0.6914F, 0.3039F}}},
        }};
        for (const Theme theme : {Theme::Light, Theme::Dark}) {
            applyTheme(theme);
            for (QList<QColor> rest = roleColours(); !rest.isEmpty();) {
                const QColor one = rest.takeLast();
                for (const QColor& other : std::as_const(rest)) {
                    for (const Matrix& vision : visions) {
                        const auto seen = [&](const QColor& colour) { return labOf(times(vision, linearOf(colour))); };
                        QVERIFY2(seen(one).distanceToPoint(seen(other)) >= 12,
                                 qPrintable(one.name() + u" and "_s + other.name()));
                    }
                }
            }
        }
    }
};

const Suite<AccessibilityTest> kAccessibilitySuite;

} // namespace sw::test

#include "accessibilitytest.moc"
