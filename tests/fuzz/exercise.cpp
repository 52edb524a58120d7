#include "tests/fuzz/exercise.h"

#include "core/base/strings.h"
#include "core/checkpoint/tree/tensortree.h"
#include "core/evidence/probe.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/inference/overview/legend.h"
#include "core/inference/packing/packingreport.h"
#include "core/output/bundle.h"
#include "core/output/launch.h"
#include "core/output/repairs.h"

namespace sw::test {

namespace {

/// More data than this would only slow the fuzzer down.
constexpr std::uint64_t kMostBytesToRead = 1'000'000;

void showAsTerminal(const Text& text)
{
    printable(text.english());
}

void showResolution(const Analysis& analysis, const Resolution& resolution)
{
    for (const Finding& finding : resolution.findings)
        showAsTerminal(sentences({finding.message, finding.remedy}));
    for (const Field& field : resolution.fields) {
        summariseValue(field.effective.value);
        parseValue(*field.spec, formatValue(field.effective.value));
    }
    showAsTerminal(sentences(departuresIn(resolution)));
    const std::vector<Tensor>& tensors = analysis.checkpoint.tensors;
    for (std::size_t index = 0; index < tensors.size(); index += 1 + tensors.size() / 8) {
        showAsTerminal(analysis.explain(tensors[index], resolution));
    }
}

void showOverview(const Analysis& analysis, const Fields& fields)
{
    const Census census = takeCensus(analysis);
    const Overview overview = makeOverview(census, fields);
    for (const LabelledFigure& figure : labelFigures(overview))
        showAsTerminal(figure.remark());
    for (const LayerStack& stack : overview.stacks) {
        for (const LayerGroup& group : groupLayers(stack))
            showAsTerminal(group.description());
    }
    if (overview.taps)
        showAsTerminal(describeTaps(*overview.taps));
}

} // namespace

void exerciseTensors(const Analysis& analysis, const Catalogue& catalogue, bool readsValues)
{
    showAsTerminal(analysis.summary());
    const TensorTree tree(analysis.checkpoint.tensors, analysis.roles, analysis.weights.parameters());
    const TreeLayout layout(tree, {.sortKey = SortKey::Parameters, .foldsRepeats = true});
    if (const auto index = RebuiltIndex::prepare(analysis.checkpoint))
        (void)index->destination.write(index->text, Replace::Yes, {});
    const auto copy = UnwrappedCopy::prepare(analysis, analysis.checkpoint.folder.withPath("/unwrapped"), {});
    if (!readsValues || analysis.byteCount() > kMostBytesToRead)
        return;
    if (copy)
        (void)copy->write({});
    if (const auto verification = Verification::plan(analysis, {}, catalogue, {}, {});
        verification->bytesToRead() <= kMostBytesToRead)
        showAsTerminal(sentences(verification->run({}).statement));
}

std::optional<std::string> exerciseChoices(const Analysis& analysis, const Context& context, const Catalogue& catalogue)
{
    const Resolution resolution = analysis.resolve(context, catalogue);
    showResolution(analysis, resolution);
    showOverview(analysis, resolution.fields);
    const ExportSource source{analysis, context, resolution, catalogue};
    if (const auto plan = planLaunch(source, context.choices.engine ? *context.choices.engine : engines().front()))
        shellCommand(*plan);

    // The window's preview shows the text even where an export is refused.
    const auto text = configText(source);
    if (!text || !exportRefusals(source).empty())
        return std::nullopt;
    if (const auto parsed = parseJsonFile(*text, "the export"); !parsed)
        throw std::logic_error(parsed.error().message.english());
    if (const auto bundle = Bundle::prepare(source, analysis.checkpoint.folder.withPath("/bundle"), {}))
        (void)bundle->write(Replace::Yes, {});
    return *text;
}

} // namespace sw::test
