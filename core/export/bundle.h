#pragma once

#include "core/export/configexport.h"

namespace sw {

/// A folder that engines load: config.json, and the weights as `model.safetensors` or as shards with their index.
class Bundle {
public:
    /// Checks all that it can without changing anything. It refuses damaged weights, the target's folder, and a folder
    /// with other weights.
    static Result<Bundle> prepare(const ExportSource& source, const Location& folder, const Job& job = {});

    const Location& folder() const { return m_folder; }
    const PreparedExport& config() const { return m_config; }

    /// The weights arrive under temporary names and config.json comes last, so an interruption leaves nothing that
    /// loads. Returns the costliest method used, or nothing if the weights were already there.
    Result<std::optional<CloneMethod>> write(Replace replace, const Job& job = {}) const;

private:
    struct Transfer {
        Location from;
        Location to;
        std::uint64_t size;
        bool isCompanion = false;
    };

    Result<void> skipWeightsInPlace(const std::vector<FileInfo>& entries, const Job& job);
    Result<std::optional<CloneMethod>> stage(const Job& job) const;

    Location m_folder;
    std::vector<Transfer> m_transfers;
    /// Empty for a single file.
    std::string m_indexText;
    PreparedExport m_config;
};

/// The names under which every loader finds this many weight files.
std::vector<std::string> standardWeightNames(std::size_t count);
/// Makes the folder and any missing above it, and appends those that it made.
Result<void> makeFolders(const Location& folder, std::vector<Location>& made);

/// Whether it is an error that a copy would share. A copy gets an index of its own, so a bad index is none.
bool damagesWeights(const Finding& finding);

constexpr std::uint64_t kMaxCompanionBytes = 256'000'000;
/// Whether the file is a config, a tokenizer or model code, without which a copy would not load as the original does.
bool isCompanion(const FileInfo& entry);
/// A real copy: people edit these files, which through a hard link would change the original.
Result<void> copyCompanion(const Location& from, const Location& to);

/// "linked", "copied" and so on, as a sentence about the weights.
Text describeCloneMethod(std::optional<CloneMethod> method);

} // namespace sw
