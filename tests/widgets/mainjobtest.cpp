#include "core/evidence/probe.h"
#include "tests/widgets/windowfixture.h"
#include "widgets/common/messagebar.h"
#include "widgets/config/layerstrip.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>
#include <QSignalSpy>
#include <filesystem>

namespace sw::test {

class MainJobTest : public QObject {
    Q_OBJECT

    static std::string writeDrafter(const WindowFixture& app, const std::string& name = "dflash-q36-27b.safetensors")
    {
        return app.folder.writeWeights("drafter/" + name, dflashTensors(kQwen27bDrafter));
    }

    static void clickLayer(WindowFixture& app, const QString& name, int layer)
    {
        auto* strip = app.find<LayerStrip>(name);
        QTest::mouseClick(strip, Qt::LeftButton, {}, strip->cellRect(layer).center().toPoint());
    }

    static void choose(QComboBox* box, const QString& text)
    {
        box->setCurrentIndex(box->findText(text, Qt::MatchContains));
        emit box->activated(box->currentIndex());
    }

private slots:
    void openEditUndoRedoExport()
    {
        WindowFixture app;
        const std::string path = writeDrafter(app);
        QVERIFY(app.open(path));
        QVERIFY(app.window.windowTitle().startsWith(u"dflash-q36-27b.safetensors"));
        QCOMPARE(app.textOf(u"block_size-origin"_s), u"matched");

        app.typeInto(u"block_size"_s, u"12"_s);
        app.typeInto(u"target_layer_ids"_s, u"3, 17, 33, 47, 60"_s);
        QCOMPARE(app.textOf(u"block_size-origin"_s), u"edited");
        QVERIFY(app.window.isWindowModified());

        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.textOf(u"target_layer_ids"_s), u"1,16,31,46,61");
        QCOMPARE(app.textOf(u"block_size"_s), u"12");
        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.textOf(u"block_size"_s), u"16");
        QVERIFY(!app.window.isWindowModified());
        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        WindowFixture::press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(app.field("target_layer_ids"), u"3, 17, 33, 47, 60 edited");

