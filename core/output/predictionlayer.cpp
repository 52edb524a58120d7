#include "core/output/predictionlayer.h"

#include "core/base/strings.h"
#include "core/formats/safetensors/writer.h"
#include "core/formats/shardindex.h"
#include "core/output/companions.h"
#include "core/output/destination.h"
#include "core/output/rewrittenweights.h"
#include "core/output/stagedfolder.h"

#include <algorithm>

namespace sw {
namespace {

tl::unexpected<Finding> cannotRepair(const Text& message, const Text& remedy)
{
    return fail(Code::CannotRepair, message, remedy);
}

Result<std::vector<SavedTensor>> predictionLayersFor(const Analysis& own, const Analysis& base)
{
    const Text wrongBase = say("Name the model that this one was made from, with its prediction layer.");
    for (const Analysis* model : {&own, &base}) {
        if (const auto damage = std::ranges::find_if(model->findings(), isDamage); damage != model->findings().end())
            return fail(Code::DamagedWeights, say("No copy is made of weights that will not load. %1", damage->message),
                        damage->remedy);
    }
    if (!isSafetensors(own.checkpoint) || base.checkpoint.conversion)
        return cannotRepair(say("A prediction layer is copied only into safetensors, and not from GGUF."),
                            say("Export a bundle first, or download the safetensors files."));
    if (own.identity().kind != "llm" || base.identity().kind != "llm" ||
        own.identity().layerCount != base.identity().layerCount)
        return cannotRepair(say("%1 (%2) is not a base model of %3 (%4).", base.checkpoint.title(), base.summary(),
                                own.checkpoint.title(), own.summary()),
                            wrongBase);
    if (std::ranges::any_of(own.checkpoint.tensors,
                            [&](const Tensor& tensor) { return own.model->isOfPredictionLayer(tensor); }))
        return cannotRepair(say("%1 already has a prediction layer.", own.checkpoint.title()),
                            say("Use the weights as they are."));
    std::vector<SavedTensor> tensors;
    for (const Tensor& tensor : base.checkpoint.tensors) {
        if (base.model->isOfPredictionLayer(tensor))
            tensors.push_back({&tensor, tensor.name});
    }
    if (tensors.empty())
        return cannotRepair(say("%1 has no prediction layer.", base.checkpoint.title()), wrongBase);
    return tensors;
}

/// The headers that the copy will have, so that it can be checked before anything is written.
Result<std::shared_ptr<const Analysis>> analyseCopy(const Checkpoint& own, const std::vector<SavedTensor>& added,
                                                    const Job& job)
{
    Checkpoint joined = own;
    joined.files.push_back({.name = standardWeightNames(own.files.size() + 1).back()});
    for (const SavedTensor& tensor : added)
        joined.tensors.emplace_back(*tensor.source).file = static_cast<std::uint32_t>(own.files.size());
    std::ranges::sort(joined.tensors, naturalLess, &Tensor::name);
    SW_TRY_VALUE(analysis, analyse(std::move(joined), job));
    if (const auto misfit = std::ranges::find_if(analysis->findings(), isDamage);
        misfit != analysis->findings().end() || analysis->identity().kind != "llm") {
        return cannotRepair(sentences({say("The base model's prediction layer does not fit this model."),
                                       misfit == analysis->findings().end() ? Text() : misfit->message}),
                            say("Name the model that this one was made from, with its prediction layer."));
    }
    return std::move(analysis);
}

} // namespace

Result<Text> copyWithPredictionLayers(const ExportSource& source, const Analysis& base, const Location& folder,
                                      const Job& job)
{
    const Checkpoint& own = source.analysis.checkpoint;
    SW_TRY_VALUE(added, predictionLayersFor(source.analysis, base));
    SW_TRY_VALUE(copy, analyseCopy(own, added, job));
    const Resolution resolution = copy->resolve(source.context, source.catalogue);
    const ExportSource repaired{*copy, source.context, resolution, source.catalogue};
    if (const Findings refusals = exportRefusals(repaired); !refusals.empty())
        return fail(refusals.front());
    SW_TRY_VALUE(config, configText(repaired));
    SW_TRY_VALUE(companions, companionFiles(source.analysis, source.context.configContent(), job));
    if (!folder.sharesStorageWith(own.folder))
        return fail(badDestination(
            folder, say("The copy must be on the same machine as the weights, and %1 is not.", folder.text())));
    SW_TRY(checkIsFree(folder, job));

    StagedFolder staged(folder);
    const std::vector<std::string> names = standardWeightNames(own.files.size() + 1);
    for (std::uint32_t file = 0; file < own.files.size(); ++file) {
        const auto link = [&](WritableStorage& storage, const std::string& path) {
            return storage.clone(own.locationOf(own.files[file]).path(), path, job).and_then([&](CloneMethod) {
                return checkUnchanged(own, file, job);
            });
        };
        SW_TRY(staged.add(names[file], link, job));
    }
    const TensorStore store(base.checkpoint);
    const auto fill = [&](const auto& append) {
        return writeSafetensors(append, store, added, {{"format", "pt"}}, job);
    };
    const auto write = [&](WritableStorage& storage, const std::string& path) {
        return storage.writeNew(path, fill, permissionsOf(own, own.files.front()));
    };
    SW_TRY(store.confirmed(staged.add(names.back(), write, job), job));
    for (const std::string& name : companions)
        SW_TRY(staged.addCopy(own.folder / name, job));
    staged.addText(kStandardIndexName, indexTextFor(copy->checkpoint.tensors, names), Replace::No);
    staged.addText("config.json", std::move(config), Replace::No);
    SW_TRY(staged.commit());
    return say("%1 holds the model and the %2 tensors of the prediction layer of %3. That layer was trained for the "
               "base model, so it "
               "may accept fewer drafts here.",
               folder.text(), formatExact(added.size()), base.checkpoint.title());
}

} // namespace sw
