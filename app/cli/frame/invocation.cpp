#include "app/cli/frame/invocation.h"

#include "app/cli/frame/packingjson.h"
#include "core/base/strings.h"
#include "core/checkpoint/tree/tensorfilter.h"
#include "core/inference/advice.h"
#include "core/inference/catalogue/catalogue.h"

#include <algorithm>

namespace sw::cli {

namespace {

tl::unexpected<Finding> wrongUsage(const Text& message, const Text& remedy)
{
    return fail(Code::Usage, message, remedy);
}

Text knownDraftersLike(const std::string& name, const Catalogue& catalogue)
{
    std::vector<std::string> names;
    for (const KnownDrafter& drafter : catalogue.drafters())
        names.push_back(drafter.name);
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& known) { return nameScore(name, known); });
    return say("Known drafters: %1.", someOf(names, 5));
}

} // namespace

std::vector<std::string> engineNames()
{
    std::vector<std::string> names;
    for (const Engine& engine : engines())
        names.push_back(engine.name);
    return names;
}

std::vector<Option> withSharedOptions(const std::vector<Option>& own)
{
    std::vector<Option> options = {{"PATH", "",
                                    "A safetensors, PyTorch or GGUF file, an index, a model's or a trainer's folder, "
                                    "or a cached model's name. Any path may be [user@]host:/path or hf://owner/name"}};
    options.insert(options.end(), own.begin(), own.end());
    options.insert(
        options.end(),
        {
            {"--json", "", "Reply with one JSON object"},
            {"--target", "T", "The drafter's target: a known model's name, a config.json, a model folder or a GGUF"},
            {"--as", "NAME", "This is that known drafter; with none, it is your own, whatever its name"},
            {.names = "--set",
             .valueName = "KEY=VALUE",
             .help = "Set a field; repeatable, as in --set target_layer_ids=1,16,31",
             .isRepeatable = true},
            {"--engine", "NAME", "Apply one engine's rules", engineNames()},
            {"--config", "FILE", "Use this config instead of the config.json beside the weights"},
            {"--no-config", "", "Ignore the config.json beside the weights"},
            {"--template", "FILE", "Take unproven values from another drafter's config, as guesses"},
        });
    return options;
}

Option filterOption()
{
    return {"--filter", "TEXT",
            "Only tensors that pass each word: part of a name, a glob, re:REGEX, dtype:F32, shape:4096x* or shard:3"};
}

Json findingJson(const Finding& finding)
{
    Json json = {{"code", codeName(finding.code)},
                 {"severity", severityName(finding.severity)},
                 {"message", finding.message.english()},
                 {"remedy", remedyWithOption(finding)}};
    for (const auto& [key, subject] :
         {std::pair("file", finding.file), std::pair("tensor", finding.tensor), std::pair("field", finding.field)}) {
        if (!subject.empty())
            json[key] = subject;
    }
    if (const auto* set = finding.offers<action::SetField>())
        json["set"] = finding.field + '=' + set->value;
    return json;
}

Json replyAbout(const Analysis* opened, const Findings& findings)
{
    Json json = {{"kind", opened ? opened->identity().kind : "other"},
                 {"family", opened ? opened->identity().family : ""},
                 {"summary", opened ? opened->summary().english() : ""},
                 {"tensor_count", opened ? opened->checkpoint.tensors.size() : 0},
                 {"parameter_count", opened ? opened->parameterCount() : 0},
                 {"byte_count", opened ? opened->byteCount() : 0},
                 {"quantization", opened ? quantisationJson(opened->weights) : Json::array()},
                 {"findings", Json::array()}};
    for (const Finding& finding : findings)
        json["findings"].push_back(findingJson(finding));
    return json;
}

Invocation::Invocation(Arguments given, const Streams& to, const Location& configFolder)
    : arguments(std::move(given)), streams(to), out(to.out, to.outIsTerminal), err(to.err, to.errIsTerminal),
      catalogue(Catalogue::withUserEntries(configFolder)),
      locator(LoginPrompts{.onNotice = [this](const std::string& line) { err.line(asText(line), Colour::Dim); }})
{
}

