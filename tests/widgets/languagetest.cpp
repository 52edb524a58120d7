#include "tests/widgets/windowfixture.h"
#include "widgets/common/messagebar.h"

#include <QAction>
#include <QDialog>
#include <QFile>
#include <QLibraryInfo>
#include <QLocale>
#include <QMenuBar>
#include <QProcess>
#include <QRegularExpression>
#include <QSet>
#include <QSpinBox>
#include <QTextEdit>

#include <clocale>

namespace sw::test {

/// Sees each string that is asked for, and notes those that the Chinese catalogue lacks.
class CatalogueWitness final : public QTranslator {
public:
    CatalogueWitness()
    {
        if (!m_catalogue.load(u":/i18n/shapewright_zh_CN.qm"_s))
            qFatal("The catalogue is not compiled in");
        QCoreApplication::installTranslator(this);
    }

    bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* source, const char* comment, int count) const override
    {
        const bool isQts = context[0] == 'Q' || std::string_view(context) == "MAC_APPLICATION_MENU";
        if (!isQts && source[0] != '\0') {
            const bool isKnown = !m_catalogue.translate(context, source, comment, count).isEmpty();
            (isKnown ? found : lacking).insert(QString::fromUtf8(context) + u": "_s + QString::fromUtf8(source));
        }
        return {};
    }

    mutable QSet<QString> found;
    mutable QSet<QString> lacking;

private:
    QTranslator m_catalogue;
};

class LanguageTest : public QObject {
    Q_OBJECT

    static QString firstMenu(const MainWindow& window) { return window.menuBar()->actions().front()->text(); }

    static QString firstMenuAtNextStart(const WindowFixture& app)
    {
        return firstMenu(MainWindow(app.folder.at("settings")));
    }

    static Listing languageModel()
    {
        Listing tensors = {{"model.embed_tokens.weight", {256, 64}}, {"model.norm.weight", {64}}};
        for (const std::string layer : {"model.layers.0.", "model.layers.1."})
            tensors = with(tensors, {{layer + "input_layernorm.weight", {64}},
                                     {layer + "post_attention_layernorm.weight", {64}},
                                     {layer + "self_attn.q_proj.weight", {128, 64}},
                                     {layer + "self_attn.k_proj.weight", {32, 64}},
                                     {layer + "self_attn.v_proj.weight", {32, 64}},
                                     {layer + "self_attn.o_proj.weight", {64, 128}},
                                     {layer + "mlp.gate_proj.weight", {160, 64}},
                                     {layer + "mlp.up_proj.weight", {160, 64}},
                                     {layer + "mlp.down_proj.weight", {64, 160}}});
        return tensors;
    }

    /// Every family of drafter, other kinds of model, wrong configs and damaged files.
    static std::vector<std::string> writeManyKinds(const TempFolder& folder)
    {
        const std::vector<Listing> kinds = {
            dflashTensors(kQwen27bDrafter),
            dflash2Tensors(),
            dsparkTensors(),
            dominoTensors(),
            eagle3Tensors(),
            without(dflashTensors(), "layers.1.mlp.up_proj"),
            with(dflashTensors(), {{"norm.weight", {}}, {"stray.weight", {3}}}),
            languageModel(),
            with(languageModel(), {{"model.layers.0.mlp.up_proj.weight", {160, 64}, "F8_E4M3"},
                                   {"model.layers.0.mlp.up_proj.weight_scale", {}, "F32"}}),
            {{"base_model.model.layers.0.self_attn.q_proj.lora_A.weight", {8, 64}}},
            {{"table", {5, 7}}},
        };
        Json wrong = tinyDrafterConfig();
        wrong.update({{"head_dim", 8}, {"vocab_size", "many"}, {"rope_scaling", {{"factor", 4}}}});
        std::vector<std::string> paths = {"example:", folder.path("absent"),
                                          folder.write("page/w.safetensors", "<html>"),
                                          folder.write("cut/w.safetensors", framed("{\"a\":"))};
        for (const Listing& tensors : kinds) {
            const std::string name = std::to_string(paths.size());
            paths.push_back(folder.writeWeights(name + "/model.safetensors", tensors));
            paths.push_back(folder.writeWeights(name + "-wrong/model.safetensors", tensors));
            folder.write(name + "-wrong/config.json", "// mine\n" + wrong.dump());
        }
        return paths;
    }

