#pragma once

#include "core/checkpoint/tree/tensortree.h"
#include "core/evidence/acceptance/recording.h"
#include "core/inference/opening.h"
#include "core/output/bundle.h"
#include "core/output/launch.h"
#include "widgets/document/requests.h"

#include <QObject>
#include <QUndoStack>

namespace sw {

class TaskRunner;

/// What lasts as long as the window, and is shared with its background work.
struct Services {
    Catalogue catalogue;
    Locator locator;
    /// Where the choices about each checkpoint are kept; invalid if they are not.
    Location memoryFolder;
};

/// A folder that an export made, and the config that it holds.
struct ExportedBundle {
    Location folder;
    Json config;
};

/// A checkpoint as the loader delivers it.
struct Loaded {
    /// As the user gave it.
    std::string path;
    Opened opened;
    std::shared_ptr<const TensorTree> tree;
    /// Of the opened choices, if it has been worked out ahead of the GUI thread.
    std::optional<Resolution> resolution;

    // What an earlier visit left; see memory.h.
    Json memory;
    Choices exported;
    std::shared_ptr<const Recording> recording;
    ExportedBundle bundle;
    /// About what could not be restored.
    Findings notices;

    /// Reads files, so it belongs on a worker thread. `restore` may change what was opened before it is resolved.
    static Result<Loaded> load(const OpenRequest& request, const Services& services, const Job& job,
                               const std::function<void(Loaded&)>& restore = {});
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

    bool isOpen() const { return m_state.analysis != nullptr; }

    // These need an open document.
    const std::string& path() const { return m_path; }
    const Analysis& analysis() const { return *m_state.analysis; }
    const std::shared_ptr<const TensorTree>& tree() const { return m_tree; }
    const Context& context() const { return m_state.context; }
    const Choices& choices() const { return m_state.context.choices; }
    const Resolution& resolution() const { return m_state.resolution; }
    /// The resolution's, without the call for an export once a folder has been exported.
    Findings findings() const;
    const Snapshot& snapshot() const { return m_state; }

    QUndoStack& undoStack() { return m_undoStack; }
    /// Whether there are values that no export has written.
    bool isModified() const { return !hasSameValues(choices(), m_exported); }
    const Choices& exportedChoices() const { return m_exported; }
    /// Whether measured values have been taken up, and still hold.
    bool usesMeasuredValues() const;
    /// Whether the folder that would be served lacks the config as it now stands.
    bool needsExport() const;
    /// The target that was named or, for an identified drafter, the published one. Null if there is neither.
    const Target* knownTarget() const;

    /// Makes one undoable step, unless `edit` changes nothing.
    void change(const QString& description, const std::function<void(Choices&)>& edit);
    /// Consecutive calls for one field are one step, until `endEditing`.
    void setField(const std::string& key, const std::string& text);
    void endEditing() { ++m_editingRun; }
    void resetField(const std::string& key);
    /// Goes back to the values of the last export.
    void discardEdits();
    /// One step of its own, as a link or a list makes it.
    void chooseValue(const std::string& key, const Json& value);
    void applyFix(const Finding& finding);
    void applyAllFixes();
    bool hasFixes() const;

    // Neither of these is a step to undo.
    void setInputs(Inputs inputs);
    void recordEvidence(const std::vector<Observation>& observations);

    void markExported(const ExportPlan::Outcome& outcome, const std::string& text);
    /// The folder of the last bundle, if that is what would be served.
    const Location& bundle() const { return m_launch.bundle; }
    const LaunchOptions& launchOptions() const { return m_launch; }
    void setLaunchOptions(LaunchOptions options);

    /// Makes work that can take long known to the whole tab, for as long as the runner lives.
    void addJob(TaskRunner& runner, const std::function<QString()>& title);
    /// Empty while no job runs.
    const QString& jobStatus() const { return m_jobStatus; }

    const std::string& selectedField() const { return m_selectedField; }
    void selectField(const std::string& key);
    /// Null unless a tensor is selected.
    const Tensor* selectedTensor() const;
    /// The root when nothing is selected.
    NodeId selectedNode() const { return m_selectedNode; }
    void selectNode(NodeId node);

signals:
    /// The checkpoint has been read, or read again. Every view must be made anew; `changed` follows.
    void opened();
    void changed();
    void fieldSelected();
    void tensorSelected();
    void jobStatusChanged();

    // Requests from one view to whichever can meet them.
    void editorRequested(const std::string& key);
    void revealRequested(const std::vector<std::string>& tensors);
    void problemMet(const sw::Finding& finding);
    void pageRequested(sw::Page page);
    void requested(sw::Request request);
    void openRequested(const QString& path);

private:
    class ChangeCommand;

    void push(const QString& description, const std::function<void(Choices&)>& edit, const std::string& mergeKey);
    static bool hasSameValues(const Choices& left, const Choices& right);
    void setChoices(Choices choices);
    void resolve();
    void replace(Loaded loaded);

    std::shared_ptr<const Services> m_services;
    std::string m_path;
    Snapshot m_state;

    std::shared_ptr<const TensorTree> m_tree;
    QUndoStack m_undoStack;
    int m_editingRun = 0;

    Choices m_exported;
    LaunchOptions m_launch;
    Json m_bundleConfig;
    QString m_jobStatus;
    const void* m_jobInStatus = nullptr;
    std::string m_selectedField;
    NodeId m_selectedNode = 0;
};

} // namespace sw
