#include "core/inference/analysis.h"

#include "core/base/strings.h"
#include "core/formats/format.h"

#include "core/inference/families/families.h"
#include "core/inference/fields/configaudit.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/inference/headerevidence.h"
#include "core/inference/packing/packingreport.h"
#include "core/inference/records/readrecord.h"
#include "core/inference/wrapperfindings.h"

#include <algorithm>

namespace sw {

namespace {

std::unique_ptr<const Model> recognise(const Checkpoint& checkpoint, const WeightSet& weights)
{
    if (checkpoint.conversion)
        return recogniseConverted(checkpoint, weights);
    if (auto adapter = recogniseAdapter(weights))
        return adapter;
    if (auto drafter = recogniseDrafter(checkpoint, weights))
        return drafter;
    if (auto model = recogniseLanguageModel(checkpoint, weights))
        return model;
    return describeOtherModel(checkpoint, weights);
}

std::vector<Role> rolesOf(const Checkpoint& checkpoint)
{
    if (!checkpoint.conversion)
        return assignRoles(checkpoint.tensors);
    const std::vector<Role> ofSources = assignRoles(checkpoint.conversion->tensors);
    std::vector<Role> roles(checkpoint.tensors.size());
    for (std::size_t index = 0; index < ofSources.size(); ++index)
        roles[checkpoint.conversion->storedIn[index]] = ofSources[index];
    return roles;
}

std::future<std::vector<Role>> startAssigningRoles(const Checkpoint& checkpoint)
{
    constexpr std::size_t kWorthAThread = 10'000;
    const auto policy =
        checkpoint.tensors.size() < kWorthAThread ? std::launch::deferred : std::launch::async | std::launch::deferred;
    return std::async(policy, rolesOf, std::cref(checkpoint));
}

/// Those that no other finding mentions. An edit is deliberate, so it is only a note.
void addDepartures(Resolution& resolution)
{
    for (const Field& field : resolution.fields) {
        const bool isEdited = field.effective.origin == Origin::Edited;
        const bool isUnmeant = field.effective.origin == Origin::Config && (field.configured || field.recorded) &&
                               field.matters() && !field.departsDeliberately;
        if (!field.departs() || !(isEdited || isUnmeant) ||
            std::ranges::count(resolution.findings, field.key(), &Finding::field) > 0)
            continue;
        Finding finding = Finding::note(Code::DiffersFromPublished, describeDeparture(field));
        if (isUnmeant)
            finding = Finding::warning(
                finding.code, finding.message,
                say("If you mean it, set the value yourself and export. Otherwise use the published one."));
        resolution.findings.push_back(
            std::move(finding).onField(field.key()).offering(action::SetField{formatValue(field.withoutConfig.value)}));
    }
}

/// Shapes identify nothing, so this is no fault. But a config copied from another drafter looks just like this.
void noteLookalike(Resolution& resolution)
{
    std::vector<std::string> keys;
    for (const Field& field : resolution.fields) {
        const Claim& usual = field.withoutConfig;
        const Json& value = field.effective.value;
        if (field.isUsed && field.matters() && field.configured && field.effective.origin == Origin::Config &&
            usual.origin == Origin::Guess && usual.value != value && std::ranges::count(usual.alternatives, value) == 0)
            keys.push_back(field.key());
    }
    if (keys.empty() || resolution.isIdentified || resolution.candidates.empty())
        return;
    resolution.findings.push_back(
        Finding::note(Code::DiffersFromLookalike,
                      say("The config's %1 cannot be checked, and would be wrong for %2, which has the same shapes.",
                          join(keys, ", "), someOf(resolution.candidates, 2)),
                      say("Say whether this is a published drafter or your own, or measure it."))
            .offering(action::NameCheckpoint{}));
}

void addConfigFindings(Resolution& resolution, const Checkpoint& checkpoint, const Context& context)
{
    if (const Finding* problem = context.configProblem()) {
        resolution.findings.push_back(*problem);
    } else if (!context.config() && !context.inputs.hasOwnConfig && !resolution.fields.empty() &&
               !checkpoint.conversion) {
        const bool isNested = std::ranges::count(resolution.findings, Code::NestedWeights, &Finding::code) > 0;
        resolution.findings.push_back(
            Finding::note(Code::NoConfig,
                          isNested && checkpoint.entry("config.json")
                              ? say("The config.json here is the target's, and the drafter has none.")
                              : say("There is no config.json, and no engine loads the weights without one."),
                          isNested ? say("Export a bundle, which has one.") : say("Export one.")));
    } else if (context.config() && context.usesOwnConfig()) {
        append(resolution.findings, checkJsonForm(*context.config()));
    }
}

/// A lone file may have any name. Beside a config.json, it is meant to be served from there.
void addFileNameFinding(Findings& findings, const Checkpoint& checkpoint, const Context& context)
{
    if (!context.inputs.hasOwnConfig || checkpoint.files.size() != 1 || checkpoint.tensors.empty())
        return;
    if (const Text cause = whyEnginesMissIt(checkpoint); !cause.empty()) {
        const bool mayBeRenamed = checkpoint.files.front().format == builtInFormats().front().name;
        findings.push_back(Finding::warning(Code::WeightsMisnamed, cause,
                                            mayBeRenamed ? say("Rename it to model.safetensors, or export a bundle.")
                                                         : say("Export a bundle, which holds them as safetensors."))
                               .inFile(checkpoint.name));
    }
}

} // namespace

Analysis::Analysis(std::unique_ptr<const Checkpoint> opened, QuantModules quantised)
    : m_checkpoint(std::move(opened)), m_pendingRoles(startAssigningRoles(*m_checkpoint)),
      weights(checkpoint, std::move(quantised)), model(recognise(checkpoint, weights)), roles(m_pendingRoles.get()),
      m_findings(checkpoint.findings)
{
    std::array<std::uint64_t, kDTypeCount> bytes{};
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
    if (identity().kind == "llm" || identity().isDrafter)
        addWrapperFindings(weights, m_findings);
    // A model that we do not know may pack its weights in ways of its own.
    if (identity().kind != "other")
        append(m_findings, checkPackings(checkpoint, weights));
    sortBySeverity(m_findings);
    if (identity().kind == "llm")
        m_tying = tyingByStorage(checkpoint, roles);
}

Result<void> Analysis::readRecord(const Job& job)
{
    SW_TRY_VALUE(read, checkpoint.conversion  ? recordOfGguf(checkpoint)
                       : identity().isDrafter ? readTrainerRecord(checkpoint, job)
                                              : Record());
    m_record = std::move(read);
    append(m_findings, m_record.findings);
    // This trainer always saves a drafter inside its target, so the wrapper is no fault.
    if (m_record.isOfTrainer && weights.isBesideTarget() &&
        std::erase_if(m_findings, [](const Finding& one) { return one.code == Code::WrapperPrefix; }) > 0) {
        m_findings.push_back(
            Finding::note(
                Code::NestedWeights,
                say("The drafter is saved with its target, under %1, where engines do not look.", weights.prefix()),
                say("Export a bundle, which holds the drafter alone."))
                .offering(action::MakeBundle{}));
    }
    sortBySeverity(m_findings);
    return {};
}

Text Analysis::summary() const
{
    return say("%1 · %2", identity().title, sizes());
}

Text Analysis::sizes() const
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
    Text line;
    for (const Text& part : parts)
        line = line.empty() ? part : say("%1 · %2", line, part);
    return line;
}

