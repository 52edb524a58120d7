#include "core/output/stagedfolder.h"

#include <algorithm>

namespace sw {
namespace {

constexpr std::string_view kStagedEnding = ".partial";

} // namespace

StagedFolder::~StagedFolder()
{
    std::for_each(m_made.rbegin(), m_made.rend(), [this](const std::string& path) { (void)m_storage->remove(path); });
}

bool StagedFolder::isLeftover(const FileInfo& entry)
{
    return entry.name.starts_with(".shapewright-") && entry.name.ends_with(kStagedEnding);
}

Result<void> StagedFolder::makeFolders(const Location& folder, const Job& job)
{
    SW_TRY_VALUE(kind, folder.kind(job));
    if (kind != FileKind::Missing || folder.parent().path() == folder.path())
        return {};
    SW_TRY(makeFolders(folder.parent(), job));
    const auto made = m_storage->makeFolder(folder.path());
    if (made)
        m_made.push_back(folder.path());
    // It can exist by now, as `new/.` does, or because another writer made it.
    return made || made.error().code == Code::FileExists ? Result<void>() : made;
}

Result<void> StagedFolder::prepareFolder(const Job& job)
{
    if (m_storage)
        return {};
    SW_TRY_VALUE(storage, m_folder.writable());
    m_storage = storage;
    SW_TRY(makeFolders(m_folder, job));
    // A leftover may belong to a writer that still runs. That writer then fails, and leaves the folder to us.
    SW_TRY_VALUE(entries, orIfUnusable(m_folder.list(job)));
    for (const FileInfo& entry : entries) {
        if (isLeftover(entry))
            (void)m_storage->remove((m_folder / entry.name).path());
    }
    return {};
}

Result<void> StagedFolder::add(const std::string& name,
                               const std::function<Result<void>(WritableStorage&, const std::string&)>& make,
                               const Job& job)
{
    SW_TRY(job.cancelled() ? fail(cancellation()) : prepareFolder(job));
    const Location destination = m_folder / name;
    const std::string temporary = temporaryPathBeside(destination.path()).append(kStagedEnding);
    SW_TRY(make(*m_storage, temporary));
    m_made.push_back(temporary);
    m_entries.push_back({destination, temporary});
    return {};
}

Result<void> StagedFolder::addCopy(const Location& source, const Job& job)
{
    SW_TRY_VALUE(content, source.readAll(kMaxCopiedBytes, job));
    return add(
        source.name(),
        [&](WritableStorage& storage, const auto& path) { return storage.write(path, content, Replace::No, job); },
        job);
}

void StagedFolder::addText(const std::string& name, std::string text, Replace replace)
{
    m_entries.push_back({m_folder / name, {}, std::move(text), replace});
}

Result<void> StagedFolder::place(const Entry& entry)
{
    const std::string& path = entry.destination.path();
    SW_TRY_VALUE(before, entry.replace == Replace::Yes ? entry.destination.kind({}) : FileKind::Missing);
    const auto placed = entry.temporary.empty() ? m_storage->write(path, entry.text, entry.replace, {})
                                                : m_storage->rename(entry.temporary, path);
    if (!placed && !entry.temporary.empty() && m_folder.withPath(entry.temporary).kind({}) == FileKind::Missing) {
        // The other writer counts on the folder, and on the files that it found in place.
        std::erase_if(m_made, [](const std::string& made) { return !made.ends_with(kStagedEnding); });
        return fail(Code::FileChanged,
                    say("Another export began to write into %1, so this one stopped.", m_folder.text()),
                    say("Let the other export finish, or choose another folder."));
    }
    SW_TRY(placed);
    if (before == FileKind::Missing)
        m_made.push_back(path);
    return {};
}

Result<void> StagedFolder::commit()
{
    SW_TRY(prepareFolder({}));
    for (const Entry& entry : m_entries) {
        auto placed = place(entry);
        // Another writer has found our files in place and completed the folder, so they must stay.
        if (!placed && placed.error().code == Code::FileExists && &entry == &m_entries.back() &&
            entry.temporary.empty())
            m_made.clear();
        SW_TRY(placed);
    }
    m_made.clear();
    return {};
}

} // namespace sw