    /// What the window shows now, and what it would show for each field and tensor.
    static QStringList allWords(WindowFixture& app)
    {
        QStringList words;
        for (const QWidget* widget : app.window.findChildren<QWidget*>()) {
            words << widget->toolTip() << widget->accessibleName() << widget->property("text").toString();
            if (const auto* view = qobject_cast<const QTextEdit*>(widget))
                words << view->toPlainText();
        }
        if (!app.document().isOpen())
            return words;
        const Resolution& resolution = app.document().resolution();
        for (const Field& field : resolution.fields) {
            for (const Text& text : {field.spec->label, field.spec->risk, field.spec->whenAbsent, field.remark,
                                     field.beforeEdit.evidence, field.withoutConfig.evidence})
                words << translated(text);
        }
        const Analysis& analysis = app.document().analysis();
        for (const Tensor& tensor : analysis.checkpoint.tensors)
            words << translated(analysis.model->explain(std::string(tensor.name), resolution));
        return words;
    }

    /// The exported file, the preview and the launch command after typing numbers, without the folder's name.
    static std::string doTheMainJob()
    {
        WindowFixture app;
        Json config = Json::parse(runCli({"export", "example:"}).out);
        config["mine"] = 1234.5;
        app.folder.writeJson("config.json", config);
        if (!app.open(app.folder.writeWeights("model.safetensors", dflashTensors(kQwen27bDrafter))))
            return "not opened";
        app.typeInto(u"block_size"_s, u"12"_s);
        app.typeInto(u"rope_theta"_s, u"1500000.25"_s);
        app.typeInto(u"rms_norm_eps"_s, u"2.5e-5"_s);
        app.typeInto(u"target_layer_ids"_s, u"3,17,33,47,60"_s);
        if (!app.beginExport(app.folder.path("config.json")) || !app.confirmExport())
            return "not exported";
        QStringList commands = {app.textOf(u"launch"_s)};
        commands.replaceInStrings(QString::fromStdString(app.folder.at().path()), u"FOLDER"_s);
        return app.folder.read("config.json") +
               (app.textOf(u"rope_theta"_s) + u'\n' + commands.join(u'\n')).toStdString();
    }

private slots:
    void cleanup()
    {
        QLocale::setDefault(QLocale(QLocale::English));
        std::setlocale(LC_ALL, "C.UTF-8");
    }

    void theFirstAvailableLanguageWins_data()
    {
        QTest::addColumn<QString>("expected");
        for (const char* names : {"zh-CN", "zh-SG", "zh-Hans", "zh-Hans-HK", "zh", "de-DE,zh-CN,en", "zh-TW,zh,zh-CN"})
            QTest::newRow(names) << u"zh_CN"_s;
        for (const char* names : {"en-GB,zh-CN", "de-DE", "C", "zh-TW", "zh-Hant-TW,zh-TW,zh-Hant,zh", "zh-HK,en"})
            QTest::newRow(names) << u"en"_s;
    }

    void theFirstAvailableLanguageWins()
    {
        QFETCH(const QString, expected);
        QCOMPARE(Language::bestFor(QString::fromUtf8(QTest::currentDataTag()).split(u',')), expected);
    }

    void followsTheEnvironment_data()
    {
        QTest::addColumn<QString>("expected");
        for (const char* variables : {"LANG=zh_CN.UTF-8", "LANG=en_US.UTF-8 LC_MESSAGES=zh_SG.UTF-8",
                                      "LANG=en_US.UTF-8 LC_ALL=zh_CN.UTF-8", "LANG=en_US.UTF-8 LANGUAGE=fr:zh_CN:en"})
            QTest::newRow(variables) << u"文件(&F)"_s;
        for (const char* variables : {"LANG=C", "LANG=zh_TW.UTF-8", "LANG=zh_CN.UTF-8 LANGUAGE=en_US:zh_CN",
                                      "LANG=en_US.UTF-8 LC_NUMERIC=zh_CN.UTF-8"})
            QTest::newRow(variables) << u"&File"_s;
    }