Result<void> Invocation::openAt(const std::string& path, bool readsTokenizer)
{
    if (arguments.has("--config") && arguments.has("--no-config"))
        return wrongUsage(say("--config and --no-config contradict each other."), say("Give only one of them."));
    auto opened = Opener(catalogue, locator)
                      .open({path, arguments.value("--target"), arguments.value("--config"),
                             arguments.value("--template"), !arguments.has("--no-config"), readsTokenizer});
    if (!opened)
        return sw::fail(opened.error());
    m_opened = std::move(*opened);
    return applyChoices();
}

Result<void> Invocation::applyChoices()
{
    Choices& chosen = m_opened.context.choices;
    chosen.engine = findEngine(arguments.value("--engine"));
    if (arguments.has("--format"))
        chosen.format =
            lowerCase(arguments.value("--format")) == "native" ? ConfigFormat::Native : ConfigFormat::Speculators;
    chosen.knownAs = lowerCase(arguments.value("--as")) == kOwnCheckpoint ? kOwnCheckpoint : arguments.value("--as");
    if (!chosen.knownAs.empty() && chosen.knownAs != kOwnCheckpoint && !catalogue.findDrafter(chosen.knownAs))
        return wrongUsage(say("--as: %1 is not a known checkpoint.", chosen.knownAs),
                          knownDraftersLike(chosen.knownAs, catalogue));
    for (const std::string& setting : arguments.values("--set")) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos)
            return wrongUsage(say("--set: “%1” has no value.", setting), say("Write it as KEY=VALUE."));
        chosen.edits[std::string(trimmed(std::string_view(setting).substr(0, equals)))] = setting.substr(equals + 1);
    }
    resolve();
    SW_TRY(checkOptionsApply());
    SW_TRY(takeEditsByPath());

    for (const auto& [key, value] : chosen.edits) {
        const Field* field = findField(m_resolution.fields, key);
        if (field && !field->isUsed)
            report({Finding::warning(Code::UnusedEdit,
                                     say("%1 has no effect on this model as it is set up, and is not written.", key),
                                     say("Leave it out."))});
        if (field || m_resolution.fields.empty())
            continue;
        std::vector<std::string> keys;
        for (const Field& other : m_resolution.fields) {
            if (!other.beforeEdit.isCertain())
                keys.push_back(other.key());
        }
        const auto letters = [](const std::string& text) {
            std::string kept = lowerCase(text);
            std::erase_if(kept, [](char c) { return c == '_' || c == '-'; });
            return kept;
        };
        const auto meant = std::ranges::find_if(keys, [&, typed = letters(key)](const std::string& known) {
            return typed.size() > 3 && (letters(known).starts_with(typed) || typed.starts_with(letters(known)));
        });
        return wrongUsage(say("--set: this %1 has no field “%2”.", analysis().identity().title, key),
                          sentences({meant == keys.end() ? Text() : say("Did you mean %1?", *meant),
                                     say("You can set %1.", join(keys, ", "))}));
    }
    return {};
}

Result<void> Invocation::takeEditsByPath()
{
    auto& edits = m_opened.context.choices.edits;
    const auto typed = edits;
    for (const Field& field : m_resolution.fields) {
        for (const std::string& path : field.spec->readPaths) {
            // A path that counts layers from another start would make the numbers ambiguous.
            if (!edits.contains(path) || findField(m_resolution.fields, path) || field.spec->offsetAt(path) != 0)
                continue;
            if (!edits.emplace(field.key(), edits[path]).second)
                return wrongUsage(say("--set: %1 and %2 are the same field.", path, field.key()),
                                  say("Give only one of them."));
            edits.erase(path);
        }
    }
    if (edits != typed)
        resolve();
    return {};
}

Result<void> Invocation::checkOptionsApply() const
{
    const Identity& identity = analysis().identity();
    const bool hasFields = !m_resolution.fields.empty();
    // What a damaged file would be is not known, and its damage is the better answer.
    if (identity.kind == "other" && countOf(analysis().findings(), Severity::Error) > 0)
        return {};
    const std::initializer_list<std::tuple<const char*, bool, Text>> options = {
        {"--target", identity.isDrafter || identity.kind == "lora", say("drafters and adapters")},
        {"--as", identity.isDrafter && (hasFields || m_opened.context.choices.knownAs == kOwnCheckpoint),
         say("drafters that get a config")},
        {"--template", identity.isDrafter && hasFields, say("drafters that get a config")},
        {"--format", identity.isDrafter, say("drafters that get a config")},
        {"--recording", identity.isDrafter || arguments.command == "measure", say("drafters")},
        {"--set", hasFields, say("models that get a config")},
        {"--engine", identity.kind != "other" || arguments.command == "launch", say("models that Shapewright knows")},
    };
    for (const auto& [option, applies, kinds] : options) {
        if (arguments.has(option) && !applies)
            return wrongUsage(say("%1 applies only to %2, and %3 is of another kind: %4.", option, kinds,
                                  analysis().checkpoint.title(), identity.title),
                              say("Check the path, or leave %1 out.", option));
    }
    return {};
}

