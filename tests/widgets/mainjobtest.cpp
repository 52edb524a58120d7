#include "core/base/strings.h"
#include "core/evidence/probe.h"
#include "tests/widgets/windowfixture.h"
#include "widgets/common/messagebar.h"
#include "widgets/config/layerstrip.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFileInfo>
#include <QListWidget>
#include <QMimeData>
#include <QProcess>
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

private slots:
    void openEditUndoRedoExport()
    {
        WindowFixture app;
        const std::string path = writeDrafter(app);
        QVERIFY(app.open(path));
        QVERIFY(app.window.windowTitle().startsWith(u"dflash-q36-27b.safetensors"));
        QCOMPARE(app.textOf(u"block_size-inferred"_s), u"16 matched");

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
        app.click(u"showConfigButton"_s);
        QCOMPARE(app.textOf(u"preview"_s).toStdString(), expected);
        app.find(u"preview"_s)->window()->close();
        QTRY_VERIFY(!app.window.findChild<QDialog*>());
        app.window.activateWindow();
        QTRY_VERIFY(app.window.isActiveWindow());
        QVERIFY(app.findings().contains(u"note|block_size|12|16|"));
        QVERIFY(app.beginExport(app.folder.path("drafter/config.json")));
        QVERIFY(app.textOf(u"guesses"_s).contains(u"block_size is 12 (edited), and the published value is 16"));
        QVERIFY(app.confirmExport());
        QCOMPARE(app.folder.read("drafter/config.json"), expected);
        QVERIFY(!app.window.isWindowModified());
        QVERIFY(!app.findings().contains(u"no config.json"));
    }

    void typingATargetIsOneStepAndNoEdit()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app, "w.safetensors")));
        QApplication::setKeyboardInputInterval(60'000); // On a slow machine each letter would start a new search.
        WindowFixture::press(Qt::Key_G, Qt::AltModifier);
        QTest::keyClicks(QApplication::focusWidget(), u"3"_s);
        QTest::keyClicks(app.find<QComboBox>(u"target"_s)->view(), u".6-27B\r"_s);
        QCOMPARE(app.document().choices().target->name, "Qwen/Qwen3.6-27B");
        QCOMPARE(app.document().undoStack().count(), 1);
        QVERIFY(!app.window.isWindowModified());
    }

    void aRowStaysInPlaceWhenItIsSettledAndAMessageMovesNothing()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app, "w.safetensors")));
        const auto places = [&] {
            QCoreApplication::processEvents();
            QList<QPoint> corners;
            for (const QString& name : {u"mask_token_id"_s, u"block_size"_s, u"hidden_size-row"_s, u"tensorTree"_s})
                corners.append(app.find(name)->mapTo(&app.window, QPoint()));
            return corners;
        };
        const QList<QPoint> before = places();
        app.click(u"mask_token_id-confirm"_s);
        QCOMPARE(app.field("mask_token_id"), u"248070 edited");
        QTest::mouseDClick(app.find(u"block_size-inferred"_s), Qt::LeftButton);
        QTest::keyClicks(QApplication::focusWidget(), u"12"_s);
        QCOMPARE(app.field("block_size"), u"12 edited");
        app.click(u"copyQuestionsButton"_s);
        QVERIFY(app.find(u"messages"_s)->isVisible());
        QCOMPARE(places(), before);

        const QString questions = QApplication::clipboard()->text();
        QVERIFY(questions.contains(u"1. Which target model") && questions.contains(u"What was target_layer_ids?"));
        QVERIFY(!questions.contains(u"What was block_size?"));
    }

    void aSharedFolderIsExportedAsAFolderOfItsOwn()
    {
        WindowFixture app;
        app.folder.writeWeights("drafter/other.safetensors", {{"a", {1}}});
        QVERIFY(app.open(writeDrafter(app)));
        WindowFixture::press(Qt::Key_S, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(app.find(u"confirmExport"_s)->isEnabled(), 60'000);
        QVERIFY(app.confirmExport());
        QVERIFY(app.textOf(u"launch"_s).contains(shown(app.folder.path("drafter/dflash-q36-27b-bundle"))));
        QVERIFY(app.folder.at("drafter/config.json").kind({}) == FileKind::Missing);
    }

    void theLaunchPageFitsTheCommandToTheServer()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app)));
        app.typeInto(u"block_size"_s, u"8"_s);
        WindowFixture::turnTo(Page::Launch);
        app.choose(u"tensorParallel"_s, u"4"_s);
        app.typeInto(u"serverDrafter"_s, u"/srv/d"_s);
        app.typeInto(u"serverTarget"_s, u"/srv/t"_s);
        app.nextPath = QString::fromStdString(app.folder.path("serve.sh"));
        app.click(u"saveScript"_s);
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(app.nextPath).isExecutable(), 60'000);
        for (const char* part :
             {"vllm serve /srv/t", R"("model":"/srv/d","num_speculative_tokens":7)", "--tensor-parallel-size 4"})
            QVERIFY2(contains(app.folder.read("serve.sh"), part), part);

        app.click(u"copyCliButton"_s);
        QStringList words = QProcess::splitCommand(QApplication::clipboard()->text());
        QCOMPARE(words.takeFirst(), u"shapewright-cli");
        std::vector<std::string> arguments;
        std::ranges::transform(words, std::back_inserter(arguments), &QString::toStdString);
        QCOMPARE(runCli(arguments).out, configText(app.document().snapshot().source()).value());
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
        QVERIFY(app.textOf(u"target_layer_ids-fault"_s).contains(u"use 1,16,31,46,63"));
        WindowFixture::press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(app.textOf(u"guesses"_s).startsWith(u"Nothing can be exported"));
        QVERIFY(!app.find(u"confirmExport"_s)->isEnabled());
    }

    void guessesComeFirstAndACandidateSettlesThem()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app, "w.safetensors")));
        QVERIFY(app.beginExport(app.folder.path("out.json")));
        QVERIFY(app.textOf(u"guesses"_s).contains(u"4 sliding, 1 full"));
        QVERIFY(!app.textOf(u"guesses"_s).contains(u"--as"));
        app.find<QDialog>(u"exportDialog"_s)->reject();
        app.choose(u"candidates"_s, u"Qwen3.5-27B"_s);
        QCOMPARE(app.field("layer_types"), u"5 full matched");
        app.choose(u"target"_s, u"Qwen/Qwen3.5-27B"_s);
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
        QVERIFY(app.selectFinding(u"error|head_dim|160|128|"_s));
        QVERIFY(app.clickLink(u"findingDetails"_s, u"Fix"_s));
        QVERIFY(app.findings().contains(u"fixed|head_dim|160|128|Fixed in the next export."));
        QCOMPARE(app.textOf(u"faults"_s), u"No errors or warnings");
        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.textOf(u"faults"_s), u"1 error");

        QVERIFY(app.beginExport(app.folder.path("drafter")));
        QCOMPARE(app.textOf(u"confirmExport"_s), u"&Replace");
        QVERIFY(app.textOf(u"outcome"_s).contains(u"160 → 128"));
        QVERIFY(app.confirmExport());
        config["head_dim"] = 128;
        QCOMPARE(Json::parse(app.folder.read("drafter/config.json")), config);
        QCOMPARE(app.textOf(u"faults"_s), u"No errors or warnings");
        QCOMPARE(Json::parse(app.folder.read("drafter/config.json.bak"))["head_dim"], 160);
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
        QVERIFY(app.textOf(u"verdict"_s).startsWith(u"Broken"));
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
        app.choose(u"engine"_s, u"SGLang"_s);
        QVERIFY(
            app.textOf(u"launch"_s).contains(u"--speculative-draft-model-path "_s + shown(app.folder.path("served"))));
        QVERIFY(!app.findings().contains(u"no config.json"));
        QCOMPARE(Preferences(QString::fromStdString((app.settings / "settings.ini").path()))
                     .recentPaths()
                     .front()
                     .toStdString(),
                 app.folder.path("served"));
    }

    void findingOffersTheOtherSetOfWeights()
    {
        WindowFixture app;
        app.folder.writeWeights("m/model.safetensors", {{"a", {1}}});
        app.folder.writeWeights("m/other.safetensors", dflashTensors());
        QVERIFY(app.open(app.folder.path("m")));
        QVERIFY(!app.find<QAction>(u"export"_s)->isEnabled());
        QVERIFY(app.selectFinding(u"Open other"_s));
        WindowFixture::press(Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(app.find<QAction>(u"export"_s)->isEnabled(), 60'000);
    }

    void editsAreNotLostWithoutAsking()
    {
        WindowFixture app;
        QVERIFY(app.open(writeDrafter(app)));
        app.typeInto(u"block_size"_s, u"8"_s);
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(app.timesAskedAboutEdits, 1);

        // Nor when the next file turns out to be unreadable.

        QVERIFY(!app.open(app.folder.write("page.safetensors", "<html>Sign in</html>")));
        QVERIFY(app.find<MessageBar>(u"messages"_s)->text().contains(u"web page"));
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(app.field("block_size"), u"8 edited");

        app.nextAnswer = Prompts::Unsaved::Export;
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(app.beginExport(app.folder.path("out.json")));
        QVERIFY(app.confirmExport());
        QTRY_VERIFY(!app.document().isOpen());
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
        QCOMPARE(app.textOf(u"summary"_s), u"5 layers · 58 tensors · 1.73 B parameters · BF16 · 3.22 GiB");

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
        WindowFixture::press(Qt::Key_T, Qt::ControlModifier);
        auto* recent = app.find<QListWidget>(u"recent"_s);
        QCOMPARE(recent->count(), 1);
        QTest::mouseClick(recent->viewport(), Qt::LeftButton, {}, recent->visualItemRect(recent->item(0)).center());
        QTRY_COMPARE_WITH_TIMEOUT(app.document().path(), path, 60'000);
    }
};

const Suite<MainJobTest> kMainJobSuite;

} // namespace sw::test

#include "mainjobtest.moc"
