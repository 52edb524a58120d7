#pragma once

#include "core/checkpoint/tree/tensortree.h"
#include "core/inference/opening.h"
#include "core/output/configexport.h"

#include <QObject>
#include <QUndoStack>

namespace sw {

/// What lasts as long as the window, and is shared with its background work.
struct Services {
    Catalogue catalogue;
    Locator locator;
};

/// A checkpoint as the loader delivers it.
struct Loaded {
    /// As the user gave it.
    std::string path;
    Opened opened;
    std::shared_ptr<const TensorTree> tree;
    /// Of the opened choices, if it has been worked out ahead of the GUI thread.
    std::optional<Resolution> resolution;

    /// Reads files, so it belongs on a worker thread.
    static Result<Loaded> load(const OpenRequest& request, const Services& services, const Job& job);
};

/// A copy of the document's state that a worker thread can keep.
struct Snapshot {
    std::shared_ptr<const Analysis> analysis;
    Context context;
    Resolution resolution;
    std::shared_ptr<const Services> services;

    ExportSource source() const { return {*analysis, context, resolution, services->catalogue}; }
};

/// The open checkpoint, the user's choices about it, and what is selected. Views only listen to it; they never
/// update each other.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(std::shared_ptr<const Services> services, QObject* parent = nullptr);

    const std::shared_ptr<const Services>& services() const { return m_services; }

    void open(Loaded loaded);
    /// Opens the same checkpoint afresh, and keeps the choices and whatever evidence still holds.
    void reopen(Loaded loaded);
    void close();
    bool isOpen() const { return m_state.analysis != nullptr; }

    // These need an open document.
    const std::string& path() const { return m_path; }
    const Analysis& analysis() const { return *m_state.analysis; }
    const std::shared_ptr<const TensorTree>& tree() const { return m_tree; }
    const Context& context() const { return m_state.context; }
    const Choices& choices() const { return m_state.context.choices; }
    const Resolution& resolution() const { return m_state.resolution; }
    const Snapshot& snapshot() const { return m_state; }

    QUndoStack& undoStack() { return m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }

    /// Makes one undoable step, unless `edit` changes nothing.
    void change(const QString& description, const std::function<void(Choices&)>& edit);
    /// Consecutive calls for one field are one step, until `endEditing`.
    void setField(const std::string& key, const std::string& text);
    void endEditing() { ++m_editingRun; }
    void resetField(const std::string& key);
    void applyFix(const Finding& finding);

    // Neither of these is a step to undo.
    void setInputs(Inputs inputs);
    void recordEvidence(const std::vector<Observation>& observations);

    /// Records an export. `written` is the new config.json, if it replaced the one beside the weights.
    void markExported(std::shared_ptr<const JsonFile> written, const Location& bundle);
    /// The folder of the last bundle, if any.
    const Location& bundle() const { return m_bundle; }

    const std::string& selectedField() const { return m_selectedField; }
    void selectField(const std::string& key);
    /// Null unless a tensor is selected.
    const Tensor* selectedTensor() const;
    /// The root when nothing is selected.
    NodeId selectedNode() const { return m_selectedNode; }
    void selectNode(NodeId node);

signals:
    /// Another checkpoint, or none, is open. `changed` follows.
    void opened();
    void changed();
    void fieldSelected();
    void tensorSelected();

    // Requests from one view to whichever can meet them.
    void editorRequested(const std::string& key);
    void revealRequested(const std::vector<std::string>& tensors);
    void problemMet(const sw::Finding& finding);

private:
    class ChangeCommand;

    void push(const QString& description, const std::function<void(Choices&)>& edit, const std::string& mergeKey);
    void setChoices(Choices choices);
    void resolve();
    void replace(Loaded loaded);

    std::shared_ptr<const Services> m_services;
    std::string m_path;
    Snapshot m_state;

    std::shared_ptr<const TensorTree> m_tree;
    QUndoStack m_undoStack;
    int m_editingRun = 0;

    Location m_bundle;
    std::string m_selectedField;
    NodeId m_selectedNode = 0;
};

} // namespace sw