void Invocation::resolve()
{
    m_resolution = analysis().resolve(m_opened.context, catalogue);
}

Result<std::vector<std::size_t>> Invocation::filteredTensors(RoleSet roles) const
{
    const Checkpoint& checkpoint = analysis().checkpoint;
    SW_TRY_VALUE(filter, TensorFilter::parse(arguments.value("--filter"), checkpoint.files, roles));
    return filter.select(checkpoint.tensors, analysis().roles);
}

void Invocation::report(const Findings& findings)
{
    append(m_reported, findings);
}

Findings Invocation::findings() const
{
    Findings all = m_resolution.findings;
    std::erase_if(all, [this](const Finding& finding) {
        return std::ranges::any_of(m_reported, [&](const Finding& reported) {
            return reported.id() == finding.id() && reported.message.english() == finding.message.english();
        });
    });
    append(all, m_reported);
    sortBySeverity(all);
    return all;
}

Json Invocation::reply() const
{
    Json json = replyAbout(m_opened.analysis.get(), findings());
    json["verdict"] = verdictName(verdict());
    json["needs"] = m_resolution.needs;
    json.update(m_more);
    if (const Json* adapter = findPath(m_resolution.facts, "adapter"))
        json["adapter"] = *adapter;
    return json;
}

Verdict Invocation::verdict() const
{
    // A path that could not be opened, or weights that could not be read, show only among the reported findings.
    return std::ranges::any_of(m_reported,
                               [](const Finding& one) {
                                   return isDamage(one) && one.code != Code::FileChanged &&
                                          one.code != Code::UnsupportedFormat;
                               })
               ? Verdict::Broken
               : m_resolution.verdict;
}

void Invocation::printVerdict() const
{
    const Colour colour =
        std::array{Colour::Red, Colour::Yellow, Colour::Green, Colour::Bold}[static_cast<std::size_t>(verdict())];
    out.line(say("Verdict: %1. %2", verdictName(verdict()), explainVerdict(verdict(), m_resolution)), colour);
    if (verdict() == Verdict::NeedsInput && wantsTarget(analysis(), m_opened.context, m_resolution))
        out.line(say("Name the target first, with --target: it often settles several of them."), colour);
}

void Invocation::printProblems() const
{
    streams.out.flush();
    Findings problems = findings();
    // What ended the command comes last, next to the prompt.
    std::ranges::stable_sort(problems, {}, [this](const Finding& finding) {
        return std::ranges::count(m_reported, finding.code, &Finding::code) > 0;
    });
    for (const Finding& finding : problems) {
        const bool isMendedByBundle = finding.offers<action::StripPrefix>() || finding.code == Code::WeightsMisnamed;
        const bool isQuiet = finding.severity == Severity::Note && finding.code != Code::TrainingFolder;
        if (isQuiet || (m_hasBundled && isMendedByBundle))
            continue;
        if (const auto* action = finding.offers<action::RepairOnExport>(); action && m_hasRepaired)
            err.line(say("repaired [%1] %2 → %3", codeName(finding.code), finding.message, action->repair));
        else
            err.finding(finding);
    }
}

Status Invocation::finish(Status status, const Json& more) const
{
    printProblems();
    if (wantsJson()) {
        Json json = reply();
        json.update(more);
        streams.out << dumpJson(json, 2) << '\n';
    }
    return status;
}

Status Invocation::fail(const Finding& finding, const Json& more)
{
    report({finding});
    return finish(topicOf(finding.code) == Topic::Usage ? Status::WrongUsage : Status::Failed, more);
}

Status Invocation::statusOfReading() const
{
    return analysis().checkpoint.tensors.empty() ? Status::Failed : Status::Done;
}

} // namespace sw::cli
