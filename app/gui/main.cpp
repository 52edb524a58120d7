#include "core/base/system/system.h"
#include "core/storage/local/localstorage.h"
#include "widgets/common/taskrunner.h"
#include "widgets/common/words.h"
#include "widgets/shell/mainwindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QGuiApplication>

#include <iostream>

using namespace Qt::StringLiterals;

namespace {

constexpr int kWrongUsage = 2;

/// Handles all that needs no display, and returns what to open. It exits where no window is wanted.
sw::OpenRequest parseArguments(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(u"Shows what is in a model's checkpoint, and writes its config.json."_s);
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        u"PATH"_s, u"A safetensors, PyTorch or GGUF file, a model folder, hf://owner/name, or example:"_s, u"[PATH]"_s);
    parser.addOption(
        {u"target"_s, u"The drafter's target: a known model's name, a config.json or a model folder."_s, u"T"_s});
    parser.addOption({u"config"_s, u"Use this config instead of the config.json beside the weights."_s, u"FILE"_s});
    parser.addOption({u"no-config"_s, u"Ignore the config.json beside the weights."_s});
    const bool isParsed = parser.parse(arguments);
    const QStringList paths = parser.positionalArguments();
    const bool lacksPath = paths.isEmpty() && (parser.isSet(u"target"_s) || parser.isSet(u"config"_s));
    if (!isParsed || paths.size() > 1 || lacksPath) {
        std::cerr << "shapewright: " << (isParsed ? "Give one PATH." : parser.errorText().toStdString())
                  << " See shapewright --help.\n";
        std::exit(kWrongUsage);
    }
    parser.process(arguments);
    return {paths.value(0).toStdString(),
            parser.value(u"target"_s).toStdString(),
            parser.value(u"config"_s).toStdString(),
            {},
            !parser.isSet(u"no-config"_s)};
}

} // namespace

int main(int argc, char** argv)
{
    sw::handleResourceLimits();
    QCoreApplication::setApplicationName(u"shapewright"_s);
    QCoreApplication::setApplicationVersion(QString::fromUtf8(SHAPEWRIGHT_VERSION));
    const bool onlyPrints = std::any_of(argv + 1, argv + argc, [](std::string_view word) {
        return word == "-h" || word == "--help" || word == "-v" || word == "--version";
    });
    if (onlyPrints || (!sw::hasDisplay() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))) {
        const QCoreApplication console(argc, argv);
        parseArguments(QCoreApplication::arguments());
        std::cerr << "shapewright: There is no display. shapewright-cli does the same work in a terminal.\n";
        return 1;
    }

    QGuiApplication::setDesktopFileName(u"shapewright"_s);
    const QApplication application(argc, argv);
    const sw::OpenRequest request = parseArguments(QCoreApplication::arguments());
    int status = 0;
    {
        sw::MainWindow window(sw::userConfigFolder());
        window.restoreTabs();
        if (!request.path.empty())
            window.open(request);
        window.show();
        status = QApplication::exec();
    }
    sw::finishBackgroundWork();
    return status;
}
