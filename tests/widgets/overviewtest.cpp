#include "tests/widgets/windowfixture.h"
#include "widgets/overview/stackpicture.h"

#include <QLabel>
#include <QSpinBox>

namespace sw::test {

class OverviewTest : public QObject {
    Q_OBJECT

    /// "VALUE ORIGIN" of a tile; empty until it shows.
    static QString figure(WindowFixture& app, const QString& key)
    {
        const auto* tile = app.find(u"overview"_s)->findChild<QWidget*>(key);
        if (!tile || !tile->isVisible())
            return {};
        return tile->findChild<QLabel*>(u"value"_s)->text() + u' ' + tile->findChild<QLabel*>(u"origin"_s)->text();
    }

private slots:
    void figuresFollowTheContextTheEditsAndTheFile()
    {
        WindowFixture app;
        QVERIFY(app.open("example:"));
        WindowFixture::turnTo(Page::Overview);
        QTRY_COMPARE(figure(app, u"kv_cache_bytes"_s), u"160 MiB matched");

        auto* context = app.find<QSpinBox>(u"context"_s);
        QTest::keyClick(context, Qt::Key_Up);
        QCOMPARE(context->value(), 65'536);
        QCOMPARE(figure(app, u"kv_cache_bytes"_s), u"288 MiB matched");
        app.document().setField("layer_types", "F,F,F,F,F");
        QCOMPARE(figure(app, u"kv_cache_bytes"_s), u"1.25 GiB edited");

        QVERIFY(app.open(app.folder.writeWeights("table.safetensors", {{"table", {5, 7}}})));

        QTRY_COMPARE(figure(app, u"parameters"_s), u"35 proven");
        QCOMPARE(figure(app, u"kv_cache_bytes"_s), u"? unknown");
        QVERIFY(!app.window.currentTab().findChild<StackPicture*>());
    }

    void theFitCountsTheTargetAndFollowsTheControls()
    {
        WindowFixture app;
        QVERIFY(app.open("example:"));
        WindowFixture::turnTo(Page::Overview);
        QTRY_VERIFY(app.textOf(u"fitAnswer"_s).startsWith(u"It should fit: about 61.7 GiB of the 72.0 GiB"));
        QVERIFY(app.textOf(u"fitParts"_s).contains(u"Guessed from the name: 27 billion"));
        app.find<QSpinBox>(u"gpuSize"_s)->setValue(48);
        QVERIFY(app.textOf(u"fitAnswer"_s).startsWith(u"It may not fit"));
        app.find<QSpinBox>(u"gpus"_s)->setValue(2);
        QVERIFY(app.textOf(u"fitAnswer"_s).startsWith(u"It should fit"));
    }

    void aClickOnALayerFindsItInTheTree()
    {
        WindowFixture app;
        QVERIFY(app.open("example:"));
        WindowFixture::turnTo(Page::Overview);
        QTRY_VERIFY(app.window.findChild<StackPicture*>());
        auto* picture = app.window.findChild<StackPicture*>();
        QTest::mouseClick(picture, Qt::LeftButton, {}, picture->columnOf(3).center().toPoint());
        QVERIFY(!picture->isVisible());
        QVERIFY(app.document().selectedTensor());
        QVERIFY(app.document().selectedTensor()->name.starts_with("layers.3."));
    }
};

const Suite<OverviewTest> kOverviewSuite;

} // namespace sw::test

#include "overviewtest.moc"
