#pragma once

#include "widgets/common/taskrunner.h"
#include "widgets/document/document.h"

namespace sw {

/// Reads checkpoints, targets and configs into the document, off the GUI thread. A failure leaves the document as it
/// was, and is reported through `Document::problemMet`.
class Loader : public QObject {
    Q_OBJECT

public:
    explicit Loader(Document& document, QObject* parent = nullptr);

    /// With what is remembered about it. A drafter without a memory gets `usualEngine`.
    void open(const OpenRequest& request, const Engine* usualEngine);
    /// Reads the open checkpoint again, and keeps the user's choices.
    void reload();
    void loadTarget(const QString& path);
    void loadConfig(const QString& path);
    /// As the target if the file describes a language model and a drafter is open, and else as the config.
    void loadDroppedConfig(const QString& path);
    void loadTemplate(const QString& path);

    TaskRunner& runner() { return m_runner; }

signals:
    void started(const QString& path);
    /// The document has just been given this.
    void restored(const sw::Loaded& loaded);

private:
    using Edit = std::function<void(Choices&)>;

    void change(const QString& description, const QString& path,
                std::function<Result<Edit>(const Opener&, const std::string&)> read);

    Document& m_document;
    TaskRunner m_runner;
};

} // namespace sw
