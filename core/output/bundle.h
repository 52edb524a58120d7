#pragma once
#include "core/output/destination.h"
#include "core/output/rewrittenweights.h"
#include "core/storage/locator.h"

namespace sw {

/// A folder that engines load: config.json, and the weights as `model.safetensors` or as shards with their index.
/// Safetensors files are linked or copied whole, and a PyTorch file or a trainer's checkpoint is rewritten. The
/// analysis must outlive it.
class Bundle {
public:
    /// Checks all that it can without changing anything. It refuses damaged weights, the target's folder, and a folder
    /// with other weights or another version of a file that goes with them.
    static Result<Bundle> prepare(const ExportSource& source, const Location& folder, const Job& job);

    const Location& folder() const { return m_folder; }
    const PreparedExport& config() const { return m_config; }
    /// Lists the files that go with the weights, such as the tokenizer; empty if there are none.
    Text describeCompanions() const;
    /// Says how the weights will get there.
    Text describeWeights() const;

    /// config.json comes last, so an interruption leaves nothing that loads. Says how the weights got there, and
    /// which other files did.
    Result<Text> write(Replace replace, const Job& job) const;

private:
    Result<void> findWeightsInPlace(const Job& job);
    Result<void> findCompanionsInPlace(const Job& job);
    Result<bool> isInPlace(std::size_t file, const FileInfo& entry, const Job& job) const;
    /// Says how they got there.
    Result<Text> addWeights(StagedFolder& staged, const Job& job) const;

    const Checkpoint* m_checkpoint = nullptr;
    Location m_folder;
    std::optional<RewrittenWeights> m_rewritten;
    /// For each file of weights: its name in the bundle, and whether it is there already.
    std::vector<std::string> m_names;
    std::vector<bool> m_isInPlace;
    std::vector<std::string> m_companions;
    std::vector<std::string> m_newCompanions;

    PreparedExport m_config;
};

enum class ExportKind { File, Bundle };

/// An export that has been checked against its destination. The analysis must outlive it.
struct ExportPlan {
    /// What an export did.
    struct Outcome {
        /// How the weights got into the bundle; empty for a file.
        Text weights;
        /// The new config, if it is now the one beside the weights.
        std::shared_ptr<const JsonFile> ownConfig;
        Location bundle;
        Location backup;
    };

    PreparedExport config;
    std::optional<Bundle> bundle;
    bool isOwnConfig = false;
    /// Whether a config that is replaced is first copied to a `.bak` file.
    bool keepsBackup = false;

    /// `path` is as the user typed it.
    static Result<ExportPlan> prepare(const ExportSource& source, const Locator& locator, const std::string& path,
                                      ExportKind kind, const Job& job);

    Result<Outcome> write(Replace replace, const Job& job) const;
};

} // namespace sw
