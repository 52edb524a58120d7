#include "tests/widgets/windowfixture.h"
#include "widgets/shell/preferences.h"
#include "widgets/shell/welcomepage.h"

#include <QAction>
#include <QDataStream>
#include <QDir>
#include <QListWidget>

namespace sw::test {

/// Each folder of tests/releases has the settings.ini that its release wrote after the same steps: choose the dark
/// theme, open /models/dflash-q36-27b.safetensors, and close the window while it fills a screen of 1440 by 900.
class ReleasesTest : public QObject {
    Q_OBJECT

    /// The frame in a result of QWidget::saveGeometry(). Qt refuses to restore it on the much narrower test screen.
    static QRect frameIn(const QByteArray& geometry)
    {
        QDataStream stream(geometry);
        quint32 magic = 0;
        quint32 version = 0;
        QRect frame;
        stream >> magic >> version >> frame;
        return frame;
    }

private slots:
    void storedSettingsOpenWhole_data()
    {
        QTest::addColumn<QString>("stored");
        const QString releases = QFINDTESTDATA("../releases");
        QVERIFY(!releases.isEmpty());
        for (const QFileInfo& release : QDir(releases).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
            QTest::newRow(qPrintable(release.fileName())) << release.filePath() + u"/settings.ini"_s;
    }

    void storedSettingsOpenWhole()
    {
        QFETCH(QString, stored);
        const TempFolder folder;
        const QString copy = QString::fromStdString(folder.path("settings.ini"));
        QVERIFY(QFile::copy(stored, copy));

        const QString recentPath = u"/models/dflash-q36-27b.safetensors"_s;
        const Preferences preferences(copy);
        QCOMPARE(preferences.theme(), Theme::Dark);
        QCOMPARE(preferences.recentPaths(), QStringList{recentPath});
        const QByteArray geometry = preferences.layout(u"window"_s);
        QCOMPARE(frameIn(geometry), QRect(0, 0, 1440, 900));

        MainWindow window(folder.at());
        window.show();
        QVERIFY(window.findChild<QAction*>(u"themeDark"_s)->isChecked());
        QTRY_VERIFY(window.palette().window().color().lightness() < window.palette().windowText().color().lightness());
        const auto* welcome = window.findChild<WelcomePage*>();
        QVERIFY(std::ranges::any_of(welcome->findChildren<QListWidget*>(), [&](const QListWidget* list) {
            return !list->findItems(recentPath, Qt::MatchExactly).isEmpty();
        }));

        // The window still keeps its geometry under the stored name, and closing loses nothing else.
        QVERIFY(window.close());
        const Preferences saved(copy);
        QVERIFY(saved.layout(u"window"_s) != geometry);
        QCOMPARE(saved.theme(), Theme::Dark);
        QCOMPARE(saved.recentPaths(), QStringList{recentPath});
    }
};

const Suite<ReleasesTest> kReleasesSuite;

} // namespace sw::test

#include "releasestest.moc"
