#pragma once

#include "core/storage/hub/hubaddress.h"
#include "core/storage/location.h"

namespace sw {

/// A model of the Hugging Face cache whose current snapshot has weights.
struct CachedModel {
    /// As on the Hub: "owner/name".
    std::string name;
    /// The repository's folder, which opens as its current snapshot.
    Location folder;
    /// The size of those files.
    std::uint64_t bytes = 0;
    std::int64_t modified = 0;
};

/// Where huggingface_hub keeps this user's downloads. The folder need not exist.
Location hubCacheFolder();
/// Where `hf auth login` keeps the token. The file need not exist.
Location hubTokenFile();
/// Nothing if the cache lacks it. With no revision and no path, it is the model's folder, which opens as its current
/// snapshot.
std::optional<Location> findInHubCache(const HubAddress& address, const Job& job);

/// The current snapshot of a model in the cache; any other folder is returned as it is. With `isWanted`, a snapshot
/// that has such a file comes before those that have none.
Result<Location> currentSnapshot(const Location& folder, const Job& job,
                                 bool (*isWanted)(std::string_view name) = nullptr);
/// Whether the folder is a snapshot of a model in the cache.
bool isCacheSnapshot(const Location& folder);
/// The name of a model's folder, given as an absolute path; for a snapshot or a model on the Hub, its Hub name.
std::string modelFolderName(const Location& absolute);

/// The latest download first. It lists folders and opens no weights; what cannot be listed is left out.
std::vector<CachedModel> cachedModels(const Location& cache, bool (*isWeightFile)(std::string_view name),
                                      const Job& job);

/// The SHA-256 that a file should have, and who says so.
struct HashRecord {
    /// Empty if there is no record.
    std::string sha256;
    Text source;
    /// Whether the file was written after the record, which then may describe an earlier file.
    bool isOutdated = false;
};

/// What Hugging Face's client noted when it downloaded each of these files of `folder`: a blob's name, `trees/` or a
/// `.metadata` file.
Result<std::vector<HashRecord>> downloadRecords(const Location& folder, const std::vector<std::string>& names,
                                                const Job& job);

} // namespace sw
