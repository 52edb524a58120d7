#include "core/weights/hubcache.h"

#include "core/files/localfiles.h"
#include "core/platform/system.h"
#include "core/safetensors/checkpoint.h"
#include "core/safetensors/weightfolder.h"

#include <algorithm>
#include <array>

namespace sw {

namespace {

std::vector<FileInfo> entriesOrNone(const Location& folder)
{
    return folder.system().list(folder.path()).value_or(std::vector<FileInfo>());
}

} // namespace

Location hubCacheFolder()
{
    // In the order of huggingface_hub's constants.py.
    constexpr std::array<std::pair<const char*, const char*>, 4> kSettings = {{
        {"HF_HUB_CACHE", ""},
        {"HUGGINGFACE_HUB_CACHE", ""},
        {"HF_HOME", "/hub"},
        {"XDG_CACHE_HOME", "/huggingface/hub"},
    }};
    const std::string home = homeFolder();
    for (const auto& [variable, below] : kSettings) {
        if (const std::string value = environmentValue(variable); !value.empty())
            return localFile((value == "~" || value.starts_with("~/") ? home + value.substr(1) : value) + below);
    }
    return localFile(home + "/.cache/huggingface/hub");
}

std::vector<CachedModel> cachedModels(const Location& cache, const Job& job)
{
    std::vector<CachedModel> models;
    for (const FileInfo& repository : entriesOrNone(cache)) {
        if (job.cancelled() || repository.kind != FileKind::Folder || !repository.name.starts_with("models--"))
            continue;
        CachedModel model{.folder = cache / repository.name};
        const Location snapshot = currentSnapshot(model.folder);
        model.name = modelFolderName(snapshot);
        for (const FileInfo& file : entriesOrNone(snapshot)) {
            if (file.kind == FileKind::File && isWeightsName(file.name) && !file.name.ends_with(".json")) {
                model.bytes = saturatingSum(model.bytes, file.size);
                model.modified = std::max(model.modified, file.modified);
            }
        }
        if (model.bytes > 0)
            models.push_back(std::move(model));
    }
    std::ranges::sort(models, [](const CachedModel& left, const CachedModel& right) {
        return std::tie(right.modified, left.name) < std::tie(left.modified, right.name);
    });
    return models;
}

} // namespace sw
