#include "tests/support/sshserver.h"
#include "tests/widgets/windowfixture.h"
#include "widgets/common/messagebar.h"

#include <QAbstractItemModel>
#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QTreeView>

#define WAIT_FOR(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)

namespace sw::test {

class RemoteTest : public QObject {
    Q_OBJECT

    std::optional<SshServer> m_server;
    std::optional<WindowFixture> m_app;

    const TempFolder& home() { return m_server->home; }
    std::string drafter() { return m_server->remote("drafter/dflash-q36-27b.safetensors"); }
    bool isBrowsing() { return m_app->window.findChild<QDialog*>(u"remoteBrowser"_s) != nullptr; }
    void click(const QString& name) { QTest::mouseClick(m_app->find(name), Qt::LeftButton); }

    bool browseBy(const QString& action)
    {
        m_app->find<QAction>(action)->trigger();
        return QTest::qWaitFor([this] { return QApplication::activeWindow() == m_app->find(u"remoteBrowser"_s); },
                               60'000);
    }

    void connectTo(const QString& host)
    {
        QLineEdit* editor = m_app->find<QComboBox>(u"host"_s)->lineEdit();
        editor->setFocus();
        editor->selectAll();
        QTest::keyClicks(editor, host);
        WindowFixture::press(Qt::Key_Return);
    }

    QStringList entries()
    {
        const QAbstractItemModel* model = m_app->find<QTreeView>(u"entries"_s)->model();
        QStringList names;
        for (int row = 0; row < model->rowCount(); ++row)
            names << model->index(row, 0).data().toString();
        return names;
    }

    void select(const QString& name)
    {
        auto* view = m_app->find<QTreeView>(u"entries"_s);
        const QRect cell = view->visualRect(view->model()->index(static_cast<int>(entries().indexOf(name)), 0));
        view->setFocus();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, cell.center());
    }

private slots:
    void init()
    {
        m_server.emplace();
        home().writeWeights("drafter/dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter));
        home().write(".ssh/config", "Host gpu\nInclude more\nHost *\n");
        home().write(".ssh/more", "Host locked\n");
        m_server->setVariable("HOME", home().path());
        m_app.emplace();
    }

    void cleanup()
    {
        m_app.reset();
        finishBackgroundWork();
        m_server.reset();
    }

    void browsesOpensEditsAndExports()
    {
        QVERIFY(browseBy(u"openRemote"_s));
        const QAbstractItemModelTester tester(m_app->find<QTreeView>(u"entries"_s)->model());
        const auto* hosts = m_app->find<QComboBox>(u"host"_s);
        QCOMPARE(hosts->count(), 2);
        QCOMPARE(hosts->itemText(1), u"locked");
        QCOMPARE(m_server->relay().connections.load(), 0);
        click(u"connect"_s);
        WAIT_FOR(entries() == QStringList({u"drafter"_s, u".ssh"_s}));
        select(u"drafter"_s);
        WindowFixture::press(Qt::Key_Return);
        WAIT_FOR(entries() == QStringList(u"dflash-q36-27b.safetensors"_s));
        select(u"dflash-q36-27b.safetensors"_s);
        click(u"choose"_s);
        WAIT_FOR(m_app->document().isOpen() && !isBrowsing());
        m_app->window.activateWindow();
        WAIT_FOR(QApplication::activeWindow() == &m_app->window);

        m_app->typeInto(u"block_size"_s, u"12"_s);
        QVERIFY(m_app->beginExport(m_server->remote("drafter/config.json")));
        QVERIFY(m_app->confirmExport());
        QCOMPARE(home().read("drafter/config.json"), runCli({"export", "example:", "--set", "block_size=12"}).out);
        QVERIFY(m_app->beginExport("gpu:drafter"));
        QCOMPARE(m_app->textOf(u"confirmExport"_s), u"&Export");
        QVERIFY(m_app->textOf(u"outcome"_s).contains(u"already has these values"));
        QVERIFY(m_app->confirmExport());
        QVERIFY(m_app->beginExport("gpu:bundle", true));
        QVERIFY(m_app->confirmExport());
        QVERIFY(home().at("bundle/model.safetensors").kind({}) == FileKind::File);
        QCOMPARE(m_server->relay().connections.load(), 1);
        QVERIFY(m_server->relay().bytesMoved < 1'000'000);

        m_app->find<QAction>(u"close"_s)->trigger();
        QCOMPARE(m_app->find<QListWidget>(u"recent"_s)->item(1)->text().toStdString(), drafter());
    }

    void aRestoredTabLogsInOnlyWhenAsked()
    {
        QVERIFY(m_app->open(drafter()));
        QVERIFY(m_app->window.close());
        WindowFixture next(&*m_app);
        QCoreApplication::processEvents();
        finishBackgroundWork();
        QCOMPARE(m_server->relay().connections.load(), 1);
        next.click(u"reconnect"_s);
        WAIT_FOR(next.document().isOpen());
    }

    void cutDuringAnExportKeepsTheOldConfigAndTheEdits()
    {
        home().write("out/config.json", "{}");
        QVERIFY(m_app->open(drafter()));
        m_app->typeInto(u"block_size"_s, u"12"_s);
        QVERIFY(m_app->beginExport("gpu:out"));
        const auto filesInOut = [this] { return home().at().withPath(home().path("out")).list({})->size(); };
        m_server->relay().cutWhen([filesInOut] { return filesInOut() > 1; });
        click(u"confirmExport"_s);
        WAIT_FOR(m_app->textOf(u"outcome"_s).contains(u"was lost"));
        QCOMPARE(home().read("out/config.json"), "{}");
        QVERIFY(m_app->window.isWindowModified());

        click(u"confirmExport"_s);
        WAIT_FOR(m_app->textOf(u"confirmExport"_s) == u"&Replace");
        QVERIFY(m_app->confirmExport());
        QCOMPARE(Json::parse(home().read("out/config.json"))["block_size"], 12);
        QCOMPARE(home().read("out/config.json.bak"), "{}");
        QCOMPARE(filesInOut(), 2U);
    }

    void typingADestinationLogsInToNoHost()
    {
        QVERIFY(m_app->open("example:"));
        QVERIFY(m_app->beginExport("gpu:new.json"));
        QCOMPARE(m_app->textOf(u"confirmExport"_s), u"Co&nnect");
        QCOMPARE(m_server->relay().connections.load(), 0);
        click(u"confirmExport"_s);
        WAIT_FOR(m_app->textOf(u"outcome"_s).startsWith(u"Writes gpu:/"));
        QVERIFY(m_app->confirmExport());
        QCOMPARE(home().read("new.json"), runCli({"export", "example:"}).out);
    }

    void targetIsChosenBesideTheWeightsOrOnThisComputer()
    {
        home().writeWeights("tiny/model.safetensors", dflashTensors());
        home().writeJson("tiny/target/config.json", tinyTargetConfig());
        QVERIFY(m_app->open("gpu:tiny/model.safetensors"));
        QVERIFY(browseBy(u"targetFolder"_s));
        WAIT_FOR(entries().contains(u"target"_s));
        select(u"target"_s);
        click(u"choose"_s);
        WAIT_FOR(m_app->field("vocab_size") == u"256 target" && !isBrowsing());

        m_app->nextPath = QString::fromStdString(m_app->folder.writeJson("old.json", tinyDrafterConfig()));
        QVERIFY(browseBy(u"openConfig"_s));
        click(u"local"_s);
        WAIT_FOR(m_app->document().context().config() != nullptr);
    }

    void failuresAreShownAndAWaitCanBeStopped()
    {
        QVERIFY(browseBy(u"openRemote"_s));
        const auto* messages = m_app->find<MessageBar>(u"remoteMessages"_s);
        connectTo(u"locked"_s);
        WAIT_FOR(messages->text().contains(u"refused the login"));
        connectTo(u"-v"_s);
        QVERIFY(messages->text().contains(u"is not a host name"));

        m_server->relay().isStalled = true;
        connectTo(u"gpu"_s);
        QCOMPARE(m_app->textOf(u"connect"_s), u"&Stop");
        click(u"connect"_s);
        finishBackgroundWork();
        m_server->relay().isStalled = false;

        m_app->typeInto(u"path"_s, u"~/absent"_s);
        WindowFixture::press(Qt::Key_Return);
        WAIT_FOR(messages->text().contains(u"/absent does not exist"));
        m_app->typeInto(u"path"_s, u"gpu:/"_s);
        WindowFixture::press(Qt::Key_Return);
        WAIT_FOR(m_app->textOf(u"path"_s) == u"/");
        QVERIFY(!m_app->find(u"up"_s)->isEnabled());
    }
};

const Suite<RemoteTest> kRemoteSuite;

} // namespace sw::test

#include "remotetest.moc"
