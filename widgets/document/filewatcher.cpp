#include "widgets/document/filewatcher.h"

#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QFileInfo>

namespace sw {

FileWatcher::FileWatcher(const Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::opened, this, &FileWatcher::rewatch);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &FileWatcher::compare);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &FileWatcher::compare);
}

FileWatcher::Stamp FileWatcher::stampOf(const QString& path)
{
    const QFileInfo info(path);
    return {info.size(), info.lastModified()};
}

void FileWatcher::rewatch()
{
    // The system allows each user only so many watches.
    constexpr std::size_t kMostFiles = 256;
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    m_stamps.clear();
    if (!m_document.isOpen() || !m_document.analysis().checkpoint.folder.traits().isLocal)
        return;
    const Checkpoint& checkpoint = m_document.analysis().checkpoint;
    const auto watch = [&](const std::string& name) {
        const QString path = QString::fromStdString((checkpoint.folder / name).path());
        m_stamps.insert(path, stampOf(path));
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    };
    watch("config.json");
    for (const WeightFile& file : std::span(checkpoint.files).first(std::min(checkpoint.files.size(), kMostFiles)))
        watch(file.name);
    m_watcher.addPath(QString::fromStdString(checkpoint.folder.path()));
}

void FileWatcher::resume(bool wroteConfig)
{
    m_isPaused = false;
    for (auto stamp = m_stamps.begin(); wroteConfig && stamp != m_stamps.end(); ++stamp) {
        if (QFileInfo(stamp.key()).fileName() == u"config.json"_s)
            *stamp = stampOf(stamp.key());
    }
    compare();
    rewatch();
}

void FileWatcher::compare()
{
    if (m_isPaused)
        return;
    for (auto stamp = m_stamps.cbegin(); stamp != m_stamps.cend(); ++stamp) {
        if (stampOf(stamp.key()) != *stamp) {
            const QString name = QFileInfo(stamp.key()).fileName();
            rewatch();
            emit fileChanged(name);
            return;
        }
    }
}

} // namespace sw
