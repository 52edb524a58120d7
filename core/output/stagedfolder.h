#pragma once
#include "core/storage/location.h"

namespace sw {

/// Fills a folder so that it never looks complete before it is. Files are made under temporary names, and get their
/// final names in the order in which they were added. Unless `commit` succeeds, all that was made is removed.
class StagedFolder {
public:
    static constexpr std::uint64_t kMaxCopiedBytes = 256'000'000;

    explicit StagedFolder(Location folder) : m_folder(std::move(folder)) {}
    StagedFolder(const StagedFolder&) = delete;
    StagedFolder& operator=(const StagedFolder&) = delete;
    ~StagedFolder();

    /// Whether a run that was killed left this file behind. The next run removes it.
    static bool isLeftover(const FileInfo& entry);

    /// `make` creates the file at the path that it is given. The name must be free.
    Result<void> add(const std::string& name,
                     const std::function<Result<void>(WritableStorage&, const std::string& path)>& make,
                     const Job& job);
    /// A real copy: people edit small files, which through a hard link would change the original.
    Result<void> addCopy(const Location& source, const Job& job);
    /// For a small file, which is written whole when its turn comes.
    void addText(const std::string& name, std::string text, Replace replace);
    Result<void> commit();

private:
    struct Entry {
        Location destination;
        /// Empty for a text.
        std::string temporary;
        std::string text;
        Replace replace = Replace::No;
    };

    Result<void> prepareFolder(const Job& job);
    Result<void> makeFolders(const Location& folder, const Job& job);
    Result<void> place(const Entry& entry);

    Location m_folder;
    WritableStorage* m_storage = nullptr;
    std::vector<Entry> m_entries;
    /// The paths to remove on failure, the outermost first.
    std::vector<std::string> m_made;
};

} // namespace sw
