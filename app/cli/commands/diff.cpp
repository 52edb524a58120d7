#include "app/cli/commands/commands.h"

#include "app/cli/commands/reading.h"
#include "app/cli/commands/table.h"
#include "core/evidence/comparison/comparison.h"

namespace sw::cli {

namespace {

Json sideJson(const Tensor* tensor)
{
    return tensor ? Json{{"name", tensor->name}, {"dtype", dtypeName(tensor->dtype)}, {"shape", tensor->shape}}
                  : Json();
}

Json changeJson(const TensorChange& tensor)
{
    Json json = {{"name", tensor.name()},
                 {"change", changeName(tensor.change())},
                 {"a", sideJson(tensor.pair.before)},
                 {"b", sideJson(tensor.pair.after)}};
    if (const auto& values = tensor.values) {
        json.update({{"max_abs_diff", values->largest},
                     {"cosine", values->cosine() ? Json(*values->cosine()) : Json()},
                     {"differing", values->differing},
                     {"differing_non_finite", values->nonFinite}});
    }
    return json;
}

void printComparisonJson(const Invocation& run, const Comparison& comparison)
{
    const Analysis& second = *comparison.after.analysis;
    Json head = run.reply();
    head.update({{"kind", second.identity().kind},
                 {"family", second.identity().family},
                 {"tensor_count", second.checkpoint.tensors.size()},
                 {"parameter_count", second.parameterCount()},
                 {"byte_count", second.byteCount()},
                 {"summary", comparison.summary().english()},
                 {"differs", comparison.differs()},
                 {"config", Json::array()}});
    for (const ConfigDifference& difference : comparison.config) {
        Json& entry = head["config"].emplace_back(Json{{"key", difference.path}});
        if (difference.before)
            entry["a"] = *difference.before;
        if (difference.after)
            entry["b"] = *difference.after;
    }
    std::vector<const TensorChange*> shown;
    for (const TensorChange& tensor : comparison.tensors) {
        if (tensor.values || tensor.change() != Change::Same)
            shown.push_back(&tensor);
    }
    printJsonWithList(run.streams.out, head, "tensors", shown.size(),
                      [&](std::size_t index) { return changeJson(*shown[index]); });
}

void printComparison(const Invocation& run, const Comparison& comparison)
{
    const std::vector<ChangeGroup> groups = comparison.groups(run.arguments.has("--unfold") ? Fold::No : Fold::ByLayer);
    TableRow heading = {"change", "name", "tensors", "dtype and shape"};
    if (run.arguments.has("--values"))
        heading.insert(heading.end(), {"largest difference", "lowest cosine"});
    printColumns(run.out, heading, groups.size(), [&](std::size_t index) {
        const ChangeGroup& group = groups[index];
        const TensorChange& first = comparison.tensors[group.members.front()];
        TableRow row = {std::string(changeName(first.change())), group.name, formatExact(group.members.size()),
                        first.describeForm()};
        if (group.hasValues)
            row.insert(row.end(), {group.describeDifference().english(), group.describeCosine()});
        return row;
    });
    printColumns(run.out, {"config key", "A", "B"}, comparison.config.size(), [&](std::size_t index) {
        const ConfigDifference& difference = comparison.config[index];
        return TableRow{difference.path, describeSide(difference.before).english(),
                        describeSide(difference.after).english()};
    });
    for (const Finding& finding : comparison.findings) {
        if (finding.severity == Severity::Note)
            run.out.finding(finding);
    }
    run.out.line(comparison.summary(), Colour::Bold);
}

Result<Comparison> compare(const Invocation& run)
{
    const Opener opener(run.catalogue, run.locator);
    std::vector<Opened> sides;
    for (const char* key : {"A", "B"}) {
        auto side =
            opener.open({.path = run.arguments.value(key), .readsOwnConfig = !run.arguments.has("--no-config")});
        if (!side)
            return fail(side.error());
        sides.push_back(std::move(*side));
    }
    Comparison comparison(std::move(sides[0]), std::move(sides[1]));
    if (!run.arguments.has("--values"))
        return comparison;
    for (const Text& notice : comparison.transferNotices())
        run.err.line(notice);
    return withProgress(run, "Comparing", [&](const Job& job) { return comparison.readValues(job); }).map([&] {
        return std::move(comparison);
    });
}

Status diff(Invocation& run)
{
    const auto comparison = compare(run);
    if (!comparison)
        return run.fail(comparison.error(), {{"tensors", Json::array()}, {"config", Json::array()}});
    run.report(comparison->findings);
    (run.wantsJson() ? printComparisonJson : printComparison)(run, *comparison);
    run.printProblems();
    return comparison->differs() || comparison->hasGaps() ? Status::Failed : Status::Done;
}

} // namespace

Command diffCommand()
{
    return {"diff",
            "Show which tensors and config keys differ between two checkpoints",
            {{"A", "", "The first checkpoint: a file, a shard, an index or a folder"},
             {"B", "", "The second checkpoint"},
             {"--values", "", "Read the values too, for the largest difference and the cosine similarity"},
             {"--unfold", "", "Give each tensor a line, instead of folding the layers"},
             {"--json", "", "Reply with one JSON object"},
             {"--no-config", "", "Ignore the config.json beside the weights"}},
            diff};
}

} // namespace sw::cli