    /// Qt reads the environment once, so each row runs again in a process of its own.
    void followsTheEnvironment()
    {
        QFETCH(const QString, expected);
        if (qEnvironmentVariableIsSet("SHAPEWRIGHT_TEST_CHILD")) {
            QLocale::setDefault(QLocale::system());
            QCOMPARE(firstMenu(WindowFixture().window), expected);
            return;
        }
        const QString row = QString::fromUtf8(QTest::currentDataTag());
        QStringList arguments = u"-u LANGUAGE -u LC_ALL -u LC_MESSAGES SHAPEWRIGHT_TEST_CHILD=1"_s.split(u' ');
        arguments << row.split(u' ') << QCoreApplication::applicationFilePath() << u"languagetest"_s
                  << u"followsTheEnvironment:"_s + row;
        QProcess child;
        child.start(u"env"_s, arguments);
        QVERIFY(child.waitForFinished(-1));
        const QByteArray output = child.readAllStandardOutput();
        QVERIFY2(output.contains("3 passed, 0 failed"), output.constData());
    }

    void aChoiceAppliesAtTheNextStartAndKeepsTheEdits()
    {
        WindowFixture app;
        QVERIFY(app.open("example:"));
        app.typeInto(u"block_size"_s, u"12"_s);
        QVERIFY(app.find<QAction>(u"language-system"_s)->isChecked());
        QCOMPARE(app.find<QAction>(u"language-zh_CN"_s)->text(), u"简体中文");

        app.find<QAction>(u"language-zh_CN"_s)->trigger();
        QVERIFY(app.find<MessageBar>(u"messages"_s)->text().contains(u"下次启动"));
        QCOMPARE(app.field("block_size"), u"12 edited");
        QTRY_VERIFY(app.folder.read("settings/settings.ini").find("language=zh_CN") != std::string::npos);
        QCOMPARE(firstMenuAtNextStart(app), u"文件(&F)");

        QLocale::setDefault(QLocale(u"zh_CN"_s));
        app.find<QAction>(u"language-en"_s)->trigger();
        QVERIFY(!app.find(u"messages"_s)->isVisible());
        QCOMPARE(firstMenuAtNextStart(app), u"&File");
        app.find<QAction>(u"language-system"_s)->trigger();
        QCOMPARE(firstMenuAtNextStart(app), u"文件(&F)");
    }

    void olderSettingsAndAnUnknownLanguageFollowTheSystem()
    {
        QLocale::setDefault(QLocale(u"zh_CN"_s));
        for (const std::string more : {"", "language=tlh\n"}) {
            const TempFolder folder;
            folder.write("settings.ini", "[General]\nversion=1\n" + more);
            const MainWindow window(folder.at());
            QCOMPARE(firstMenu(window), u"文件(&F)");
            QVERIFY(window.findChild<QAction*>(u"language-system"_s)->isChecked());
        }
    }

    void findingsAndEvidenceAreChinese()
    {
        QLocale::setDefault(QLocale(u"zh_CN"_s));
        WindowFixture app;
        QCOMPARE(app.textOf(u"openExampleButton"_s), u"打开示例");
        Json config = Json::parse(runCli({"export", "example:"}).out);
        config["head_dim"] = 160;
        app.folder.writeJson("config.json", config);
        QVERIFY(app.open(app.folder.writeWeights("model.safetensors", dflashTensors(kQwen27bDrafter))));
        QCOMPARE(app.textOf(u"faults"_s), u"1 个错误");
        QVERIFY(app.selectFinding(u"head_dim"_s));
        QVERIFY(app.textOf(u"findingDetails"_s).contains(u"head_dim 为 160。它必须是 128。"));
        QVERIFY(app.clickLink(u"findingDetails"_s, u"定位字段"_s));
        QVERIFY(app.textOf(u"why"_s).contains(u"已证实"));
        QVERIFY(app.textOf(u"why"_s).contains(u"q_norm.weight：头维度 128。"));
        app.click(u"head_dim-fix"_s);
        QCOMPARE(app.textOf(u"faults"_s), u"没有错误或警告");

        QCOMPARE(translated(say("Say which one this is, if any.")), u"如果这是其中之一，请指明是哪一个。");
        QCOMPARE(translated(say("%1 does not exist.", "模型。 一")), u"模型。 一不存在。");
        if (QFile::exists(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + u"/qtbase_zh_CN.qm"_s))
            QCOMPARE(QCoreApplication::translate("QPlatformTheme", "Cancel"), u"取消");
    }

