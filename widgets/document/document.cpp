#include "widgets/document/document.h"

#include "core/inference/fields/fieldvalue.h"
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

Result<Loaded> Loaded::load(const OpenRequest& request, const Services& services, const Job& job)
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
    Resolution resolution = analysis->resolve(opened->context, services.catalogue);
    return Loaded{request.path, std::move(*opened), std::move(tree), std::move(resolution)};
}

Document::Document(std::shared_ptr<const Services> services, QObject* parent)
    : QObject(parent), m_services(std::move(services))
{
}

void Document::open(Loaded loaded)
{
    m_bundle = {};
    replace(std::move(loaded));
}

void Document::reopen(Loaded loaded)
{
    const bool wasModified = isModified();
    loaded.opened.context.choices = choices();
    loaded.opened.context.evidence = context().evidence;
    // The config may have other faults now.
    loaded.opened.context.choices.acceptedRepairs.clear();
    loaded.resolution.reset();
    replace(std::move(loaded));
    if (wasModified)
        m_undoStack.resetClean();
}

void Document::close()
{
    open({});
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
    if (isOpen())
        m_state.resolution =
            loaded.resolution ? std::move(*loaded.resolution) : analysis().resolve(context(), m_services->catalogue);
    m_undoStack.clear();
    emit opened();
    emit changed();
    emit fieldSelected();
    emit tensorSelected();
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

void Document::applyFix(const Finding& finding)
{
    change(finding.field.empty() ? tr("Fix the config") : tr("Fix %1").arg(shown(finding.field)),
           [&](Choices& choices) { choices.applyFix(finding); });
}

void Document::markExported(std::shared_ptr<const JsonFile> written, const Location& bundle)
{
    if (bundle.isValid())
        m_bundle = bundle;
    Inputs inputs = context().inputs;
    inputs.hasOwnConfig |= written != nullptr;
    // The findings about the old file no longer hold.
    const bool auditsWritten = written && (context().config() || context().configProblem());
    if (auditsWritten)
        inputs = {.hasOwnConfig = true, .ownConfig = std::move(written), .vocabulary = inputs.vocabulary};
    setInputs(std::move(inputs));
    if (auditsWritten)
        change(tr("Audit the exported config"), [](Choices& choices) { choices.useConfig(ConfigSource::Own); });
    m_undoStack.setClean();
}

void Document::selectField(const std::string& key)
{
    if (std::exchange(m_selectedField, key) != key)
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
