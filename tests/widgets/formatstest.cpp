#include "tests/support/gguffiles.h"
#include "tests/support/hubserver.h"
#include "tests/support/torchfiles.h"
#include "tests/widgets/windowfixture.h"

#include <QAction>
#include <QApplication>

namespace sw::test {

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void aModelOpensFromTheHubByItsName()
    {
        WindowFixture app;
        HubServer hub;
        hub.files["pytorch_model.bin"] = torchFile(dflashTensors());
        const std::array<ScopedVariable, 5> environment = {{{"HF_ENDPOINT", hub.url()},
                                                            {"HF_HOME", app.folder.path("home")},
                                                            {"HF_TOKEN", ""},
                                                            {"HF_HUB_OFFLINE", "0"},
                                                            {"no_proxy", "*"}}};

        app.find<QAction>(u"openHub"_s)->trigger();
        QTRY_COMPARE(QApplication::activeWindow(), app.find(u"hubDialog"_s));
        app.typeInto(u"hubAddress"_s, u"model"_s);
        QVERIFY(!app.find(u"openFromHub"_s)->isEnabled());
        QVERIFY(app.textOf(u"hubMeaning"_s).contains(u"owner/name"));
        app.typeInto(u"hubAddress"_s, u"acme/model"_s);
        WindowFixture::press(Qt::Key_Return);

        QTRY_VERIFY_WITH_TIMEOUT(app.document().isOpen(), 60'000);
        QCOMPARE(app.document().analysis().checkpoint.tensors.size(), dflashTensors().size());
        QVERIFY(app.document().analysis().checkpoint.folder.traits().isHub);
    }

    void aBundleOfAPyTorchFileSaysThatItConverts()
    {
        WindowFixture app;
        QVERIFY(app.open(app.folder.write("drafter/pytorch_model.bin", torchFile(dflashTensors()))));
        app.typeInto(u"rope_theta"_s, u"10000"_s);
        app.typeInto(u"vocab_size"_s, u"256"_s);
        app.typeInto(u"num_target_layers"_s, u"12"_s);
        app.typeInto(u"mask_token_id"_s, u"200"_s);
        QVERIFY(app.beginExport(app.folder.path("out"), true));
        QVERIFY(app.textOf(u"outcome"_s).contains(u"written anew as safetensors"));
        QVERIFY(app.confirmExport());
        QCOMPARE(runCli({"diff", app.folder.path("out/model.safetensors"), app.folder.path("drafter"), "--no-config"})
                     .status,
                 0);
    }

    void aGgufDrafterIsLaunchedWithLlamaCpp()
    {
        WindowFixture app;
        QVERIFY(
            app.open(app.folder.write("drafter.gguf", ggufFile(ggufDrafterKeys(), underGgufNames(dflashTensors())))));
        WindowFixture::turnTo(Page::Launch);
        QTRY_VERIFY(app.textOf(u"launch"_s).contains(u"llama-server"));
        QVERIFY(app.textOf(u"launch"_s).contains(QString::fromStdString(app.folder.path("drafter.gguf"))));
    }
};

const Suite<FormatsTest> kFormatsSuite;

} // namespace sw::test

#include "formatstest.moc"
