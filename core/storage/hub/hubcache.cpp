#include "core/storage/hub/hubcache.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/storage/local/localstorage.h"

#include <algorithm>
#include <array>

namespace sw {

namespace {

constexpr std::string_view kModelPrefix = "models--";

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

Result<Location> currentSnapshot(const Location& folder, const Job& job)
{
    const Location snapshots = folder.name() == "snapshots" ? folder : folder / "snapshots";
    SW_TRY_VALUE(entries, orIfUnusable(snapshots.list(job)));
    std::erase_if(entries, [](const FileInfo& entry) {
        return entry.kind != FileKind::Folder || entry.name.find_first_not_of("0123456789abcdef") != std::string::npos;
    });
    if (entries.empty())
        return folder;
    SW_TRY_VALUE(main, orIfUnusable((snapshots.parent() / "refs/main").readAll(1024, job)));
    const auto rank = [&](const FileInfo& entry) {
        return std::pair(entry.name == trimmed(main), entry.stamp.modified);
    };
    return snapshots / std::ranges::max(entries, {}, rank).name;
}

bool isCacheSnapshot(const Location& folder)
{
    return folder.parent().name() == "snapshots" && folder.parent().parent().name().starts_with(kModelPrefix);
}

std::string modelFolderName(const Location& absolute)
{
    std::string name = (absolute.parent().name() == "snapshots" ? absolute.parent().parent() : absolute).name();
    if (!isCacheSnapshot(absolute))
        return name;
    name.erase(0, kModelPrefix.size());
    if (const std::size_t dashes = name.find("--"); dashes != std::string::npos)
        name.replace(dashes, 2, "/");
    return name;
}

std::vector<CachedModel> cachedModels(const Location& cache, bool (*isWeightFile)(std::string_view name),
                                      const Job& job)
{
    std::vector<CachedModel> models;
    for (const FileInfo& repository : cache.list(job).value_or(std::vector<FileInfo>())) {
        if (job.cancelled() || repository.kind != FileKind::Folder || !repository.name.starts_with(kModelPrefix))
            continue;
        CachedModel model{.folder = cache / repository.name};
        const Location snapshot = currentSnapshot(model.folder, job).value_or(model.folder);
        model.name = modelFolderName(snapshot);
        for (const FileInfo& file : snapshot.list(job).value_or(std::vector<FileInfo>())) {
            if (file.kind == FileKind::File && isWeightFile(file.name)) {
                model.bytes = saturatingSum(model.bytes, file.stamp.size);
                model.modified = std::max(model.modified, file.stamp.modified);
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
