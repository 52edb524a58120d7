#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QHash>

namespace sw {

class Document;

/// Tells when a local file of the open checkpoint, or its config.json, changes on disk.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    explicit FileWatcher(const Document& document, QObject* parent = nullptr);

    /// Takes the files as they are now, as after a write of our own.
    void rewatch();
    void pause() { m_isPaused = true; }
    /// Reports what changed meanwhile, except config.json if we wrote that ourselves.
    void resume(bool wroteConfig);

signals:
    void fileChanged(const QString& name);

private:
    using Stamp = std::pair<qint64, QDateTime>;

    static Stamp stampOf(const QString& path);
    void compare();

    const Document& m_document;
    QFileSystemWatcher m_watcher;
    QHash<QString, Stamp> m_stamps;
    bool m_isPaused = false;
};

} // namespace sw