        const std::string expected =
            runCli({"export", path, "--set", "block_size=12", "--set", "target_layer_ids=3,17,33,47,60"}).out;
        QCOMPARE(Json::parse(expected)["block_size"], 12);
        QCOMPARE(app.textOf(u"preview"_s).toStdString(), expected);
        QVERIFY(app.beginExport(app.folder.path("drafter/config.json")));
        QVERIFY(app.textOf(u"guesses"_s).contains(u"block_size is 12 (edited), and the published value is 16"));
        QVERIFY(app.confirmExport());
        QCOMPARE(app.folder.read("drafter/config.json"), expected);
        QVERIFY(!app.window.isWindowModified());
        QVERIFY(!app.textOf(u"findings"_s).contains(u"no-config"));
    }

    void stripsAndTextStayInStep()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app)));
        clickLayer(app, u"target_layer_ids-strip"_s, 19);
        QCOMPARE(app.textOf(u"target_layer_ids"_s), u"1,19,31,46,61");
        app.find(u"target_layer_ids-strip"_s)->setFocus();
        WindowFixture::press(Qt::Key_Left);
        WindowFixture::press(Qt::Key_Space);
        QCOMPARE(app.textOf(u"target_layer_ids"_s), u"1,18,31,46,61");
        QTest::mouseClick(app.find(u"target_layer_ids-reset"_s), Qt::LeftButton);
        QCOMPARE(app.field("target_layer_ids"), u"1, 16, 31, 46, 61 matched");

        for (int layer = 0; layer < 4; ++layer)
            clickLayer(app, u"layer_types"_s, layer);
        QCOMPARE(app.field("layer_types"), u"5 full edited");
        QVERIFY(!app.find(u"sliding_window"_s)->isVisible());
    }

    void invalidValueIsExplainedAndStopsTheExport()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app)));
        app.typeInto(u"target_layer_ids"_s, u"2,17,32,47,64"_s);
        QVERIFY(app.textOf(u"target_layer_ids-hint"_s).contains(u"you mean 1,16,31,46,63"));
        WindowFixture::press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(app.textOf(u"guesses"_s).startsWith(u"Nothing can be exported"));
        QVERIFY(!app.find(u"confirmExport"_s)->isEnabled());
    }

    void guessesComeFirstAndACandidateSettlesThem()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app, "w.safetensors")));
        QVERIFY(app.beginExport(app.folder.path("out.json")));
        QVERIFY(app.textOf(u"guesses"_s).contains(u"layer_types = 4 sliding, 1 full"));
        QVERIFY(!app.textOf(u"guesses"_s).contains(u"--as"));
        app.find<QDialog>(u"exportDialog"_s)->reject();
        choose(app.find<QComboBox>(u"candidates"_s), u"Qwen3.5-27B"_s);
        QCOMPARE(app.field("layer_types"), u"5 full matched");
        choose(app.find<QComboBox>(u"target"_s), u"Qwen/Qwen3.5-27B"_s);
        QCOMPARE(app.field("vocab_size"), u"248320 target");
    }

    void fixIsUndoableAndReplacingShowsTheDifferences()
    {
        WindowFixture app;
        Json config = Json::parse(runCli({"export", "example:"}).out);
        config["head_dim"] = 160;
        config["mine"] = "kept";
        app.folder.writeJson("drafter/config.json", config);
        QVERIFY(app.open(writeDrafter(app)));
        QVERIFY(app.textOf(u"findingsHeading"_s).contains(u"1 error"));
        QVERIFY(app.clickLink(u"findings"_s, u"Fix: Write 128"_s));
        QVERIFY(app.textOf(u"findingsHeading"_s).contains(u"0 errors"));
        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(app.textOf(u"findingsHeading"_s).contains(u"1 error"));

        QVERIFY(app.beginExport(app.folder.path("drafter")));
        QCOMPARE(app.textOf(u"confirmExport"_s), u"&Replace");
        QVERIFY(app.textOf(u"outcome"_s).contains(u"160 → 128"));
        QVERIFY(app.confirmExport());
        config["head_dim"] = 128;
        QCOMPARE(Json::parse(app.folder.read("drafter/config.json")), config);
        QVERIFY(app.textOf(u"findingsHeading"_s).contains(u"0 errors"));
    }

    void exportingOverAConfigLeavesGuessesGuesses()
    {
        WindowFixture app;
        app.folder.writeJson("drafter/config.json", {{"mine", 1}, {"model_type", "qwen3"}});
        QVERIFY(app.open(writeDrafter(app, "w.safetensors")));
        QVERIFY(app.beginExport(app.folder.path("drafter")));
        QVERIFY(app.confirmExport());
        QCOMPARE(app.field("layer_types"), u"4 sliding, 1 full guess");
    }

    void aConfigThatChangesWhileTheDialogIsOpenIsNotReplaced()
    {
        WindowFixture app;
        app.folder.writeJson("drafter/config.json", {{"model_type", "qwen3"}});
        const std::string weights = writeDrafter(app, "w.safetensors");
        QVERIFY(app.open(weights));
        QVERIFY(app.textOf(u"findings"_s).startsWith(u"\nBroken"));
        QVERIFY(app.beginExport(app.folder.path("drafter")));
        const Json changed = {{"model_type", "qwen3"}, {"mine", 1}};
        app.folder.writeJson("drafter/config.json", changed);
        app.find<QPushButton>(u"confirmExport"_s)->click();
        QTRY_VERIFY(app.textOf(u"outcome"_s).contains(u"has changed since"));
        QCOMPARE(Json::parse(app.folder.read("drafter/config.json")), changed);
    }

    void evidenceIsNoStepToUndoAndLapsesWhenTheWeightsChange()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app, "w.safetensors")));
        const Json weights = app.document().analysis().circumstancesOf({})["weights"];
        app.document().recordEvidence(
            {{.probe = "hashes", .dependsOn = {{"weights", weights}}, .identifiedAs = "z-lab/Qwen3.6-27B-DFlash"}});
        QCOMPARE(app.field("layer_types"), u"4 sliding, 1 full matched");
        QCOMPARE(app.document().undoStack().count(), 0);

        QSignalSpy reloads(&app.document(), &Document::opened);
        WindowFixture::press(Qt::Key_F5);
        QVERIFY(reloads.wait(60'000));
        QCOMPARE(app.field("layer_types"), u"4 sliding, 1 full matched");
        const std::string path = app.folder.path("drafter/w.safetensors");
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(1));
        WindowFixture::press(Qt::Key_F5);
        QTRY_COMPARE_WITH_TIMEOUT(app.field("layer_types"), u"4 sliding, 1 full guess", 60'000);
    }

    void reloadingKeepsAnIgnoredConfigIgnored()
    {
        WindowFixture app;
        app.folder.writeJson("drafter/config.json", {{"block_size", 5}});
        QVERIFY(app.open(writeDrafter(app, "w.safetensors")));
        QCOMPARE(app.field("block_size"), u"5 config");
        app.find<QAction>(u"ignoreConfig"_s)->trigger();
        QSignalSpy reloads(&app.document(), &Document::opened);
        WindowFixture::press(Qt::Key_F5);
        QVERIFY(reloads.wait(60'000));
        QVERIFY(!app.document().context().config());
    }

    void bundleFeedsTheLaunchCommand()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app)));
        QVERIFY(app.beginExport(app.folder.path("served"), true));
        QVERIFY(app.confirmExport());
        QCOMPARE(runCli({"check", app.folder.path("served"), "--strict"}).status, 0);
        choose(app.find<QComboBox>(u"engine"_s), u"SGLang"_s);
        WindowFixture::press(Qt::Key_4, Qt::ControlModifier);
        QVERIFY(
            app.textOf(u"launch"_s).contains(shown(app.folder.path("served") + " --speculative-num-draft-tokens 16")));
    }

    void findingOffersTheOtherSetOfWeights()
    {
        WindowFixture app;
        app.folder.writeWeights("m/model.safetensors", {{"a", {1}}});
        app.folder.writeWeights("m/other.safetensors", dflashTensors());
        QVERIFY(app.open(app.folder.path("m")));
        QVERIFY(!app.find(u"exportButton"_s)->isVisible());
        QVERIFY(app.clickLink(u"findings"_s, u"Open other"_s));
        QTRY_VERIFY_WITH_TIMEOUT(app.find(u"exportButton"_s)->isVisible(), 60'000);
    }

    void editsAreNotLostWithoutAsking()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app)));
        app.typeInto(u"block_size"_s, u"8"_s);
        QVERIFY(!app.window.close());
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(app.timesAskedAboutEdits, 2);

        // Nor when the next file turns out to be unreadable.
        app.nextAnswer = Prompts::Unsaved::Discard;
        QVERIFY(!app.open(app.folder.write("page.safetensors", "<html>Sign in</html>")));
        QVERIFY(app.find<MessageBar>(u"messages"_s)->text().contains(u"web page"));
        QCOMPARE(app.field("block_size"), u"8 edited");

        app.nextAnswer = Prompts::Unsaved::Export;
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(app.beginExport(app.folder.path("out.json")));
        QVERIFY(app.confirmExport());
        QVERIFY(!app.document().isOpen());
        QCOMPARE(Json::parse(app.folder.read("out.json"))["block_size"], 8);
    }

    void changedFileOffersAReloadThatKeepsEdits()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app)));
        app.typeInto(u"block_size"_s, u"8"_s);
        app.folder.writeJson("drafter/config.json", {{"rope_theta", 5}});
        QTRY_VERIFY(app.find(u"offer"_s)->isVisible());
        QTest::mouseClick(app.find(u"offer"_s), Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(app.field("rope_theta"), u"5 config", 60'000);
        QCOMPARE(app.field("block_size"), u"8 edited");
        QVERIFY(app.window.isWindowModified());
    }

    void welcomePageOpensTheExampleDropsAndRecentFiles()
    {
        WindowFixture app;
        QTest::mouseClick(app.find(u"openExampleButton"_s), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(app.document().isOpen(), 60'000);
        QCOMPARE(app.textOf(u"summary"_s),
                 u"DFlash drafter · 5 layers · 58 tensors · 1.73 B parameters · BF16 · 3.22 GiB");

        const std::string path = writeDrafter(app);
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
        // Newer Qt deprecates the QPoint that older Qt needs.
        using Point = std::conditional_t<QT_VERSION >= QT_VERSION_CHECK(6, 12, 0), QPointF, QPoint>;
        QDragEnterEvent enter(Point(), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&app.window, &enter);
        QCoreApplication::sendEvent(&app.window, &drop);
        QTRY_COMPARE_WITH_TIMEOUT(app.document().path(), path, 60'000);

        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        auto* recent = app.find<QListWidget>(u"recent"_s);
        QCOMPARE(recent->count(), 1);
        recent->setFocus();
        recent->setCurrentRow(0);
        WindowFixture::press(Qt::Key_Return);
        QTRY_COMPARE_WITH_TIMEOUT(app.document().path(), path, 60'000);
    }
};

const Suite<MainJobTest> kMainJobSuite;

} // namespace sw::test

#include "mainjobtest.moc"
