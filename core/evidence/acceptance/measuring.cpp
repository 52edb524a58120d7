#include "core/evidence/acceptance/measuring.h"

#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/evidence/acceptance/conclusions.h"
#include "core/evidence/acceptance/fingerprint.h"
#include "core/evidence/acceptance/helperprogram.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/rule.h"
#include "core/storage/fileerrors.h"
#include "core/storage/local/localstorage.h"

namespace sw {

namespace {

const std::string kMeasureProgram = "shapewright-measure";

tl::unexpected<Finding> refuse(const Text& message, const Text& remedy)
{
    return fail(Code::CannotMeasure, message, remedy);
}

Text serveInstead()
{
    return say("Serve it, and read the acceptance in the engine's log.");
}

Result<void> checkKind(const Analysis& analysis, const Resolution& resolution)
{
    if (std::ranges::any_of(analysis.findings(),
                            [](const Finding& one) { return isDamage(one) && !one.offers<action::StripPrefix>(); }))
        return refuse(say("A damaged drafter cannot be measured."), say("Mend its errors first."));

    if (!Measuring::covers(analysis.identity()) || resolution.isVariant) {
        return refuse(say("Shapewright can measure only DFlash and DFlash 2 drafters, and %1 is of another kind: %2.",
                          analysis.checkpoint.title(), analysis.identity().title),
                      analysis.identity().isDrafter ? serveInstead() : say("Give the path of the drafter."));
    }
    if (analysis.checkpoint.folder.traits().hasOnlyHeaders)
        return fail(noWeights());
    if (analysis.checkpoint.conversion && analysis.checkpoint.find("d2t"))
        return refuse(say("Shapewright cannot run a GGUF drafter with a reduced vocabulary."),
                      say("Measure the drafter that it was made from. Both take the same settings."));
    if (std::ranges::any_of(analysis.weights.all(), [](const Weight& weight) { return weight.packing != nullptr; }))
        return refuse(say("Shapewright cannot run a quantised drafter."),
                      say("Measure the drafter that it was made from. Both take the same settings."));
    return {};
}

Result<void> checkRunnable(const Analysis& analysis, const Resolution& resolution, const Json& rules)
{
    SW_TRY(checkKind(analysis, resolution));
    for (const Finding& finding : resolution.findings) {
        if (finding.stopsExport && finding.severity == Severity::Error &&
            (rules["constants"].contains(finding.field) || finding.field == "hidden_act"))
            return refuse(say("A drafter with an invalid %1 cannot be measured.", finding.field), say("Correct it."));
    }
    for (const Rule& limit : Rule::listFromJson(rules["limits"])) {
        if (holds(limit.when, resolution.facts))
            return refuse(limit.why, serveInstead());
    }
    return {};
}

Finding helperError(const HelperReply& reply)
{
    const auto text = [&](const char* key) { return stringOf(valueAt(reply.error, key)); };
    if (!reply.error.is_null())
        return {Severity::Error,
                findCode(text("code")).value_or(Code::CannotMeasure),
                asText(text("message")),
                asText(text("remedy")),
                text("file"),
                text("tensor"),
                text("field")};
    if (reply.outcome.status == ProgramOutcome::kNotFound) {
        return Finding::error(
            Code::CannotMeasure,
            say("Measuring needs the program %1, which cannot be started: %2", kMeasureProgram, reply.lastWords()),
            say("It comes with Shapewright. Keep it in the folder of shapewright-cli."));
    }
    return Finding::error(Code::CannotMeasure,
                          sentences({say("%1 was killed or failed.", kMeasureProgram), asText(reply.lastWords())}),
                          say("It needs memory for the drafter and the target's head, and up to 4 GB more. Free some, "
                              "or use a larger machine."));
}

} // namespace

bool Measuring::covers(const Identity& identity)
{
    return isAmong(identity.family, stringsOf(parseResource("measuring.json")["families"]));
}

std::optional<Finding> Measuring::obstacle(const Analysis& analysis, const Resolution& resolution)
{
    const Result<void> checked = checkKind(analysis, resolution);
    return checked ? std::nullopt : std::optional(checked.error());
}

Result<Measuring> Measuring::plan(const Analysis& analysis, Context context, const Catalogue& catalogue,
                                  std::shared_ptr<const Recording> recording, Scope scope, const Job& job)
{
    Measuring planned(analysis, std::move(recording));
    const Recording& recorded = *planned.m_recording;
    const Json rules = parseResource("measuring.json");
    // An earlier measurement must not stand in for the config.
    context.evidence.record({{.probe = kMeasuringProbe}});
    planned.m_circumstances = analysis.circumstancesOf(context);
    const auto given = std::exchange(context.choices.target, recorded.target());
    planned.m_resolution = analysis.resolve(context, catalogue);
    SW_TRY(checkRunnable(analysis, planned.m_resolution, rules));

    const Findings& findings = planned.m_resolution.findings;
    // A config that contradicts the recorded target may well be right. Only the user's word says that it is not.
    const bool isNamed = given && given != recorded.target();
    const auto mismatch = std::ranges::find_if(
        findings, [&](const Finding& one) { return one.code == Code::TargetMismatch && !(isNamed && one.hasFix()); });
    if (mismatch != findings.end()) {
        Finding refusal = otherRecording(recorded, mismatch->message);
        refusal.remedy = sentences(
            {refusal.remedy,
             mismatch->hasFix() ? say("If the recorded model is the right one, name it as the target too.") : Text()});
        return fail(std::move(refusal));
    }
    if (isNamed) {
        SW_TRY(checkRecordedTarget(recorded, *given, job));
        context.choices.target = given;
        planned.m_resolution = analysis.resolve(context, catalogue);
    }
    for (const auto& [key, paths] : rules["constants"].items()) {
        for (const std::string& path : stringsOf(paths)) {
            if (const Json& value = valueAt(planned.m_resolution.facts, path); !value.is_null())
                planned.m_request.settings.emplace(key, value);
        }
    }
    SW_TRY(planned.takeSettings(scope));
    return planned;
}

Result<void> Measuring::takeSettings(Scope scope)
{
    for (const std::string& key : setting::kSearchable) {
        const Field& field = *findField(m_resolution.fields, key);
        const auto fault = std::ranges::find_if(
            m_resolution.findings, [&](const Finding& one) { return one.field == key && one.stopsExport; });
        const bool isFaulty = fault != m_resolution.findings.end();
        const bool isSearched = scope == Scope::Search && field.effective.origin != Origin::Edited;
        if (isFaulty && !isSearched) {
            Finding refusal = *fault;
            refusal.severity = Severity::Error;
            if (refusal.code == Code::UnknownValue) {
                refusal.remedy = say("Search for the settings that it was trained with.");
                refusal.action = action::SearchSettings{};
            }
            return fail(std::move(refusal));
        }
        // Nothing checks a config's value while it has no effect, as a window has none without sliding layers.
        const bool isUnchecked = !field.isUsed && !valueProblem(*field.spec, field.effective.value).empty();
        const Claim& claim = isFaulty || isUnchecked ? field.withoutConfig : field.effective;
        m_startsFromConfig = m_startsFromConfig && !isFaulty;
        m_request.settings[key] =
            claim.isKnown() ? claim.value : valueAt(parseResource("measuring.json")["starts"], key);
        if (!isSearched)
            continue;
        std::vector<Json>& others = m_request.searched[key] = field.withoutConfig.alternatives;
        if (field.withoutConfig.isKnown())
            others.push_back(field.withoutConfig.value);
        if (claim.origin > Origin::Guess)
            m_request.stated.push_back(key);
    }
    return {};
}

Text Measuring::transferNotice() const
{
    const Checkpoint& drafter = m_analysis.checkpoint;
    std::uint64_t bytes = drafter.folder.traits().usesNetwork ? m_analysis.byteCount() : 0;
    if (m_recording->file().folder.traits().usesNetwork) {
        const std::size_t layers = m_request.searched.contains(setting::kTaps)
                                       ? m_recording->layerCount()
                                       : m_request.settings[setting::kTaps].size();
        const std::uint64_t tables = m_request.searched.contains(setting::kMask) ? 2 : 1;
        bytes += tables * m_recording->head().bytes() + layers * m_recording->output(0).bytes();
    }
    return bytes == 0 ? Text()
                      : say("Measuring runs on this machine, so about %1 moves over the network. To avoid that, put "
                            "the drafter, the recording and Shapewright on one host.",
                            formatBytes(bytes));
}

Result<Measurement> Measuring::ask(const Job& job, const std::function<void(const Text&)>& onNotice) const
{
    const Location& drafter = m_analysis.checkpoint.source;
    const Location& recording = m_recording->file().source;
    MeasureRequest request = m_request;
    HelperReply reply{{ProgramOutcome::kNotFound}};
    if (drafter.traits().isOnAnotherHost && drafter.sharesStorageWith(recording)) {
        request.drafter = drafter.path();
        request.recording = recording.path();
        // shapewright-cli may be a link into the folder that the archive was unpacked in.
        const std::string script =
            R"(cli=$(command -v shapewright-cli) || exit 127; cli=$(readlink -f "$cli"); exec "${cli%/*}/$0")";
        auto there = askHelper(drafter, {"sh", "-c", script, kMeasureProgram}, request, job);
        if (!there && there.error().code != Code::NoShell)
            return fail(there.error());
        reply = there.value_or(reply);
    }
    if (reply.outcome.status == ProgramOutcome::kNotFound) {
        if (const Text notice = transferNotice(); !notice.empty())
            onNotice(notice);
        request.drafter = drafter.text();
        request.recording = recording.text();
        SW_TRY_VALUE(here, askHelper(localFile({}), {programBesideOurs(kMeasureProgram)}, request, job));
        reply = std::move(here);
    }
    if (reply.result.is_null())
        return fail(helperError(reply));
    return reply.result.get<Measurement>();
}

Result<MeasureReport> Measuring::run(const Job& job, const std::function<void(const Text&)>& onNotice) const
{
    SW_TRY_VALUE(measurement, ask(job, onNotice));
    for (const Checkpoint* checkpoint : {&m_analysis.checkpoint, &m_recording->file()}) {
        for (std::uint32_t file = 0; file < checkpoint->files.size(); ++file)
            SW_TRY(checkUnchanged(*checkpoint, file, job));
    }
    const bool hasConfig =
        std::ranges::any_of(m_resolution.fields, [](const Field& one) { return one.configured.has_value(); });
    MeasureResult measured{std::move(measurement),
                           m_request,
                           m_recording->file().source.name(),
                           m_recording->target()->name,
                           m_recording->longestText(),
                           hasConfig,
                           m_startsFromConfig};
    Observation observation = conclude(measured, m_circumstances);
    return MeasureReport{std::move(measured), std::move(observation)};
}

} // namespace sw