Json Analysis::circumstancesOf(const Context& context) const
{
    Json stamps = Json::object();
    for (const WeightFile& file : checkpoint.files)
        stamps[file.name] = {file.stamp.size, file.stamp.modified};
    const Choices& choices = context.choices;
    return {{"weights", std::move(stamps)},
            {"opening", m_opening},
            {"config", context.configContent()},
            {"target", choices.target ? choices.target->values : Json()},
            {"edits", choices.edits},
            {"measured", choices.measured ? choices.measured->record : Json()}};
}

std::string Analysis::unwrappedName(const Tensor& tensor) const
{
    return std::string(withoutPrefix(withoutInnerWrappers(tensor.name), identity().wrapperPrefix));
}

Text Analysis::explain(const Tensor& tensor, const Resolution& resolution) const
{
    const std::vector<std::string> sources = checkpoint.sourceNamesOf(tensor);
    return sentences({sources.empty() ? Text() : say("It was converted from %1.", someOf(sources, 2)),
                      model->explain(tensor.name, resolution),
                      explainPacking(weights, &tensor - checkpoint.tensors.data())});
}

Resolution Analysis::resolve(const Context& context, const Catalogue& catalogue) const
{
    Context valid = context;
    if (context.choices.measured)
        valid.evidence.record({*context.choices.measured});
    if (!valid.evidence.empty())
        valid.evidence = valid.evidence.validIn(circumstancesOf(context));
    valid.record = &m_record;
    if (const auto listed =
            valid.evidence.identifiedAs().empty() ? identityByListing(checkpoint, catalogue) : std::nullopt)
        valid.evidence.record({*listed});
    // An untied config loads both names and computes the same, so the storage does not prove it wrong.
    const Json& config = context.configContent();
    if (m_tying.isKnown() && valueAt(config, "tie_word_embeddings") != false &&
        valueAt(config, "text_config.tie_word_embeddings") != false)
        valid.evidence.record({{.probe = "storage", .claims = {{"tie_word_embeddings", m_tying}}}});
    Resolution resolution = model->resolve(valid, catalogue);
    resolution.evidence = valid.evidence;
    if (valid.config() && !resolution.fields.empty()) {
        // A config's values feed the rules for the keys that it lacks. What is inferred without it must not see them.
        valid.choices.useConfig(ConfigSource::None);
        Resolution bare = model->resolve(valid, catalogue);
        for (std::size_t index = 0; index < bare.fields.size(); ++index) {
            // A config that records "this is my own" keeps its name from identifying it.
            if (Claim& claim = bare.fields[index].withoutConfig;
                claim.origin != Origin::Matched || resolution.isIdentified)
                resolution.fields[index].withoutConfig = std::move(claim);
        }
    }
    resolution.findings.insert(resolution.findings.begin(), m_findings.begin(), m_findings.end());
    addConfigFindings(resolution, checkpoint, context);
    addFileNameFinding(resolution.findings, checkpoint, context);
    if (const Engine* engine = context.choices.engine;
        auto refusal = engine ? refusalOfGguf(checkpoint, identity(), *engine) : std::nullopt)
        resolution.findings.push_back(std::move(*refusal));
    append(resolution.findings, catalogue.findings());
    if (resolution.fields.empty() && !checkpoint.tensors.empty())
        resolution.findings.push_back(Finding::note(Code::NoConfigForKind,
                                                    say("%1: Shapewright writes no config for it.", identity().title),
                                                    identity().advice));

    std::vector<std::string> guessed;
    for (const Field* field : guessesIn(resolution, true))
        guessed.push_back(field->key());
    if (!guessed.empty()) {
        resolution.findings.push_back(
            Finding::note(
                Code::Guess, say("These values are guesses: %1.", join(guessed, ", ")),
                say("Ask whoever trained the model, and set each value. The first is the most harmful if wrong."))
                .onField(guessed.front()));
    }
    addDepartures(resolution);
    if (identity().isDrafter && context.knownAs().empty())
        noteLookalike(resolution);
    markAcceptedRepairs(resolution.findings, context.choices);
    append(resolution.findings, valid.evidence.findings());
    sortBySeverity(resolution.findings);
    judge(resolution);
    return resolution;
}

Result<std::shared_ptr<const Analysis>> analyse(Checkpoint checkpoint, const Job& job)
{
    auto owned = std::make_unique<const Checkpoint>(std::move(checkpoint));
    SW_TRY_VALUE(quantised, QuantModules::of(*owned, job));
    auto analysis = std::make_shared<Analysis>(std::move(owned), std::move(quantised));
    SW_TRY(analysis->readRecord(job));
    return analysis;
}

Result<std::shared_ptr<const Analysis>> analyse(const Location& path, const Job& job)
{
    SW_TRY_VALUE(checkpoint, openCheckpoint(path, job));
    return analyse(std::move(checkpoint), job);
}

} // namespace sw