    void nothingShownEscapesTheCatalogue()
    {
        QLocale::setDefault(QLocale(u"zh_CN"_s));
        WindowFixture app;
        const CatalogueWitness witness;
        app.nextAnswer = Prompts::Unsaved::Discard;
        // Other programs are quoted in their own words.
        const QRegularExpression english(u"(“[^”]*”|syntax error[^。]*)(*SKIP)(*F)|"
                                         "(?<![\\w./-])(the|is|are|and|with|of|has|no|not|scalar)(?![\\w./-])"_s,
                                         QRegularExpression::CaseInsensitiveOption);
        for (const std::string& path : writeManyKinds(app.folder)) {
            app.open(path);
            for (const char* command :
                 {"showPage0", "showPage1", "showPage2", "showPage3", "showPage4", "showPage5", "showPage6", "export"})
                app.find<QAction>(QString::fromUtf8(command))->trigger();
            QCOMPARE(allWords(app).filter(english).join(u'\n'), QString());
            for (QDialog* dialog : app.window.findChildren<QDialog*>())
                dialog->reject();
            app.window.activateWindow();
            QTRY_VERIFY(!app.window.findChild<QDialog*>() && app.window.isActiveWindow());
            WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        }
        QCOMPARE(witness.lacking.values(), QStringList());
        QCOMPARE_GT(witness.found.size(), 400);
    }

    void exportsIgnoreTheLocale_data()
    {
        QTest::addColumn<QString>("decimalMark");
        QTest::newRow("zh_CN") << QString();
        QTest::newRow("ar_EG") << QString();
        QTest::newRow("de_DE") << u","_s;
        QTest::newRow("ps_AF") << u"\u066B"_s;
    }

    void exportsIgnoreTheLocale()
    {
        static const std::string expected = doTheMainJob();
        for (const char* part :
             {"\"mine\": 1234.5", "\"rope_theta\": 1500000.25", "2.5e-05", "FOLDER", "\"block_size\": 12"})
            QVERIFY2(expected.find(part) != std::string::npos, (part + (" is not in " + expected)).c_str());

        QFETCH(const QString, decimalMark);
        const QString name = QString::fromUtf8(QTest::currentDataTag());
        const TempFolder locales;
        if (!decimalMark.isEmpty()) {
            // The C library's locale, as QApplication adopts it. Few machines have this one ready.
            const QString made = QString::fromStdString(locales.path()) + u'/' + name;
            if (QProcess::execute(u"localedef"_s, {u"-f"_s, u"UTF-8"_s, u"-i"_s, name, made}) != 0)
                QSKIP("This needs localedef and the sources of the locales.");
            qputenv("LOCPATH", locales.path().c_str());
            QVERIFY(std::setlocale(LC_ALL, QTest::currentDataTag()));
            qunsetenv("LOCPATH");
            QCOMPARE(QString::fromUtf8(std::localeconv()->decimal_point), decimalMark);
        }
        QLocale::setDefault(QLocale(name));
        QCOMPARE(doTheMainJob(), expected);

        WindowFixture app;
        QVERIFY(app.open("example:"));
        WindowFixture::turnTo(Page::Overview);
        QTRY_VERIFY(app.find(u"context"_s)->isVisible());
        app.typeInto(u"context"_s, u"8192\r"_s);
        QCOMPARE(app.find<QSpinBox>(u"context"_s)->value(), 8192);
    }
};

const Suite<LanguageTest> kLanguageSuite;

} // namespace sw::test

#include "languagetest.moc"
