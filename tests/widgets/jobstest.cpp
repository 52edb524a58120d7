#include "core/base/strings.h"
#include "tests/support/workingdrafter.h"
#include "tests/widgets/windowfixture.h"
#include "widgets/common/messagebar.h"
#include "widgets/measure/tapmap.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QSpinBox>
#include <QTabBar>

#include <filesystem>

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 200'000)

namespace sw::test {

/// The jobs that the window is for, each from its start to its end.
class JobsTest : public QObject {
    Q_OBJECT

    static std::string writeKnownDrafter(const WindowFixture& app)
    {
        return app.folder.writeWeights("known/dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter));
    }

    static void openWithRecording(WindowFixture& app)
    {
        QVERIFY(app.open(app.folder.writeWeights("epoch_3/model.safetensors", WorkingDrafter().weights())));
        WindowFixture::turnTo(Page::Measure);
        app.nextPath = QString::fromStdString(app.folder.write("r.safetensors", WorkingDrafter().recording()));
        app.click(u"openRecording"_s);
        EVENTUALLY(app.textOf(u"nextStep"_s) == u"Search for Them");
    }

    static std::string memoryFileOf(const WindowFixture& app)
    {
        return "settings/checkpoints/" + (app.settings / "checkpoints").list({})->front().name;
    }

private slots:
    void aLoneKnownFileGivesALaunchCommandInThreeKeys()
    {
        WindowFixture app;
        QVERIFY(app.open(writeKnownDrafter(app)));
        QCOMPARE(app.textOf(u"verdict"_s), u"Ready to export.");

        WindowFixture::press(Qt::Key_Return);
        EVENTUALLY(qobject_cast<QDialog*>(QApplication::activeWindow()) && app.find(u"confirmExport"_s)->isEnabled());
        WindowFixture::press(Qt::Key_Return);
        EVENTUALLY(!app.window.findChild<QDialog*>());
        app.window.activateWindow();
        EVENTUALLY(QApplication::activeWindow() == &app.window);
        WindowFixture::press(Qt::Key_Return);

        const QString command = QApplication::clipboard()->text();
        QVERIFY2(command.contains(u"vllm serve Qwen/Qwen3.6-27B") && command.contains(shown(app.folder.path("known"))),
                 qPrintable(command));
        QCOMPARE(app.textOf(u"verdict"_s), u"Ready.");
        QCOMPARE(runCli({"check", app.folder.path("known"), "--strict"}).status, 0);
    }

    void aPrivateDrafterIsMeasuredUntilItIsReady()
    {
        WindowFixture app;
        openWithRecording(app);
        QVERIFY(app.textOf(u"verdict"_s).endsWith(u"values need you."));
        app.click(u"nextStep"_s);

        // The search goes on while the user works in another tab, and is not lost without asking.
        app.stopsJobs = false;
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        Measurements& measurements = app.window.currentTab().measurements();
        QVERIFY(app.open("example:"));
        EVENTUALLY(measurements.hasOffer());
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(app.textOf(u"tokensPerStep"_s), u"10.00");
        QCOMPARE(app.textOf(u"target_layer_ids-found"_s), u"3, 8 measured");

        const QString guessed = app.field("target_layer_ids");
        app.click(u"nextStep"_s);
        QCOMPARE(app.field("target_layer_ids"), u"3, 8 measured");
        QCOMPARE(app.field("mask_token_id"), u"67 measured");
        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.field("target_layer_ids"), guessed);
        QVERIFY(!app.document().choices().measured);
        WindowFixture::press(Qt::Key_Y, Qt::ControlModifier);

        // Moving a tap is measured in the background.
        auto* map = app.find<TapMap>(u"tapMap"_s);
        QTest::mouseClick(map, Qt::LeftButton, {}, map->cellRect(1, 5).center().toPoint());
        QCOMPARE(app.field("target_layer_ids"), u"3, 5 edited");
        QCOMPARE(app.textOf(u"tokensPerStep"_s), u"…");
        EVENTUALLY(measurements.current());
        QCOMPARE_LT(app.textOf(u"tokensPerStep"_s).toDouble(), 5);
        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier);
        app.find<QSpinBox>(u"tryBlock"_s)->setValue(8);
        EVENTUALLY(app.textOf(u"liveTokens"_s) == u"8.00 tokens a step");

