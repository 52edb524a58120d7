#include "tests/widgets/windowfixture.h"

#include "core/inference/fields/fieldvalue.h"

#include <QAbstractItemModel>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextCursor>
#include <QTextEdit>
#include <QTreeView>

namespace sw::test {

namespace {

constexpr int kPatienceMs = 60'000;

class ScriptedPrompts final : public Prompts {
public:
    explicit ScriptedPrompts(WindowFixture& fixture) : m_fixture(fixture) {}

    QString askPath(QWidget* /*parent*/, PathKind /*kind*/, const QString& /*title*/, const QString& /*start*/) override
    {
        return m_fixture.nextPath;
    }

    Unsaved askAboutEdits(QWidget* /*parent*/, const QString& /*name*/, bool /*canKeep*/) override
    {
        ++m_fixture.timesAskedAboutEdits;
        return m_fixture.nextAnswer;
    }

    bool askToStopJob(QWidget* /*parent*/, const QString& /*name*/) override { return m_fixture.stopsJobs; }

private:
    WindowFixture& m_fixture;
};

bool activate(QWidget* widget)
{
    widget->activateWindow();
    // qWaitForWindowActive() is content with an active parent.
    return QTest::qWaitFor([widget] { return QApplication::activeWindow() == widget; }, kPatienceMs);
}

} // namespace

std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

WindowFixture::WindowFixture(const WindowFixture* earlier)
    : settings(earlier ? earlier->settings : folder.at("settings")),
      window(settings, std::make_unique<ScriptedPrompts>(*this))
{
    window.restoreTabs();
    window.setWindowState(Qt::WindowNoState);
    window.resize(1280, 720);
    window.show();
    if (!activate(&window))
        qFatal("The window did not become active");
}

bool WindowFixture::open(const std::string& path)
{
    nextPath = QString::fromStdString(path);
    press(Qt::Key_O, Qt::ControlModifier);
    const bool hasEnded =
        QTest::qWaitFor([this] { return document().isOpen() || window.currentTab().path().isEmpty(); }, kPatienceMs);
    QCoreApplication::processEvents();
    return hasEnded && document().isOpen();
}

void WindowFixture::turnTo(Page page)
{
    press(Qt::Key_1 + static_cast<int>(page), Qt::ControlModifier);
    QCoreApplication::processEvents();
}

void WindowFixture::click(const QString& name)
{
    QCoreApplication::processEvents();
    QWidget* widget = find(name);
    if (!widget->isVisible() || !widget->isEnabled())
        qFatal("%s cannot be clicked", qPrintable(name));
    QTest::mouseClick(widget, Qt::LeftButton, {}, {std::min(widget->width() / 2, 8), widget->height() / 2});
    QCoreApplication::processEvents();
}

void WindowFixture::choose(const QString& boxName, const QString& text)
{
    auto* box = find<QComboBox>(boxName);
    box->setCurrentIndex(box->findText(text, Qt::MatchContains));
    emit box->activated(box->currentIndex());
}

QString WindowFixture::findings()
{
    window.currentTab().showPage(Page::Checks);
    const QAbstractItemModel* model = find<QTreeView>(u"findings"_s)->model();
    QString rows;
    for (int row = 0; row < model->rowCount(); ++row) {
        for (int column = 0; column < model->columnCount(); ++column)
            rows += model->index(row, column).data().toString() + (column + 1 < model->columnCount() ? u'|' : u'\n');
    }
    return rows;
}

bool WindowFixture::selectFinding(const QString& text)
{
    const QStringList rows = findings().split(u'\n');
    auto* table = find<QTreeView>(u"findings"_s);
    table->setCurrentIndex(
        table->model()->index(static_cast<int>(rows.indexOf(rows.filter(text).value(0, u"none"_s))), 0));
    QCoreApplication::processEvents();
    return table->currentIndex().isValid();
}

void WindowFixture::press(int key, Qt::KeyboardModifiers modifiers)
{
    QWidget* focused = QApplication::focusWidget();
    QTest::keyClick(focused ? focused : QApplication::activeWindow(), static_cast<Qt::Key>(key), modifiers);
}

void WindowFixture::typeInto(const QString& name, const QString& text)
{
    QWidget* editor = find(name);
    QTest::mouseClick(editor, Qt::LeftButton);
    editor->setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(editor, text);
}

bool WindowFixture::clickLink(const QString& viewName, const QString& label)
{
    auto* view = find<QTextBrowser>(viewName);
    for (QTextCursor at = view->document()->find(label); !at.isNull(); at = view->document()->find(label, at)) {
        if (!at.charFormat().isAnchor())
            continue;
        at.setPosition(at.selectionStart() + 1);
        view->setTextCursor(at);
        view->ensureCursorVisible();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->cursorRect(at).center());
        QCoreApplication::processEvents();
        return true;
    }
    return false;
}

QString WindowFixture::textOf(const QString& name)
{
    const QWidget* widget = find(name);
    if (const auto* view = qobject_cast<const QTextEdit*>(widget))
        return view->toPlainText();
    const QVariant text = widget->property("text");
    return (text.isValid() ? text : widget->property("plainText")).toString();
}

QString WindowFixture::field(const std::string& key)
{
    const Field* found = findField(document().resolution().fields, key);
    return found ? shown(summariseValue(found->effective.value) + ' ' +
                         std::string(originInfo(found->effective.origin).name))
                 : u"absent"_s;
}

bool WindowFixture::beginExport(const std::string& destination, bool asBundle)
{
    if (!window.findChild<QDialog*>(u"exportDialog"_s))
        asBundle ? press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier) : press(Qt::Key_S, Qt::ControlModifier);
    if (!activate(find(u"exportDialog"_s)))
        return false;
    typeInto(u"destination"_s, QString::fromStdString(destination));
    return QTest::qWaitFor([this] { return find(u"confirmExport"_s)->isEnabled(); }, kPatienceMs);
}

bool WindowFixture::confirmExport()
{
    QTest::mouseClick(find(u"confirmExport"_s), Qt::LeftButton);
    return QTest::qWaitFor([this] { return !window.findChild<QDialog*>(u"exportDialog"_s); }, kPatienceMs) &&
           activate(&window);
}

} // namespace sw::test
