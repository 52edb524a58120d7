#include "tests/widgets/windowfixture.h"

#include "core/inference/fields/fieldvalue.h"

#include <QApplication>
#include <QDialog>
#include <QSignalSpy>
#include <QTextBlock>
#include <QTextBrowser>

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

    Unsaved askAboutEdits(QWidget* /*parent*/, const QString& /*name*/) override
    {
        ++m_fixture.timesAskedAboutEdits;
        return m_fixture.nextAnswer;
    }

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

WindowFixture::WindowFixture() : window(folder.at("settings"), std::make_unique<ScriptedPrompts>(*this))
{
    window.setWindowState(Qt::WindowNoState);
    window.resize(1280, 720);
    window.show();
    if (!activate(&window))
        qFatal("The window did not become active");
}

bool WindowFixture::open(const std::string& path)
{
    const QSignalSpy opened(&document(), &Document::opened);
    int problems = 0;
    const QObject context;
    QObject::connect(&document(), &Document::problemMet, &context, [&] { ++problems; });
    nextPath = QString::fromStdString(path);
    press(Qt::Key_O, Qt::ControlModifier);
    const bool hasEnded = QTest::qWaitFor([&] { return opened.count() + problems > 0; }, kPatienceMs);
    QCoreApplication::processEvents();
    return hasEnded && problems == 0;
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
