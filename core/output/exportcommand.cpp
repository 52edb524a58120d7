#include "core/output/exportcommand.h"

#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/output/launch.h"

namespace sw {

std::string targetArgument(const Target& target)
{
    return target.isKnown ? stringOf(valueAt(target.values, "name"))
                          : (target.folder.isValid() ? target.folder : target.configFile).text();
}

std::string exportCommandLine(const ExportSource& source, const Location& bundle)
{
    const Choices& choices = source.context.choices;
    const Checkpoint& checkpoint = source.analysis.checkpoint;

    LaunchStep step{.arguments = {"shapewright-cli", "export", checkpoint.absolutePath()}};
    const auto add = [&](const char* option, const std::string& value) {
        if (!value.empty())
            step.arguments.insert(step.arguments.end(), {option, value});
    };
    add("--target", choices.target ? targetArgument(*choices.target) : "");
    add("--as", source.resolution.evidence.identifiedAs().empty() ? choices.knownAs
                                                                  : source.resolution.evidence.identifiedAs());
    add("--engine", choices.engine ? choices.engine->name : "");
    add("--template", choices.templateConfig ? choices.templateConfig->location.text() : "");
    add("--config", choices.configSource == ConfigSource::Other ? choices.otherConfig->location.text() : "");
    if (choices.configSource == ConfigSource::None)
        step.arguments.emplace_back("--no-config");
    add("--format", !choices.format ? "" : choices.format == ConfigFormat::Native ? "native" : "speculators");
    // What the window learnt by reading or running the weights is not known to a new run, so it is set too.
    Context bare{source.context.inputs, choices};
    bare.choices.measured.reset();
    if (choices.target && targetArgument(*choices.target).empty())
        bare.choices.target.reset();
    const Fields without = source.analysis.resolve(bare, source.catalogue).fields;
    std::string unset;
    for (const Field& field : source.resolution.fields) {
        const Claim& claim = field.effective;
        const Claim& plain = findField(without, field.key())->effective;
        const std::string setting = field.key() + '=' + formatValue(claim.value);
        if (!field.isUsed || !claim.isKnown())
            continue;
        // Setting a guess would make it a fact.
        if (claim.origin == Origin::Guess && claim.value != plain.value && field.matters())
            unset += ' ' + printable(setting);
        else if (claim.origin == Origin::Edited ||
                 (claim.origin > Origin::Guess && (claim.value != plain.value || plain.origin <= Origin::Guess)))
            add("--set", setting);
    }
    if (bundle.isValid())
        step.arguments.insert(step.arguments.end(), {"--bundle", bundle.text(), "--force", "--backup"});
    return shellCommand({.steps = {step}}) +
           (unset.empty() ? "" : "\n# Still guesses, which this command does not set:" + unset);
}

} // namespace sw
