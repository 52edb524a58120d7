#include "core/output/exportplan.h"

namespace sw {

Result<ExportPlan> ExportPlan::prepare(const ExportSource& source, const Location& destination, ExportKind kind,
                                       const Job& job)
{
    SW_TRY_VALUE(plan, kind == ExportKind::Bundle
                           ? Bundle::prepare(source, destination, job).map([](const Bundle& made) {
                                 return ExportPlan{made.config(), made};
                             })
                           : prepareExport(source, destination, job).map([](const PreparedExport& made) {
                                 return ExportPlan{made};
                             }));
    const Location& file = plan.config.destination;
    SW_TRY_VALUE(isOwnFolder, file.parent().isSameAs(source.analysis.checkpoint.folder, job));
    plan.isOwnConfig = isOwnFolder && file.name() == "config.json";
    return std::move(plan);
}

Result<ExportPlan::Outcome> ExportPlan::write(Replace replace, const Job& job) const
{
    SW_TRY_VALUE(weights, bundle ? bundle->write(replace, job)
                                 : config.destination.write(config.text, replace, job).map([] { return Text(); }));
    Outcome outcome{weights};
    if (bundle)
        outcome.bundle = bundle->folder().resolved(job).value_or(bundle->folder());
    if (auto written = parseJsonFile(config.text, {}); written && isOwnConfig) {
        written->location = config.destination;
        outcome.ownConfig = std::make_shared<const JsonFile>(std::move(*written));
    }
    return outcome;
}

} // namespace sw
