#include "widgets/export/exportplan.h"

namespace sw {

Result<ExportPlan> ExportPlan::prepare(const Snapshot& snapshot, const Locator& locator, const std::string& destination,
                                       bool isBundle, const Job& job)
{
    auto plan = locator.locate(destination, job).and_then([&](const Location& location) {
        if (isBundle)
            return Bundle::prepare(snapshot.source(), location, job).map([](const Bundle& made) {
                return ExportPlan{made.config(), made};
            });
        return prepareExport(snapshot.source(), location).map([](const PreparedExport& made) {
            return ExportPlan{made};
        });
    });
    if (plan) {
        const Location& file = plan->config.destination;
        plan->isOwnConfig =
            file.name() == "config.json" && file.parent().isSameAs(snapshot.analysis->checkpoint.folder);
    }
    return plan;
}

Result<ExportPlan::Outcome> ExportPlan::write(const Job& job) const
{
    const Replace replace = config.replacesFile ? Replace::Yes : Replace::No;
    const Result<Text> more = bundle ? bundle->write(replace, job).map(describeCloneMethod)
                                     : config.write(replace).map([] { return Text(); });
    if (!more)
        return fail(more.error());
    Outcome outcome{sentences({say("Wrote %1.", config.destination.text()), *more})};
    if (bundle)
        outcome.bundle = bundle->folder().canonical().value_or(bundle->folder());
    if (auto written = parseJsonFile(config.text, {}); written && isOwnConfig) {
        written->location = config.destination;
        outcome.ownConfig = std::make_shared<const JsonFile>(std::move(*written));
    }
    return outcome;
}

} // namespace sw
