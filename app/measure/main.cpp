#include "core/drafting/measure.h"
#include "core/evidence/acceptance/helperprogram.h"

#include <chrono>
#include <iostream>

namespace {

using namespace sw;

void tell(const char* key, const Json& value)
{
    std::cout << '\n' << kMessageMark << dumpJson({{key, value}}) << std::endl;
}

Result<Measurement> answer()
{
    std::string line;
    std::getline(std::cin, line);
    const Json request = Json::parse(line, nullptr, false);
    if (valueAt(request, "version") != MeasureRequest::kVersion) {
        return fail(
            Code::CannotMeasure,
            say("shapewright-measure %1 is of another release than the program that started it.", SHAPEWRIGHT_VERSION),
            say("Install the same release on both machines."));
    }
    std::chrono::steady_clock::time_point lastTold;
    std::uint64_t furthest = 0;
    // Writing also ends this program if the one that started it has gone.
    const auto onProgress = [&](std::uint64_t done, std::uint64_t total) {
        furthest = std::max(furthest, done);
        if (const auto now = std::chrono::steady_clock::now(); now - lastTold > std::chrono::milliseconds(200)) {
            lastTold = now;
            tell("progress", {furthest, total});
        }
    };
    try {
        return measure(request.get<MeasureRequest>(), Locator(), {{}, onProgress});
    } catch (const std::exception& error) {
        return fail(failureFrom(error));
    }
}

} // namespace

int main(int argc, char** /*argv*/)
{
    if (argc > 1) {
        std::cout << "shapewright-measure " SHAPEWRIGHT_VERSION
                     "\nIt runs drafters for Shapewright. Use shapewright-cli measure.\n";
        return 0;
    }
    const auto measurement = answer();
    if (measurement) {
        tell("result", *measurement);
        return 0;
    }
    const Finding& error = measurement.error();
    tell("error", {{"code", codeName(error.code)},
                   {"message", error.message.english()},
                   {"remedy", error.remedy.english()},
                   {"file", error.file},
                   {"tensor", error.tensor},
                   {"field", error.field}});
    return 1;
}
