#include "tests/widgets/windowfixture.h"
#include "widgets/common/taskrunner.h"

#include <QApplication>

/// Usage: shapewright-window-tests SUITE [Qt Test options]
int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QLocale::setDefault(QLocale(QLocale::English));
    QStringList arguments = QCoreApplication::arguments();
    const auto suite = sw::test::suites().find(arguments.size() > 1 ? arguments.takeAt(1) : QString());
    if (suite == sw::test::suites().end())
        qFatal("Name a suite: the name of its file, without .cpp");
    const int status = QTest::qExec(suite->second().get(), arguments);
    sw::finishBackgroundWork();
    return status;
}
