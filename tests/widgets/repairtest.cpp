#include "tests/widgets/windowfixture.h"
#include "widgets/common/messagebar.h"

#include <QAction>
#include <QDialog>
#include <QTreeWidget>

namespace sw::test {

class RepairTest : public QObject {
    Q_OBJECT

    static Listing compiledDrafter()
    {
        Listing tensors = dflashTensors();
        for (TensorListing& tensor : tensors)
            tensor.name = "_orig_mod." + tensor.name;
        return tensors;
    }

    static Codes problemsOf(WindowFixture& app) { return problemCodes(app.document().analysis().findings()); }
    static bool isRepairing(WindowFixture& app) { return app.window.findChild<QDialog*>(u"repairDialog"_s); }

private slots:
    void aStaleIndexIsReplacedOnlyAfterConsent()
    {
        WindowFixture app;
        const std::string path = app.folder.writeShards("model", dflashTensors(), 2);
        const std::string stale = R"({"weight_map": {"fc.weight": "model-00001-of-00005.safetensors"}})";
        app.folder.write("model/model.safetensors.index.json", stale);
        QVERIFY(app.open(path));
        QVERIFY(!app.find<QAction>(u"stripPrefix"_s)->isEnabled());

        app.find<QAction>(u"rebuildIndex"_s)->trigger();
        QCOMPARE(app.textOf(u"confirmRepair"_s), u"&Replace");
        QTest::keyClick(app.find(u"repairDialog"_s), Qt::Key_Escape);
        QTRY_VERIFY(!isRepairing(app));
        QCOMPARE(app.folder.read("model/model.safetensors.index.json"), stale);

        app.find<QAction>(u"rebuildIndex"_s)->trigger();
        QTest::mouseClick(app.find(u"confirmRepair"_s), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(problemsOf(app).empty(), 60'000);
        QVERIFY(!app.find<QAction>(u"rebuildIndex"_s)->isEnabled());
    }

    void aCopyLosesThePrefixAndRefusesAFullFolder()
    {
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("model/model.safetensors", compiledDrafter())));
        app.find<QAction>(u"stripPrefix"_s)->trigger();
        const QString suggested = app.textOf(u"repairDestination"_s);

        app.find(u"repairDestination"_s)->setProperty("text", QString::fromStdString(app.folder.path("model")));
        QTest::mouseClick(app.find(u"confirmRepair"_s), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(app.textOf(u"repairProblem"_s).contains(u"not an empty folder"), 60'000);

        app.find(u"repairDestination"_s)->setProperty("text", suggested);
        QTest::mouseClick(app.find(u"confirmRepair"_s), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!isRepairing(app), 60'000);
        QVERIFY(app.find<MessageBar>(u"messages"_s)->text().contains(suggested));
        QCOMPARE(runCli({"check", suggested.toStdString(), "--json"}).problems(), Codes());
    }

    void theWelcomePageOpensACachedModel()
    {
        const TempFolder cache;
        cache.writeWeights("models--owner--tiny/snapshots/abc123/model.safetensors", dflashTensors());
        qputenv("HF_HUB_CACHE", cache.path().c_str());
        WindowFixture app;
        qunsetenv("HF_HUB_CACHE");
        auto* list = app.find<QTreeWidget>(u"cachedModels"_s);
        QTRY_VERIFY_WITH_TIMEOUT(list->isVisible(), 60'000);
        QCOMPARE(list->topLevelItem(0)->text(0), u"owner/tiny");

        list->setCurrentItem(list->topLevelItem(0));
        QTest::keyClick(list, Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(app.document().isOpen(), 60'000);
        QCOMPARE(app.document().analysis().checkpoint.title(), "owner/tiny");
    }
};

const Suite<RepairTest> kRepairSuite;

} // namespace sw::test

#include "repairtest.moc"
