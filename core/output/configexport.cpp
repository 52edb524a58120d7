#include "core/output/configexport.h"

#include "core/inference/fields/spellings.h"

namespace sw {
namespace {

/// Whether a finding about a config that we wrote shows that config to be wrong. Damaged weights do not.
bool spoilsExport(const Finding& finding)
{
    const Topic topic = topicOf(finding.code);
    const bool isAboutConfig = topic == Topic::Config || topic == Topic::Pairing || finding.hasFix();
    return finding.severity == Severity::Error
               ? isAboutConfig && (finding.code != Code::EngineUnsupported || finding.stopsExport)
               : finding.severity == Severity::Warning && finding.offers<action::RepairOnExport>();
}

} // namespace

Findings exportRefusals(const ExportSource& source)
{
    if (source.analysis.checkpoint.tensors.empty())
        return source.analysis.findings();
    if (const auto config = source.analysis.model->compose(source.resolution, source.context.configContent()); !config)
        return {config.error()};
    Findings refusals;
    for (const Finding& finding : source.resolution.findings) {
        if (finding.stopsExport)
            refusals.emplace_back(finding).severity = Severity::Error;
    }
    if (!refusals.empty())
        return refusals;
    const auto text = auditedConfigText(source);
    return text ? Findings() : Findings{text.error()};
}

Result<std::string> configText(const ExportSource& source, const Json& replaced)
{
    const Model& model = *source.analysis.model;
    Json existing = replaced.is_object() ? model.unknownKeysOf(replaced) : Json::object();
    if (const JsonFile* config = source.context.config())
        overlay(existing, config->content);
    if (source.analysis.identity().isDrafter && !missingConfigCode(existing, source.analysis.checkpoint).empty())
        erasePath(existing, "auto_map.AutoConfig");
    SW_TRY_VALUE(config, model.compose(source.resolution, existing));
    ExportRecord record = ExportRecord::of(source.resolution.fields, source.resolution.format);
    record.isOwn = source.context.knownAs() == kOwnCheckpoint;
    record.writeTo(config);
    return formatJsonFile(config);
}

Result<std::string> auditedConfigText(const ExportSource& source, const Json& replaced)
{
    SW_TRY_VALUE(text, configText(source, replaced));
    SW_TRY_VALUE(written, parseJsonFile(text, "config.json"));
    written.location = source.analysis.checkpoint.folder / "config.json";
    Context reopened = source.context;
    reopened.choices.useConfig(ConfigSource::Other, std::make_shared<const JsonFile>(std::move(written)));
    reopened.evidence = source.resolution.evidence;
    reopened.choices.edits.clear();
    reopened.choices.templateConfig.reset();
    const Findings findings = source.analysis.model->resolve(reopened, source.catalogue).findings;
    const auto fault = std::ranges::find_if(findings, spoilsExport);
    if (fault == findings.end())
        return std::move(text);
    return fail(Finding::error(Code::FailsCheck,
                               say("The config that would be written has a fault. %1", fault->message),
                               fault->offers<action::RepairOnExport>()
                                   ? say("Set the value yourself, or leave the existing config out.")
                                   : fault->remedy)
                    .onField(fault->field)
                    .offering(fault->offers<action::SetField>() ? fault->action : Action()));
}

} // namespace sw
