#include "app/cli/commands/commands.h"

#include "app/cli/frame/invocation.h"
#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/inference/overview/legend.h"

#include <algorithm>

namespace sw::cli {

namespace {

/// The stable name, for JSON.
std::string_view attentionName(AttentionKind kind)
{
    return std::array{"none", "attention", "full", "sliding", "latent", "linear"}[static_cast<std::size_t>(kind)];
}

constexpr std::size_t kLabelWidth = 17;
constexpr std::size_t kFigureWidth = 9;
constexpr std::size_t kLayersPerLine = 80;

Text headingOf(const Text& title, const Basis& basis)
{
    return basis.origin == Origin::Proven ? title : say("%1 (%2)", title, originInfo(basis.origin).name);
}

/// Rows of one character a layer. A row with nothing in it is left out.
void printPicture(const Invocation& run, const std::vector<std::pair<std::string, std::string>>& rows)
{
    for (std::size_t start = 0; start < rows.front().second.size(); start += kLayersPerLine) {
        for (const auto& [label, cells] : rows) {
            const std::string part = cells.substr(start, kLayersPerLine);
            if (part.find_first_not_of(" -") == std::string::npos)
                continue;
            std::string line = "  ";
            appendCell(line, label, kFigureWidth);
            run.streams.out << line << part.substr(0, part.find_last_not_of(' ') + 1) << '\n';
        }
    }
}

void printStack(const Invocation& run, const LayerStack& stack, const Basis& basis)
{
    std::string attention;
    std::string mlp;
    std::string marks;
    for (const StackLayer& layer : stack.layers) {
        attention += attentionLetter(layer.attention);
        mlp += layer.hasExperts() ? 'E' : layer.hasMlp ? 'D' : '-';
        marks += layer.oddity.empty() ? ' ' : '^';
    }
    run.streams.out << '\n';
    run.out.line(headingOf(say("%1 ×%2", stack.name, stack.layers.size()), basis), Colour::Bold);
    printPicture(run, {{"attention", attention}, {"MLP", mlp}, {"odd", marks}});
    for (const LayerGroup& group : groupLayers(stack)) {
        const AttentionKind kind = group.first->attention;
        const std::string letter(1, attentionLetter(kind));
        run.out.paragraph(kind == AttentionKind::None ? group.description()
                                                      : say("%1 = %2", letter, group.description()),
                          2, group.first->oddity.empty() ? Colour::Dim : Colour::Yellow);
    }
    run.out.paragraph(basis.caveat(), 2, Colour::Yellow);
}

void printTaps(const Invocation& run, const TargetTaps& taps)
{
    run.streams.out << '\n';
    run.out.line(headingOf(say("Target"), taps.basis), Colour::Bold);
    std::string cells(taps.layerCount <= kMostStackLayers ? taps.layerCount.value_or(0) : 0, '.');
    for (const std::uint64_t layer : taps.layers) {
        if (layer < cells.size())
            cells[layer] = '#';
    }
    printPicture(run, {{"taps", cells}});
    run.out.paragraph(describeTaps(taps), 2, Colour::Dim);
}

void printShare(const Invocation& run, std::string_view name, const Share& share, const Share& total)
{
    std::string line = "  ";
    appendCell(line, name, kLabelWidth);
    appendCell(line, formatCount(share.parameters), kFigureWidth);
    appendCell(line, formatShare(share.parameters, total.parameters), kFigureWidth);
    run.streams.out << line << formatBytes(share.bytes) << '\n';
}

void printMetadata(const Invocation& run)
{
    constexpr std::size_t kLongestValue = 100;
    const Metadata& metadata = run.analysis().checkpoint.files.front().details.metadata;
    if (metadata.empty())
        return;
    run.streams.out << '\n';
    run.out.line(say("Metadata"), Colour::Bold);
    for (const auto& [key, value] : metadata) {
        const std::string text = dumpJson(value);
        run.out.line(
            say("  %1: %2", key,
                text.size() > kLongestValue
                    ? text.substr(0, text.find_first_of(" ,", kLongestValue - 20)).substr(0, kLongestValue) + " …"
                    : text));
    }
}

void printOverview(const Invocation& run, const Census& census, const Overview& overview)
{
    run.out.line(run.analysis().summary(), Colour::Bold);
    for (const LayerStack& stack : overview.stacks)
        printStack(run, stack, &stack == overview.stacks.data() ? overview.attentionBasis : Basis());
    if (overview.taps)
        printTaps(run, *overview.taps);
    run.streams.out << '\n';
    run.out.line(say("Parameters by role"), Colour::Bold);
    for (const auto& [role, share] : census.roles)
        printShare(run, roleName(role), share, census.total);
    run.out.line(say("Parameters by dtype"), Colour::Bold);
    for (const auto& [dtype, share] : census.dtypes)
        printShare(run, dtypeName(dtype), share, census.total);
    run.streams.out << '\n';
    for (const LabelledFigure& labelled : labelFigures(overview)) {
        const Origin origin = labelled.figure->basis.origin;
        std::string line;
        appendCell(line, labelled.label.english(), kLabelWidth + 2);
        appendCell(line, labelled.value, kFigureWidth);
        run.streams.out << line
                        << run.out.paint(originInfo(origin).name,
                                         origin <= Origin::Guess ? Colour::Yellow : Colour::Green)
                        << '\n';
        run.out.paragraph(labelled.remark(), 4, Colour::Dim);
    }
}

Json withBasis(Json json, const Basis& basis)
{
    json.update({{"origin", originInfo(basis.origin).name}, {"guesses", basis.guesses}, {"unknowns", basis.unknowns}});
    return json;
}

Json numberOrNull(std::optional<std::uint64_t> number)
{
    return number ? Json(*number) : Json();
}

Json stackJson(const LayerStack& stack, const Basis& basis)
{
    Json layers = Json::array();
    for (const StackLayer& layer : stack.layers) {
        layers.push_back({{"number", layer.number},
                          {"attention", attentionName(layer.attention)},
                          {"mlp", layer.hasExperts() ? "experts"
                                  : layer.hasMlp     ? "dense"
                                                     : "none"},
                          {"experts", layer.experts},
                          {"vision", layer.isVision},
                          {"prediction", layer.isPrediction},
                          {"parameters", layer.parameters},
                          {"odd", layer.oddity.empty() ? Json() : Json(layer.oddity.english())}});
    }
    return withBasis({{"name", stack.name}, {"layers", std::move(layers)}}, basis);
}

Json overviewJson(const Census& census, const Overview& overview)
{
    Json json = {{"context", overview.context},
                 {"stacks", Json::array()},
                 {"taps", nullptr},
                 {"roles", Json::object()},
                 {"dtypes", Json::object()}};
    for (const LayerStack& stack : overview.stacks)
        json["stacks"].push_back(
            stackJson(stack, &stack == overview.stacks.data() ? overview.attentionBasis : Basis()));
    if (const auto& taps = overview.taps) {
        json["taps"] =
            withBasis({{"layers", taps->layers}, {"target_layer_count", numberOrNull(taps->layerCount)}}, taps->basis);
    }
    const auto shareJson = [](const Share& share) {
        return Json{{"parameters", share.parameters}, {"bytes", share.bytes}};
    };
    for (const auto& [role, share] : census.roles)
        json["roles"][std::string(roleName(role))] = shareJson(share);
    for (const auto& [dtype, share] : census.dtypes)
        json["dtypes"][std::string(dtypeName(dtype))] = shareJson(share);
    for (const LabelledFigure& labelled : labelFigures(overview)) {
        const Figure& figure = *labelled.figure;
        json["figures"][labelled.key] = withBasis(
            {{"value", numberOrNull(figure.value)}, {"assumptions", figure.assumptions.english()}}, figure.basis);
    }
    return json;
}

Status showOverview(Invocation& run)
{
    const auto context = parseUnsigned(formatValue(parseValue(FieldSpec(), run.arguments.value("--context"))));
    if (run.arguments.has("--context") && (!context || *context == 0 || *context > kLongestContext)) {
        return run.fail(Finding::error(
            Code::Usage, say("“%1” is not a context length.", run.arguments.value("--context")),
            say("Give --context a number of tokens from 1 to %1, such as 32768.", formatExact(kLongestContext))));
    }
    if (const auto opened = run.open(); !opened)
        return run.fail(opened.error());
    if (run.statusOfReading() != Status::Done)
        return run.finish(Status::Failed);
    const Census census = takeCensus(run.analysis());
    const Overview overview = makeOverview(census, run.resolution().fields, context);
    if (!run.wantsJson()) {
        printOverview(run, census, overview);
        printMetadata(run);
    }
    return run.finish(Status::Done, overviewJson(census, overview));
}

} // namespace

Command overviewCommand()
{
    return {"overview", "Show the layer stack, the parameters by role and dtype, and the memory needed",
            withSharedOptions({{"--context", "N", "The context length for the KV cache, in tokens"}}), showOverview};
}

} // namespace sw::cli
