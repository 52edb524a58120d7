#include "widgets/document/document.h"

#include "core/inference/advice.h"
#include "core/inference/fields/fieldvalue.h"
#include "widgets/common/taskrunner.h"
#include "widgets/common/words.h"

namespace sw {

class Document::ChangeCommand final : public QUndoCommand {
public:
    ChangeCommand(Document& document, const QString& description, Choices after, std::string mergeKey)
        : QUndoCommand(description), m_document(document), m_before(document.choices()), m_after(std::move(after)),
          m_mergeKey(std::move(mergeKey))
    {
    }

    void redo() override { m_document.setChoices(m_after); }
    void undo() override { m_document.setChoices(m_before); }
    int id() const override { return m_mergeKey.empty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* next) override
    {
        const auto& other = static_cast<const ChangeCommand&>(*next);
        if (other.m_mergeKey != m_mergeKey)
            return false;
        m_after = other.m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Choices m_before;
    Choices m_after;
    std::string m_mergeKey;
};

Result<Loaded> Loaded::load(const OpenRequest& request, const Services& services, const Job& job,
                            const std::function<void(Loaded&)>& restore)
{
    auto opened = Opener(services.catalogue, services.locator, job).open(request);
    if (!opened)
        return fail(opened.error());
    const std::shared_ptr<const Analysis> analysis = opened->analysis;
    if (analysis->checkpoint.tensors.empty())
        return fail(analysis->findings().front());
    // The tree points into the analysis, so it keeps that alive.
    std::shared_ptr<const TensorTree> tree(
        new TensorTree(analysis->checkpoint.tensors, analysis->roles, analysis->weights.parameters()),
        [analysis](const TensorTree* done) { delete done; });
    Loaded loaded{request.path, std::move(*opened), std::move(tree)};
    if (restore)
        restore(loaded);
    loaded.resolution = analysis->resolve(loaded.opened.context, services.catalogue);
    return loaded;
}

Document::Document(std::shared_ptr<const Services> services, QObject* parent)
    : QObject(parent), m_services(std::move(services))
{
}

void Document::open(Loaded loaded)
{
    m_exported = loaded.exported;
    m_launch = {loaded.bundle.folder,
                {stringOf(valueAt(loaded.memory, "launch.drafter")), stringOf(valueAt(loaded.memory, "launch.target"))},
                static_cast<std::uint64_t>(
                    std::max<std::int64_t>(integerOf(valueAt(loaded.memory, "launch.gpus")).value_or(1), 1))};
    m_bundleConfig = loaded.bundle.config;
    replace(std::move(loaded));
}

void Document::reopen(Loaded loaded)
{
    loaded.opened.context.choices = choices();
    loaded.opened.context.evidence = context().evidence;
    // The config may have other faults now.
    loaded.opened.context.choices.acceptedRepairs.clear();
    m_exported.acceptedRepairs.clear();
    loaded.resolution.reset();
    replace(std::move(loaded));
}

void Document::replace(Loaded loaded)
{
    // Views still point into the old state until they hear of the new.
    const Snapshot old =
        std::exchange(m_state, {std::move(loaded.opened.analysis), std::move(loaded.opened.context), {}, m_services});
    m_path = std::move(loaded.path);
    m_tree = std::move(loaded.tree);

    m_selectedField.clear();
    m_selectedNode = 0;
    m_state.resolution =
        loaded.resolution ? std::move(*loaded.resolution) : analysis().resolve(context(), m_services->catalogue);
    m_undoStack.clear();
    emit opened();
    emit changed();
}

void Document::resolve()
{
    m_state.resolution = analysis().resolve(context(), m_services->catalogue);
    emit changed();
}

void Document::setChoices(Choices choices)
{
    m_state.context.choices = std::move(choices);
    resolve();
}

void Document::setInputs(Inputs inputs)
{
    m_state.context.inputs = std::move(inputs);
    resolve();
}

void Document::recordEvidence(const std::vector<Observation>& observations)
{
    m_state.context.evidence.record(observations);
    resolve();
}

void Document::push(const QString& description, const std::function<void(Choices&)>& edit, const std::string& mergeKey)
{
    Choices after = choices();
    edit(after);
    if (after != choices())
        m_undoStack.push(new ChangeCommand(*this, description, std::move(after), mergeKey));
}

void Document::change(const QString& description, const std::function<void(Choices&)>& edit)
{
    push(description, edit, {});
}

void Document::setField(const std::string& key, const std::string& text)
{
    const Field* field = findField(resolution().fields, key);
    // Typing the value of a guess, or of a departure from the published one, confirms it and so is an edit.
    const bool restoresInferred =
        field && field->beforeEdit.origin > Origin::Guess &&
        (field->withoutConfig.origin != Origin::Matched || field->beforeEdit.value == field->withoutConfig.value) &&
        parseValue(*field->spec, text) == field->beforeEdit.value;
    push(
        tr("Set %1").arg(shown(key)),
        [&](Choices& choices) {
            if (restoresInferred)
                choices.edits.erase(key);
            else
                choices.edits[key] = text;
        },
        key + ':' + std::to_string(m_editingRun));
}

void Document::resetField(const std::string& key)
{
    change(tr("Reset %1").arg(shown(key)), [&](Choices& choices) { choices.edits.erase(key); });
}

void Document::discardEdits()
{
    change(tr("Discard the edits"), [this](Choices& choices) {
        choices.edits = m_exported.edits;
        choices.acceptedRepairs = m_exported.acceptedRepairs;
        choices.measured = m_exported.measured;
    });
}

void Document::chooseValue(const std::string& key, const Json& value)
{
    endEditing();
    setField(key, formatValue(value));
    endEditing();
}

void Document::applyAllFixes()
{
    change(tr("Fix all"),
           [this](Choices& choices) { choices = withAllFixes(analysis(), context(), m_services->catalogue); });
}

bool Document::hasFixes() const
{
    return std::ranges::any_of(resolution().findings, isFixedByFixAll);
}

void Document::applyFix(const Finding& finding)
{
    change(finding.field.empty() ? tr("Fix the config") : tr("Fix %1").arg(shown(finding.field)),
           [&](Choices& choices) { choices.applyFix(finding); });
}

Findings Document::findings() const
{
    Findings all = resolution().findings;
    std::erase_if(all, [this](const Finding& one) {
        return bundle().isValid() && (one.code == Code::NoConfig || one.code == Code::ForeignConfig);
    });
    return all;
}

bool Document::hasSameValues(const Choices& left, const Choices& right)
{
    return std::tie(left.edits, left.acceptedRepairs, left.measured) ==
           std::tie(right.edits, right.acceptedRepairs, right.measured);
}

bool Document::usesMeasuredValues() const
{
    return choices().measured && choices().measured->holdsIn(analysis().circumstancesOf(context()));
}

bool Document::needsExport() const
{
    const JsonFile* own = context().inputs.ownConfig.get();
    // llama.cpp takes the settings of a GGUF from its header.
    if (resolution().fields.empty() || analysis().checkpoint.conversion ||
        (!bundle().isValid() && own && context().usesOwnConfig() && hasSameValues(choices(), {})))
        return false;
    const Json& served = bundle().isValid() ? m_bundleConfig : own ? own->content : nullJson();
    return configText(m_state.source()) != formatJsonFile(served) ||
           (!bundle().isValid() && !own->irregularities.empty());
}

const Target* Document::knownTarget() const
{
    if (choices().target || !resolution().isIdentified)
        return choices().target.get();
    const KnownTarget* known = m_services->catalogue.findTarget(stringOf(valueAt(resolution().facts, "target.name")));
    return known ? &known->target : nullptr;
}

void Document::markExported(const ExportPlan::Outcome& outcome, const std::string& text)
{
    if (outcome.bundle.isValid() || outcome.ownConfig) {
        m_launch.bundle = outcome.bundle;
        m_bundleConfig = parseJsonFile(text, {}).value_or(JsonFile()).content;
    }
    if (outcome.ownConfig) {
        // The findings about the old file no longer hold.
        m_state.context.inputs = {
            .hasOwnConfig = true, .ownConfig = outcome.ownConfig, .vocabulary = context().inputs.vocabulary};
        change(tr("Audit the exported config"), [](Choices& choices) { choices.useConfig(ConfigSource::Own); });
    }
    if (outcome.bundle.isValid()) {
        // The bundle has these repairs, whatever the old config says.
        change(tr("Accept the exported repairs"), [this](Choices& choices) {
            for (const Finding& finding : resolution().findings) {
                if (finding.offers<action::RepairOnExport>())
                    choices.applyFix(finding);
            }
        });
    }
    m_exported = choices();
    resolve();
}

void Document::setLaunchOptions(LaunchOptions options)
{
    m_launch = std::move(options);
    emit changed();
}

void Document::addJob(TaskRunner& runner, const std::function<QString()>& title)
{
    const auto report = [this, job = &runner](const QString& status) {
        // With several jobs at once, the line stays with the one that has it.
        if (!m_jobStatus.isEmpty() && m_jobInStatus != job)
            return;
        m_jobInStatus = job;
        m_jobStatus = status;
        emit jobStatusChanged();
    };
    connect(&runner, &TaskRunner::runningChanged, this,
            [report, title](bool isRunning) { report(isRunning ? title() : QString()); });
    connect(&runner, &QObject::destroyed, this, [report] { report({}); });
    connect(&runner, &TaskRunner::progressed, this, [report, title, &runner](quint64 done, quint64 total) {
        const auto seconds = runner.secondsLeft();
        report(!seconds ? title()
                        : title() + tr(": %1%, %2 left")
                                        .arg(qRound(100.0 * static_cast<double>(done) / static_cast<double>(total)))
                                        .arg(spellDuration(*seconds)));
    });
}

void Document::selectField(const std::string& key)
{
    // Also for the same field, since a tensor may have taken the inspector meanwhile.
    m_selectedField = key;
    emit fieldSelected();
}

const Tensor* Document::selectedTensor() const
{
    if (!isOpen() || !m_tree->node(m_selectedNode).isTensor())
        return nullptr;
    return &m_tree->tensors()[m_tree->node(m_selectedNode).tensor];
}

void Document::selectNode(NodeId node)
{
    if (std::exchange(m_selectedNode, node) != node)
        emit tensorSelected();
}

} // namespace sw
