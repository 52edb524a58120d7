#include "tests/widgets/windowfixture.h"
#include "widgets/common/taskrunner.h"
#include "widgets/tensors/tensorview.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QSemaphore>
#include <QSignalSpy>

namespace sw::test {

class TensorTreeTest : public QObject {
    Q_OBJECT

    static QString rowText(const QModelIndex& index)
    {
        QStringList cells;
        for (int column = 0; column < index.model()->columnCount(); ++column)
            cells.append(index.siblingAtColumn(column).data().toString());
        return cells.join(u'|');
    }

private slots:
    void rowsSumSortFilterAndCopy()
    {
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("w.safetensors", dflashTensors(kQwen27bDrafter))));
        WindowFixture::turnTo(Page::Tensors);
        auto* view = app.find<TensorView>(u"tensorTree"_s);
        const TensorModel& model = view->tensors();
        const QAbstractItemModelTester tester(view->model());
        QCOMPARE(rowText(model.index(0, 0)), u"fc.weight|5120×25600|BF16|131 M|250 MiB|fusion");
        QCOMPARE(rowText(model.index(2, 0)), u"layers||BF16|1.60 B|2.98 GiB|");

        view->sortByColumn(TensorModel::BytesColumn, Qt::DescendingOrder);
        QCOMPARE(model.index(0, 0).data().toString(), u"layers");
        QVERIFY(view->isExpanded(model.index(0, 0)));

        WindowFixture::press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), u"Q_ layers.3"_s);
        QTRY_COMPARE(app.textOf(u"matches"_s), u"2 of 58");
        QTest::mouseClick(app.find(u"role-norm"_s), Qt::LeftButton);
        QCOMPARE(app.textOf(u"matches"_s), u"1 of 58");
        WindowFixture::press(Qt::Key_F, Qt::ControlModifier);
        WindowFixture::press(Qt::Key_Return);
        WindowFixture::press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), u"layers.3.self_attn.q_norm.weight\t128\tBF16\t128\t256\tnorm");

        WindowFixture::press(Qt::Key_Escape);
        QCOMPARE(model.shownTensors(), 58U);

        app.click(u"tensorMode1"_s);
        app.typeInto(u"filter"_s, u"layers.[12].*.down_proj"_s);
        QTRY_COMPARE(model.rowCount(), 2);
        QCOMPARE(model.index(1, 0).data().toString(), u"layers.2.mlp.down_proj.weight");
        app.typeInto(u"filter"_s, u"re:("_s);
        QTRY_COMPARE(model.rowCount(), 0);
    }

    void fieldsAndTensorsExplainEachOther()
    {
        WindowFixture app;
        QVERIFY(app.open("example:"));
        auto* view = app.find<TensorView>(u"tensorTree"_s);
        const QModelIndex fc = view->model()->index(0, 0);
        QVERIFY(!fc.data(Qt::BackgroundRole).isValid());
        app.document().selectField("tap_count");
        QVERIFY(fc.data(Qt::BackgroundRole).isValid());
        QVERIFY(app.clickLink(u"why"_s, u"Show tensors"_s));
        QCOMPARE(view->currentIndex(), fc);
        QVERIFY(app.textOf(u"tensorDetails"_s).contains(u"hidden 5120 × (5 target layers × target hidden 5120)"));
        WindowFixture::turnTo(Page::Overview);
        QVERIFY(app.textOf(u"fileInfo"_s).contains(u"format: pt"));
    }

    void aNarrowTreeComesToRestAtEveryHeight()
    {
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("w.safetensors", dflashTensors())));
        WindowFixture::turnTo(Page::Tensors);
        auto* view = app.find<TensorView>(u"tensorTree"_s);
        view->setFixedWidth(view->header()->length() - view->columnWidth(0) +
                            17 * view->fontMetrics().averageCharWidth());
        const QSignalSpy relayouts(view->header(), &QHeaderView::sectionResized);
        app.window.resize(1300, 1000);
        for (int height = 100; height < 600; height += 4) {
            view->setFixedHeight(height);
            int rounds = 0;
            for (qsizetype before = -1; rounds < 30 && before != relayouts.size(); ++rounds) {
                before = relayouts.size();
                QTest::qWait(5);
            }
            QVERIFY2(rounds < 30, qPrintable(QString::number(height)));
        }
    }

    void namesFromAFileStayText()
    {
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("w.safetensors", with(dflashTensors(), {{"<h1>big</h1>\n", {2}}}))));
        QVERIFY(app.selectFinding(u"<h1>big</h1>\\u000a"_s));
        QVERIFY(app.textOf(u"findingDetails"_s).contains(u"<h1>big</h1>"));
        QVERIFY(app.clickLink(u"findingDetails"_s, u"Show tensor"_s));
        QVERIFY(app.textOf(u"tensorDetails"_s).startsWith(u"<h1>big</h1>"));
        QVERIFY(app.find<TensorView>(u"tensorTree"_s)
                    ->currentIndex()
                    .data(Qt::ToolTipRole)
                    .toString()
                    .contains(u"&lt;h1&gt;"));
    }

    void hugeExpandedTreeFiltersWithoutOpeningEveryRow()
    {
        Listing tensors;
        for (int index = 0; index < 60 * 384 * 6; ++index) {
            tensors.push_back({"model.layers." + std::to_string(index / (384 * 6)) + ".mlp.experts." +
                                   std::to_string(index / 6 % 384) +
                                   std::array{".up_proj", ".gate_proj", ".down_proj"}[index % 3] +
                                   (index % 2 ? ".weight" : ".bias"),
                               {2}});
        }
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("big.safetensors", tensors)));
        WindowFixture::turnTo(Page::Tensors);
        auto* view = app.find<TensorView>(u"tensorTree"_s);
        const auto layers = [&] { return view->model()->index(0, 0, view->model()->index(0, 0)); };
        QCOMPARE(view->model()->index(0, 0, layers()).data().toString(), u"0–59 ×60");

        QTest::mouseClick(app.find(u"fold"_s), Qt::LeftButton, {}, {8, 8});
        app.typeInto(u"filter"_s, u"weight"_s);
        QTRY_COMPARE_WITH_TIMEOUT(app.textOf(u"matches"_s), u"69,120 of 138,240", 60'000);
        QVERIFY(view->isExpanded(layers()));
        QVERIFY(!view->isExpanded(view->model()->index(59, 0, layers())));
        app.typeInto(u"filter"_s, u"experts.383.up"_s);
        QTRY_COMPARE_WITH_TIMEOUT(app.textOf(u"matches"_s), u"120 of 138,240", 60'000);
        QVERIFY(view->isExpanded(view->model()->index(59, 0, layers())));
    }

    void cancelledWorkIsStoppedAndItsResultDropped()
    {
        TaskRunner runner;
        QSemaphore stopped;
        QList<int> results;
        const auto collect = [&](const Result<int>& result) { results.append(*result); };
        runner.start(
            [&](const Job& job) {
                QSemaphore told;
                const std::stop_callback onStop(job.stop, [&] { told.release(); });
                told.acquire();
                stopped.release();
                return Result<int>(1);
            },
            collect);
        runner.start([](const Job&) { return Result<int>(2); }, collect);
        QVERIFY(stopped.tryAcquire(1, 60'000));
        finishBackgroundWork();
        QTRY_VERIFY(!runner.isRunning());
        QCOMPARE(results, QList{2});
    }
};

const Suite<TensorTreeTest> kTensorTreeSuite;

} // namespace sw::test

#include "tensortreetest.moc"