        for (const std::string& key : std::vector(app.document().resolution().needs)) {
            app.click(u"nextStep"_s);
            app.click(shown(key) + u"-confirm"_s);
        }
        QCOMPARE(app.textOf(u"verdict"_s), u"Ready to export.");
        QCOMPARE(app.field("rope_theta"), u"2000 measured");

        // All of it is there on the next day, with nothing run again.
        QVERIFY(app.window.close());
        WindowFixture next(&app);
        EVENTUALLY(next.document().isOpen());
        QCOMPARE(next.field("target_layer_ids"), u"3, 8 measured");
        QCOMPARE(next.textOf(u"liveTokens"_s), u"8.00 tokens a step");
        QVERIFY(next.window.currentTab().measurements().found() && !next.window.currentTab().measurements().hasOffer());

        // Nor is it lost with the recording.
        next.nextAnswer = Prompts::Unsaved::Keep;
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        std::filesystem::rename(app.folder.path("r.safetensors"), app.folder.path("moved"));
        QVERIFY(next.open(app.folder.path("epoch_3")));
        QCOMPARE(next.field("target_layer_ids"), u"3, 8 measured");
        QVERIFY(next.beginExport(app.folder.path("epoch_3")));
        QVERIFY(next.confirmExport());
        QCOMPARE(next.textOf(u"verdict"_s), u"Ready.");
        const CliResult measured =
            runCli({"measure", app.folder.path("epoch_3"), "--recording", app.folder.path("moved"), "--json"});
        QCOMPARE(measured.json()["acceptance"]["tokens_per_step"], 8);
    }

    void valuesThatDraftNothingAreNotReady()
    {
        WindowFixture app;
        openWithRecording(app);
        for (const auto& [key, text] : {std::pair("mask_token_id", "5"),
                                        {"target_layer_ids", "0,1"},
                                        {"block_size", "8"},
                                        {"layer_types", "F,F"},
                                        {"rope_theta", "10000"}})
            app.document().setField(key, text);
        QCOMPARE(app.textOf(u"verdict"_s), u"Ready to export.");
        EVENTUALLY(app.window.currentTab().measurements().current());
        QCOMPARE(app.document().resolution().verdict, Verdict::NeedsInput);
        QVERIFY(app.findings().contains(u"no better than chance"));
    }

    void anExportedEditGivesWayToALaterCorrectionOfTheFile()
    {
        WindowFixture app;
        const std::string path = writeKnownDrafter(app);
        QVERIFY(app.open(path));
        app.typeInto(u"block_size"_s, u"8"_s);
        QVERIFY(app.beginExport(app.folder.path("known")));
        QVERIFY(app.confirmExport());
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(runCli({"export", path, "--set", "block_size=4", "-o", app.folder.path("known"), "--force"}).status,
                 0);
        QVERIFY(app.open(path));
        QCOMPARE(app.field("block_size"), u"4 config");
    }

    void aConfigThatWouldBeWrongForALookalikeGetsNoGreenVerdict()
    {
        WindowFixture app;
        const std::string path = app.folder.writeWeights("drafter/model.safetensors", dflashTensors(kQwen27bDrafter));
        app.folder.write("drafter/config.json", runCli({"export", "example:", "--set", "mask_token_id=151669"}).out);
        QVERIFY(app.open(path));
        QCOMPARE(app.textOf(u"verdict"_s), u"Ready, if its config is right.");
        QVERIFY(contains(runCli({"check", path}).out, "--as"));
        app.choose(u"candidates"_s, u"my own"_s);
        QCOMPARE(app.textOf(u"verdict"_s), u"Ready.");
    }

