#include "core/output/bundle.h"
#include "tests/support/filledweights.h"
#include "tests/support/networkstorage.h"
#include "tests/widgets/windowfixture.h"
#include "widgets/values/heatmap.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QPushButton>
#include <QTreeView>

namespace sw::test {

class ValuesTest : public QObject {
    Q_OBJECT

    static constexpr int kWaitMs = 60'000;

    static void select(WindowFixture& app, const std::string& name)
    {
        emit app.document().revealRequested({name});
        QVERIFY(app.document().selectedTensor() && app.document().selectedTensor()->name == name);
    }

    static QString cell(WindowFixture& app, const QString& view, int row, int column)
    {
        return app.find<QTreeView>(view)->model()->index(row, column).data().toString();
    }

private slots:
    void aTensorShowsItsStatisticsAndZoomsToSingleValues()
    {
        std::vector<float> values(std::size_t{1000} * 600, 1);
        values[500 * 600 + 300] = -7.25;
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("m.safetensors", {{"w", {1000, 600}, "F32", bytesOf(values)}})));
        select(app, "w");
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"statistics"_s).contains(u"min -7.25 · max 1"), kWaitMs);

        WindowFixture::press(Qt::Key_I, Qt::ControlModifier);
        const QAbstractItemModelTester tester(app.find<QTreeView>(u"valueTable"_s)->model());
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"heatMapCaption"_s).contains(u"3×2 values"), kWaitMs);
        auto* map = app.find<HeatMap>(u"heatMap"_s);
        QTest::keyClicks(map, u"++"_s);
        QTRY_VERIFY_WITH_TIMEOUT(map->caption().startsWith(u"Rows 375–624, columns 225–374. One value a cell"),
                                 kWaitMs);
        QTest::keyClick(map, Qt::Key_Space);
        QTRY_COMPARE_WITH_TIMEOUT(cell(app, u"valueTable"_s, 0, 1), u"-7.25", kWaitMs);
        QCOMPARE(cell(app, u"valueTable"_s, 0, 0), u"500");
    }

    void theStatisticsTableSortsAndLeadsToTheExtremeValue()
    {
        std::vector<float> values(std::size_t{1000} * 600, 1);
        values[123 * 600 + 45] = -7.25;
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("m.safetensors", with(filled({{"a", {4, 4}}, {"z", {4, 4}}}),
                                                                       {{"w", {1000, 600}, "F32", bytesOf(values)}}))));
        WindowFixture::turnTo(Page::Tensors);
        app.click(u"tensorMode2"_s);
        auto* table = app.find<QTreeView>(u"statisticsTable"_s);
        const QAbstractItemModelTester tester(table->model());
        app.click(u"readStatistics"_s);
        QTRY_COMPARE_WITH_TIMEOUT(table->model()->rowCount(), 3, kWaitMs);
        table->sortByColumn(3, Qt::DescendingOrder);
        QCOMPARE(cell(app, u"statisticsTable"_s, 0, 0), u"w");
        QCOMPARE(cell(app, u"statisticsTable"_s, 0, 3), u"7.25");

        table->setCurrentIndex(table->model()->index(0, 0));
        QTRY_VERIFY_WITH_TIMEOUT(app.find(u"showExtreme"_s)->isVisible(), kWaitMs);
        app.click(u"showExtreme"_s);
        QTRY_COMPARE_WITH_TIMEOUT(cell(app, u"valueTable"_s, 0, 1), u"-7.25", kWaitMs);
        QCOMPARE(cell(app, u"valueTable"_s, 0, 0), u"123");
    }

    void theFusionMatrixShowsEachTap()
    {
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("d.safetensors", filled(dflashTensors()))));
        app.document().setField("target_layer_ids", "1,5,9");
        select(app, "fc.weight");
        WindowFixture::press(Qt::Key_I, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(app.find(u"tapChart"_s)->accessibleDescription().contains(u"Tap 3 (set to layer 9)"),
                                 kWaitMs);
        select(app, "norm.weight");
        QVERIFY(!app.find(u"tapChart"_s)->isVisible());
    }

    void theExampleSaysThatItHasNoValues()
    {
        WindowFixture app;
        QVERIFY(app.open("example:"));
        select(app, "fc.weight");
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"statistics"_s).contains(u"no weights"), kWaitMs);
        QVERIFY(!app.find<QAction>(u"verify"_s)->isEnabled());
    }

    void verifyingFindsDamageAndKeepsItAmongTheFindings()
    {
        WindowFixture app;
        const Listing tensors = overwritten(filled(dflashTensors()), "fc.weight", 10, "\xC0\x7F");
        QVERIFY(app.open(app.folder.writeWeights("d.safetensors", tensors)));
        app.find<QAction>(u"verify"_s)->trigger();
        app.find<QPushButton>(u"stopVerify"_s)->click();
        QVERIFY(app.textOf(u"verifyReport"_s).startsWith(u"Cancelled"));
        app.click(u"startVerify"_s);
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"verifyReport"_s).contains(u"did not pass"), kWaitMs);
        QVERIFY(app.selectFinding(u"error|fc.weight"_s));
        QVERIFY(app.clickLink(u"findingDetails"_s, u"Show tensor"_s));
        QCOMPARE(app.document().selectedTensor()->name, "fc.weight");
        QVERIFY(!app.document().isModified());
        app.document().setField("block_size", "8");
        QVERIFY(app.findings().contains(u"error|fc.weight"));
        app.click(u"copyReport"_s);
        QVERIFY(QApplication::clipboard()->text().contains(u"- error [non-finite] fc.weight"));
        const auto bundle = Bundle::prepare(app.document().snapshot().source(), app.folder.at("out"), {});
        QVERIFY(!bundle);
        QCOMPARE(bundle.error().code, Code::DamagedWeights);

        QVERIFY(app.window.close());
        WindowFixture next(&app);
        QTRY_VERIFY_WITH_TIMEOUT(next.document().isOpen(), kWaitMs);
        QVERIFY(next.findings().contains(u"error|fc.weight"));
    }

    void aLargeReadOverANetworkWaitsForConsent()
    {
        WindowFixture app;
        const std::string path = app.folder.writeWeights("m.safetensors", {{"w.bias", {3'000'000}, "F32"}});
        const auto network = std::make_shared<NetworkStorage>();
        const auto analysis = analysisOf({network, path});
        app.document().open({path,
                             {analysis},
                             std::make_shared<TensorTree>(analysis->checkpoint.tensors, analysis->roles,
                                                          analysis->weights.parameters())});
        select(app, "w.bias");
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"statistics"_s).contains(u"over the network"), kWaitMs);
        app.find<QAction>(u"verify"_s)->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"verifyReport"_s).contains(u"11.4 MiB over the network"), kWaitMs);
        QVERIFY(network->bytesRead < 100'000);

        WindowFixture::turnTo(Page::Tensors);
        app.click(u"readValues"_s);
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"statistics"_s).contains(u"min 0 · max 0"), kWaitMs);
        WindowFixture::turnTo(Page::Checks);
        app.click(u"startVerify"_s);
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"verifyReport"_s).startsWith(u"No damage"), kWaitMs);
    }

    void comparingFoldsLayersAndMeasuresValuesOnRequest()
    {
        WindowFixture app;
        const Listing deeper = overwritten(filled(dflashTensors({.layers = 4})), "fc.weight", 0, "\x80\x42");
        const std::string other = app.folder.writeWeights("b/d.safetensors", deeper);
        QVERIFY(app.open(app.folder.writeWeights("a/d.safetensors", filled(dflashTensors()))));
        WindowFixture::turnTo(Page::Compare);
        const QAbstractItemModelTester tester(app.find<QTreeView>(u"differences"_s)->model());
        QWidget* path = app.find(u"otherPath"_s);
        QTest::keyClicks(path, QString::fromStdString(other));
        QTest::keyClick(path, Qt::Key_Return);
        QTRY_COMPARE_WITH_TIMEOUT(cell(app, u"differences"_s, 0, 0), u"layers.{2-3}.input_layernorm.weight", kWaitMs);
        QVERIFY(app.textOf(u"compareSummary"_s).contains(u"22 added, 0 removed, 0 changed"));
        QVERIFY(
            app.find(u"layerDifferences"_s)->accessibleDescription().contains(u"Layer 3. Tensors that differ: 11."));

        app.click(u"compareValues"_s);
        QTRY_COMPARE_WITH_TIMEOUT(cell(app, u"differences"_s, 0, 0), u"fc.weight", kWaitMs);
        QVERIFY(qAbs(cell(app, u"differences"_s, 0, 4).toDouble() - 64) < 0.2);
    }
};

const Suite<ValuesTest> kValues;

} // namespace sw::test

#include "valuestest.moc"
