#pragma once

#include "core/files/location.h"

namespace sw {

/// A model of the Hugging Face cache whose current snapshot has safetensors files.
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

/// The latest download first. It lists folders and opens no weights; what cannot be listed is left out.
std::vector<CachedModel> cachedModels(const Location& cache, const Job& job = {});

} // namespace sw
