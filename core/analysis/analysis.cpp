#include "core/analysis/analysis.h"

#include "core/base/strings.h"
#include "core/config/fieldvalue.h"
#include "core/drafters/draftermodel.h"
#include "core/llm/llmmodel.h"
#include "core/model/configaudit.h"
#include "core/quant/loraadapter.h"
#include "core/quant/quantisedmodel.h"
#include "core/quant/storage.h"

#include <algorithm>

namespace sw {

namespace {

std::unique_ptr<const Model> recognise(const Checkpoint& checkpoint, const WeightSet& weights)
{
    if (auto adapter = recogniseAdapter(weights))
        return adapter;
    if (auto drafter = recogniseDrafter(checkpoint, weights))
        return drafter;
    if (auto model = recogniseLanguageModel(weights))
        return model;
    return std::make_unique<Model>(describeOtherModel(weights));
}

std::future<std::vector<Role>> startAssigningRoles(std::span<const Tensor> tensors)
{
    constexpr std::size_t kWorthAThread = 10'000;
    const auto policy =
        tensors.size() < kWorthAThread ? std::launch::deferred : std::launch::async | std::launch::deferred;
    return std::async(policy, assignRoles, tensors);
}

void addConfigFindings(Resolution& resolution, const Checkpoint& checkpoint, const Choices& choices)
{
    if (choices.configProblem) {
        resolution.findings.push_back(*choices.configProblem);
    } else if (!choices.config && !choices.configIsOwn && !resolution.fields.empty() &&
               !checkpoint.entry("config.json")) {
        resolution.findings.push_back(
            Finding::note("no-config", say("There is no config.json, and no engine loads the weights without one."),
                          say("Export one.")));
    } else if (choices.config && choices.configIsOwn) {
        if (auto finding = checkJsonForm(*choices.config))
            resolution.findings.push_back(std::move(*finding));
    }
}

} // namespace

Analysis::Analysis(Checkpoint opened)
    : checkpoint(std::move(opened)), m_pendingRoles(startAssigningRoles(checkpoint.tensors)), weights(checkpoint),
      model(withQuantisation(recognise(checkpoint, weights), checkpoint, weights)), roles(m_pendingRoles.get()),
      m_findings(checkpoint.findings)
{
    std::array<std::uint64_t, static_cast<std::size_t>(DType::Unknown) + 1> bytes{};
    const auto bytesOf = [&](DType dtype) -> std::uint64_t& { return bytes[static_cast<std::size_t>(dtype)]; };
    for (const Tensor& tensor : checkpoint.tensors) {
        m_byteCount = saturatingSum(m_byteCount, tensor.bytes());
        bytesOf(tensor.dtype) = saturatingSum(bytesOf(tensor.dtype), tensor.bytes());
        if (std::ranges::find(m_dtypes, tensor.dtype) == m_dtypes.end())
            m_dtypes.push_back(tensor.dtype);
    }
    std::ranges::stable_sort(m_dtypes, std::greater(), bytesOf);
    for (const std::uint64_t parameters : weights.parameters())
        m_parameterCount = saturatingSum(m_parameterCount, parameters);
    append(m_findings, model->structureFindings());
    sortBySeverity(m_findings);
}

Text Analysis::summary() const
{
    const std::size_t tensors = checkpoint.tensors.size();
    std::vector<Text> parts;
    if (const auto layers = identity().layerCount)
        parts.push_back(*layers == 1 ? say("1 layer") : say("%1 layers", *layers));
    parts.push_back(tensors == 1 ? say("1 tensor") : say("%1 tensors", formatExact(tensors)));
    if (tensors > 0) {
        std::vector<std::string> names;
        for (const DType dtype : m_dtypes)
            names.emplace_back(dtypeName(dtype));
        const Text packed = describeStorage(checkpoint, weights);
        parts.insert(parts.end(), {say("%1 parameters", formatCount(m_parameterCount)),
                                   packed.empty() ? someOf(names) : packed, asText(formatBytes(m_byteCount))});
    }
    if (checkpoint.files.size() > 1)
        parts.push_back(say("%1 shards", checkpoint.files.size()));
    Text summary = identity().title;
    for (const Text& part : parts)
        summary = say("%1 · %2", summary, part);
    return summary;
}

Resolution Analysis::resolve(const Choices& choices, const Catalogue& catalogue) const
{
    Resolution resolution = model->resolve(choices, catalogue);
    resolution.findings.insert(resolution.findings.begin(), m_findings.begin(), m_findings.end());
    addConfigFindings(resolution, checkpoint, choices);
    append(resolution.findings, catalogue.findings());
    if (resolution.fields.empty() && !checkpoint.tensors.empty())
        resolution.findings.push_back(Finding::note("no-config-for-kind",
                                                    say("%1: Shapewright writes no config for it.", identity().title),
                                                    identity().advice));

    std::vector<std::string> guessed;
    for (const Field* field : guessesIn(resolution))
        guessed.push_back(field->key());
    if (!guessed.empty()) {
        resolution.findings.push_back(Finding::note("guess", say("These values are guesses: %1.", join(guessed, ", ")),
                                                    say("Check each against what you know of the model's training."))
                                          .onField(guessed.front()));
    }
    markAcceptedRepairs(resolution.findings, choices);
    sortBySeverity(resolution.findings);
    return resolution;
}

Result<std::shared_ptr<const Analysis>> analyse(const Location& path, const Job& job)
{
    auto checkpoint = openCheckpoint(path, job);
    if (!checkpoint)
        return fail(checkpoint.error());
    return std::make_shared<const Analysis>(std::move(*checkpoint));
}

std::vector<const Field*> guessesIn(const Resolution& resolution)
{
    std::vector<const Field*> guesses;
    for (const Field& field : resolution.fields) {
        if (field.isUsed && field.current.origin == Origin::Guess)
            guesses.push_back(&field);
    }
    std::ranges::stable_sort(guesses, {}, [](const Field* field) {
        return std::tuple(!field->isRequired, field->spec->rank == 0, field->spec->rank);
    });
    return guesses;
}

std::vector<Text> departuresIn(const Resolution& resolution)
{
    std::vector<Text> departures;
    for (const Field& field : resolution.fields) {
        if (field.isUsed && field.independent.origin == Origin::Matched &&
            field.current.value != field.independent.value) {
            departures.push_back(sentences(
                {say("%1 is %2 (%3), and the published value is %4.", field.key(), summariseValue(field.current.value),
                     originLabel(field.current.origin), summariseValue(field.independent.value)),
                 field.spec->risk}));
        }
    }
    return departures;
}

} // namespace sw
