#pragma once

#include "tests/support/cli.h"
#include "tests/support/drafters.h"
#include "widgets/common/words.h"
#include "widgets/shell/mainwindow.h"

#include <QTest>

namespace sw::test {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites();

/// Makes a test class known under its name in lower case: `const Suite<MainJobTest> kMainJob;`
template <typename Class>
struct Suite {
    Suite()
    {
        const QString name = QString::fromUtf8(Class::staticMetaObject.className()).section(u':', -1).toLower();
        suites()[name] = [] { return std::make_unique<Class>(); };
    }
};

/// The real window, shown and active, with settings of its own and scripted answers to its prompts.
class WindowFixture {
public:
    /// With `earlier`, it is the next start with the settings of that window, which must have been closed.
    explicit WindowFixture(const WindowFixture* earlier = nullptr);

    TempFolder folder;
    const Location settings;
    QString nextPath;
    Prompts::Unsaved nextAnswer = Prompts::Unsaved::Cancel;
    int timesAskedAboutEdits = 0;
    bool stopsJobs = true;
    MainWindow window;

    Document& document() { return window.document(); }

    /// A child by its object name, one in view if there are several. There must be one.
    template <typename Child = QWidget>
    Child* find(const QString& name)
    {
        for (Child* child : window.findChildren<Child*>(name)) {
            if (const auto* widget = qobject_cast<QWidget*>(child); !widget || widget->isVisible())
                return child;
        }
        auto* child = window.currentTab().findChild<Child*>(name);
        child = child ? child : window.findChild<Child*>(name);
        if (!child)
            qFatal("The window has no %s", qPrintable(name));
        return child;
    }

    /// Opens by Ctrl+O, and waits for the checkpoint or for a message. Returns whether it opened.
    bool open(const std::string& path);
    /// By its shortcut.
    static void turnTo(Page page);
    void click(const QString& name);
    /// Picks the first entry that holds `text`.
    void choose(const QString& boxName, const QString& text);
    /// The rows of the Checks page, to which it turns, with | between the cells.
    QString findings();
    /// Selects the first of those rows that holds `text`.
    bool selectFinding(const QString& text);
    /// Sends keys to whatever has the focus.
    static void press(int key, Qt::KeyboardModifiers modifiers = {});
    /// Clicks an editor, and types over its text.
    void typeInto(const QString& name, const QString& text);
    /// Clicks the first link whose text starts with `label`. Returns whether there is one.
    bool clickLink(const QString& viewName, const QString& label);
    /// The text of a label, an editor or a rich view.
    QString textOf(const QString& name);
    /// "VALUE ORIGIN" of a field as an export would write it.
    QString field(const std::string& key);

    /// Opens the export dialog, types the destination, and waits until it has been checked.
    bool beginExport(const std::string& destination, bool asBundle = false);
    /// Confirms the dialog, and waits for it to close.
    bool confirmExport();
};

} // namespace sw::test
