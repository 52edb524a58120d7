#include "app/cli/commands/commands.h"

#include "app/cli/commands/reading.h"
#include "app/cli/commands/table.h"
#include "core/checkpoint/tensor.h"

namespace sw::cli {

namespace {

Json statisticsJson(const Analysis& analysis, std::size_t index, const std::optional<TensorScan>& scan)
{
    const Tensor& tensor = analysis.checkpoint.tensors[index];
    const Statistics values = scan ? scan->statistics : Statistics();
    const auto figure = [&](double value) { return values.finite > 0 ? Json(value) : Json(); };
    const auto count = [&](std::uint64_t value) { return scan ? Json(value) : Json(); };
    return {{"name", tensor.name},
            {"dtype", dtypeName(tensor.dtype)},
            {"shape", tensor.shape},
            {"role", roleName(analysis.roles[index])},
            {"file", analysis.checkpoint.files[tensor.file].name},
            {"min", figure(values.min)},
            {"max", figure(values.max)},
            {"mean", figure(static_cast<double>(values.mean))},
            {"std", figure(values.deviation())},
            {"nan", count(values.nans)},
            {"inf", count(values.infinities)},
            {"zeros", count(values.zeros)}};
}

TableRow statisticsRow(const Tensor& tensor, const std::optional<TensorScan>& scan)
{
    TableRow row = {tensor.name, formatShape(tensor.shape), std::string(dtypeName(tensor.dtype))};
    if (!scan) {
        row.push_back(say("not read").english());
        return row;
    }
    const Statistics& values = scan->statistics;
    for (const double figure : {values.min, values.max, static_cast<double>(values.mean), values.deviation()})
        row.push_back(values.finite > 0 ? formatNumber(figure) : "-");
    for (const std::uint64_t count : {values.nans, values.infinities, values.zeros})
        row.push_back(std::to_string(count));
    return row;
}

Status stats(Invocation& run)
{
    if (const auto opened = run.open(); !opened)
        return run.fail(opened.error(), {{"tensors", Json::array()}});
    const Analysis& analysis = run.analysis();
    const Checkpoint& checkpoint = analysis.checkpoint;
    const auto wanted = run.filteredTensors();
    if (!wanted)
        return run.fail(wanted.error(), {{"tensors", Json::array()}});
    const ScanRequest request{.tensors = *wanted};
    announceTransfer(run, bytesToScan(checkpoint, request));
    const Scan scan =
        withProgress(run, "Reading", [&](const Job& job) { return scanValues(checkpoint, request, job); });
    run.report(scan.findings);

    const std::size_t shown = request.tensors.size();
    const std::size_t read = std::ranges::count_if(scan.tensors, &std::optional<TensorScan>::has_value);
    const bool hasFailed = countOf(scan.findings, Severity::Error) > 0;
    if (run.wantsJson()) {
        printJsonWithList(run.streams.out, run.reply(), "tensors", shown, [&](std::size_t slot) {
            return statisticsJson(analysis, request.tensors[slot], scan.tensors[slot]);
        });
    } else if (shown == 0 && !checkpoint.tensors.empty()) {
        run.err.line(say("No tensor matches the filter."));
    } else if (read > 0 || !hasFailed) {
        printColumns(run.out, {"name", "shape", "dtype", "min", "max", "mean", "std", "nan", "inf", "zeros"}, shown,
                     [&](std::size_t slot) {
                         return statisticsRow(checkpoint.tensors[request.tensors[slot]], scan.tensors[slot]);
                     });
        run.out.line(say("Every value of %1 of the %2 tensors was read.", formatExact(read),
                         formatExact(checkpoint.tensors.size())),
                     Colour::Bold);
    }
    run.printProblems();
    return hasFailed ? Status::Failed : run.statusOfReading();
}

} // namespace

Command statsCommand()
{
    return {"stats", "Read every value, and show each tensor's range, mean, deviation, NaNs and zeros",
            withSharedOptions({filterOption()}), stats};
}

} // namespace sw::cli