    void aRecorderThatCannotStartSaysWhy()
    {
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("epoch_3/model.safetensors", WorkingDrafter().weights())));
        app.folder.writeJson("target/config.json", WorkingDrafter::targetConfig());
        app.folder.writeWeights("target/model.safetensors", {{"a", {1}}});
        WindowFixture::turnTo(Page::Measure);
        app.click(u"record"_s);
        QTest::keyClicks(app.find(u"recordTarget"_s), shown(app.folder.path("target")));
        QTest::keyClicks(app.find(u"recordPython"_s), shown(app.folder.path("no-python")));
        app.click(u"startRecording"_s);
        EVENTUALLY(app.window.currentTab().measurements().problem().has_value());
        QCOMPARE(app.window.currentTab().measurements().problem()->code, Code::NoPython);
        QVERIFY(app.textOf(u"measureStatus"_s).contains(u"no-python"));
    }

    void anAuditIsMendedWithFixAll()
    {
        WindowFixture app;
        const Json right = Json::parse(runCli({"export", "example:"}).out);
        Json wrong = right;
        wrong.update({{"head_dim", 160}, {"vocab_size", 151936}, {"num_key_value_heads", 4}, {"mine", 1}});
        wrong["dflash_config"].update({{"mask_token_id", 151669}, {"target_layer_ids", {2, 17, 32, 47, 62}}});
        app.folder.writeJson("known/config.json", wrong);
        QVERIFY(app.open(writeKnownDrafter(app)));
        QCOMPARE(app.textOf(u"verdict"_s), u"Broken: 2 errors.");
        QCOMPARE(app.textOf(u"vocab_size-file"_s), u"151,936");
        app.click(u"differencesOnly"_s);
        QVERIFY(app.find(u"mask_token_id-row"_s)->isVisible() && !app.find(u"hidden_size-row"_s)->isVisible());

        app.click(u"fixAllButton"_s);
        QCOMPARE(app.textOf(u"verdict"_s), u"Ready to export.");
        QCOMPARE(app.document().undoStack().count(), 1);
        QVERIFY(app.beginExport(app.folder.path("known")));
        QVERIFY(app.confirmExport());
        Json written = Json::parse(app.folder.read("known/config.json"));
        QCOMPARE(written.erase("mine"), 1U);
        QCOMPARE(written, right);
        QCOMPARE(Json::parse(app.folder.read("known/config.json.bak")), wrong);
    }

    void twoDocumentsEachHaveTheirOwnUndoAndSelection()
    {
        WindowFixture app;
        app.folder.writeJson("target/config.json", tinyTargetConfig());
        app.folder.writeWeights("target/model.safetensors", {{"table", {5, 7}}});
        const std::string drafter = app.folder.writeWeights("drafter/model.safetensors", dflashTensors());
        QVERIFY(app.open(drafter));
        app.nextPath = QString::fromStdString(app.folder.path("target"));
        app.choose(u"target"_s, u"model folder"_s);
        EVENTUALLY(app.field("vocab_size") == u"256 target");
        app.typeInto(u"block_size"_s, u"8"_s);
        WindowFixture::turnTo(Page::Overview);
        QVERIFY(app.textOf(u"pair"_s).simplified().contains(u"vocab_size 256 256"));

        app.click(u"openTargetButton"_s);
        EVENTUALLY(app.document().isOpen());
        auto* tabs = app.find<QTabBar>(u"tabs"_s);
        QCOMPARE(tabs->tabText(0) + u'|' + tabs->tabText(1), u"drafter •|target");
        emit app.document().revealRequested({"table"});
        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier);

        // Another path to the same weights leads to their tab.
        QVERIFY(app.open(app.folder.path("drafter")));
        EVENTUALLY(tabs->count() == 2 && tabs->currentIndex() == 0);
        QCOMPARE(app.field("block_size"), u"8 edited");
        QVERIFY(!app.document().selectedTensor());
        WindowFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(app.field("block_size"), u"16 guess");
        WindowFixture::press(Qt::Key_PageDown, Qt::ControlModifier);
        QCOMPARE(app.document().selectedTensor()->name, "table");
    }

    void quittingAndCarryingOnLosesNothing()
    {
        WindowFixture app;
        QVERIFY(app.open(app.folder.writeWeights("epoch_3/model.safetensors", dflashTensors(kQwen27bDrafter))));
        app.choose(u"target"_s, u"Qwen/Qwen3.6-27B"_s);
        app.choose(u"engine"_s, u"SGLang"_s);
        app.choose(u"candidates"_s, u"my own"_s);
        app.typeInto(u"block_size"_s, u"12"_s);
        const Choices chosen = app.document().choices();
        const std::string config = configText(app.document().snapshot().source()).value();
        QVERIFY(app.open(writeKnownDrafter(app)));
        QCOMPARE(app.document().choices().engine, chosen.engine);
        QVERIFY(app.window.close());
        QCOMPARE(app.timesAskedAboutEdits, 0);

        WindowFixture next(&app);
        EVENTUALLY(next.document().isOpen());
        QCOMPARE(next.textOf(u"title"_s), u"z-lab/Qwen3.6-27B-DFlash");
        WindowFixture::press(Qt::Key_PageUp, Qt::ControlModifier);
        EVENTUALLY(next.document().isOpen());
        QCOMPARE(next.textOf(u"title"_s), u"DFlash drafter, your own");
        QCOMPARE(next.document().choices().engine, chosen.engine);
        QCOMPARE(configText(next.document().snapshot().source()).value(), config);
        QCOMPARE(next.field("target_layer_ids"), u"1, 16, 31, 46, 61 guess");
        QVERIFY(next.window.isWindowModified());

        next.nextAnswer = Prompts::Unsaved::Discard;
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(next.open(app.folder.path("epoch_3")));
        QCOMPARE(next.field("block_size"), u"16 guess");
        QCOMPARE(next.field("vocab_size"), u"248320 target");
    }

    void editsDoNotComeBackToOtherWeightsOrFromAFileThatCannotBeRead()
    {
        WindowFixture app;
        app.nextAnswer = Prompts::Unsaved::Keep;
        const std::string path = writeKnownDrafter(app);
        const auto editCloseAndReopen = [&](const std::function<void()>& meanwhile) {
            app.typeInto(u"block_size"_s, u"12"_s);
            WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
            meanwhile();
            return app.open(path) ? app.field("block_size") + u": "_s + app.find<MessageBar>(u"messages"_s)->text()
                                  : QString();
        };
        QVERIFY(app.open(path));
        QVERIFY(editCloseAndReopen([] {}).startsWith(u"12 edited: Your edits from last time"));
        QVERIFY(editCloseAndReopen([&] {
                    std::filesystem::last_write_time(path,
                                                     std::filesystem::last_write_time(path) + std::chrono::seconds(1));
                }).startsWith(u"16 matched: The weights have changed"));
        QVERIFY(editCloseAndReopen([&] {
                    app.folder.write(memoryFileOf(app), "{\"version\": 1,");
                }).endsWith(u"were not restored."));

        const std::string newer = R"({"version": 2})";
        QVERIFY(editCloseAndReopen([&] {
                    app.folder.write(memoryFileOf(app), newer);
                }).startsWith(u"16 matched: A newer Shapewright"));
        app.typeInto(u"block_size"_s, u"12"_s);
        app.nextAnswer = Prompts::Unsaved::Cancel;
        QVERIFY(!app.window.close());
        QCOMPARE(app.folder.read(memoryFileOf(app)), newer);
    }
};

const Suite<JobsTest> kJobsSuite;

} // namespace sw::test

#undef EVENTUALLY

#include "jobstest.moc"
