#pragma once

#include "core/inference/analysis.h"
#include "core/storage/locator.h"

namespace sw {

/// The paths that a user gives, as typed. All but `path` may be empty.
struct OpenRequest {
    std::string path;
    std::string target;
    std::string config;
    std::string templateConfig;
    bool readsOwnConfig = true;
    /// A tokenizer takes longer to read than the headers, and a plain listing has no use for it.
    bool readsTokenizer = true;

    bool hasOptions() const { return !target.empty() || !config.empty() || !readsOwnConfig; }
};

struct Opened {
    std::shared_ptr<const Analysis> analysis;
    Context context;
};

/// Reads the files that a request names. Whatever the user named must be readable; the config.json beside the weights
/// need not be.
class Opener {
public:
    Opener(const Catalogue& catalogue, const Locator& locator, Job job = {});

    Result<Opened> open(const OpenRequest& request) const;

    /// A path to read from. A bare `owner/name` that is no local path is looked for in the Hugging Face cache.
    Result<Location> locate(const std::string& path) const;
    /// For running the target, which needs its files: the catalogue is not consulted.
    Result<std::shared_ptr<const Target>> openTargetFiles(const std::string& name) const;
    /// `name` is a path to a config or a model folder or, where no such path exists, a known or a cached
    /// model's name.
    Result<std::shared_ptr<const Target>> openTarget(const std::string& name) const;
    /// `path` is a config, or a folder with a config.json.
    Result<std::shared_ptr<const JsonFile>> openConfig(const std::string& path) const;
    /// Makes the config at `path` the one in use.
    Result<void> useConfig(const std::string& path, const Analysis& analysis, Context& context) const;

private:
    Result<void> readOwnConfig(const Analysis& analysis, Inputs& inputs) const;
    Result<void> takeOwnConfigAsTarget(const Analysis& analysis, Context& context) const;
    Result<Target> readTarget(const Location& location, const std::string& name) const;
    Result<Target> readTargetWeights(const Location& location, const std::string& name) const;

    const Catalogue& m_catalogue;
    const Locator& m_locator;
    Job m_job;
};

/// Whether a config in the folder of the opened weights belongs to other weights there.
bool isAnotherModelsConfig(const JsonFile& file, const Analysis& opened);

} // namespace sw
